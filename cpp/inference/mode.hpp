// The mode of the latent values f = known mean + Xβ + Kα, by Newton's method (Rasmussen and Williams 2006, 3.4).
// Each step is kriging of the stand-ins z = f + score/W, whose noise is 1/W.
#pragma once

#include "inference/gls.hpp"
#include "inference/latent_system.hpp"

namespace kriglet {

struct Mode {
  Vector alpha, coefficients;
  Vector latent;  // f less the known mean and basis · base
  std::vector<LogDensity> densities;
  double objective = -kInfinity;  // Σ log p(y | f) − ½ αᵀKα − ½ ridge · |β|², without the likelihood's constants
};

class ModeFinder {
 public:
  // `start` is the problem's guess at the latent values, with the ridge that holds the coefficients.
  ModeFinder(const Data& data, LatentSystem& system, Working start);

  // Starts near `latent`. With `variances`, each log density is averaged over that much spread about f.
  // Afterwards the system, `working`, `gls` and `solvedBasis` are those at the mode.
  Mode find(const Likelihood& likelihood, const Vector& latent, const Vector& variances = {});

  // f itself, from a `latent`.
  [[nodiscard]] double valueAt(const Vector& latent, Index row) const { return level_[row] + latent[row]; }

  Working working;
  Gls gls;
  Matrix solvedBasis;  // C⁻¹X
  bool converged = true;
  int evaluations = 0;  // of the objective, over all searches

 private:
  void evaluate(Mode& mode);
  void refactor(const Mode& mode);
  Mode newtonPoint(const Mode& mode);
  [[nodiscard]] Mode backtrack(const Mode& from, Mode to);

  const Data& data_;
  LatentSystem& system_;
  Vector level_;
  const Likelihood* likelihood_ = nullptr;
  Vector variances_;
};

}  // namespace kriglet
