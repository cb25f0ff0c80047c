#pragma once

#include "inference/data.hpp"
#include "inference/sharing.hpp"
#include "likelihoods/gaussian.hpp"
#include "likelihoods/likelihood.hpp"

namespace kriglet {

// A kernel and a noise variance: all that a variogram model is.
struct CovarianceSpec {
  Parameters parameters;
  KernelSpec kernel;
  int noise = kAbsent;

  void check(const Domain& domain) const;
};

enum class Inference { automatic, exact, vecchia };

struct ModelSpec : CovarianceSpec {
  // A model has at most one of these two, and it is the last parameter.
  int dispersion = kAbsent;
  int lambda = kAbsent;
  LikelihoodOptions likelihood;
  Transform transform;
  bool restricted = false;  // REML
  bool corrected = false;
  Inference inference = Inference::automatic;
  int neighbors = 30;

  // The caller left these to the library, which may change them if the fit shows the need.
  bool mayWiden = false;
  bool mayCorrect = false;

  [[nodiscard]] bool isGaussian() const { return likelihood.type == "gaussian"; }
  [[nodiscard]] Merging merging() const;
};

// Gaussian observations of the latent function: the transformed data, or Laplace's stand-ins for it.
struct Working {
  Vector residual;  // less the known mean and basis · base
  Vector base;      // rough coefficients, taken out first to keep digits
  Vector noise;
  double ridge = 0;  // the prior precision of the coefficients about `base`
};

// A model's structure with its data: everything but the parameters' values.
struct Problem {
  // Refuses what does not go together, and settles `inference`.
  Problem(std::shared_ptr<const Data> data, ModelSpec spec);

  [[nodiscard]] KernelPtr kernelAt(const Vector& values) const;
  [[nodiscard]] Transform transformAt(const Vector& values) const;
  [[nodiscard]] std::unique_ptr<Likelihood> likelihoodAt(const Vector& values, int quadratureOrder = 0) const;
  [[nodiscard]] std::unique_ptr<Response> responseAt(const Vector& values, int quadratureOrder = 0) const;

  // The data on the latent scale: transformed, or for other likelihoods than the Gaussian a guess.
  [[nodiscard]] Working workingAt(const Vector& values) const;

  // The points as nearness is measured, whatever the parameters.
  [[nodiscard]] Points comparablePoints() const;

  // Σ log dz/dy over the data.
  [[nodiscard]] double logJacobian(const Transform& transform) const;

  std::shared_ptr<const Data> data;
  ModelSpec spec;
  Sharing* sharing = nullptr;  // while a fit is spread

 private:
  void checkResponses() const;
  [[nodiscard]] double zeroStandIn() const;
};

}  // namespace kriglet
