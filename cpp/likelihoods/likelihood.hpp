#pragma once

#include <memory>
#include <string>

#include "likelihoods/response.hpp"

namespace kriglet {

// log p(y | f) and its derivatives in f.
struct LogDensity {
  double value;        // less `Likelihood::constant`, which is chosen so that this keeps its digits for large counts
  double score;        // ∂/∂f
  double weight;       // W = −∂²/∂f² ≥ 0
  double weightSlope;  // ∂ log W / ∂f
};

// Derivatives by the log of the dispersion: of log p (its constant included), of the score, and of log W.
struct DispersionSlopes {
  double value = 0;
  double score = 0;
  double logWeight = 0;
};

// A log-concave likelihood for Laplace's method.
class Likelihood : public Response {
 public:
  // Refuses an observation that cannot occur, naming the caller's row.
  virtual void check(double y, double size, Index row) const = 0;

  [[nodiscard]] virtual double constant(double y, double size) const = 0;
  [[nodiscard]] virtual LogDensity at(double y, double size, double f) const = 0;
  [[nodiscard]] virtual DispersionSlopes dispersionSlopes(double /*y*/, double /*size*/, double /*f*/) const {
    return {};
  }

  // The value, score and weight averaged over f. For Poisson counts this is an offset of σ²/2.
  [[nodiscard]] virtual LogDensity averaged(double y, double size, Moments f) const;

  // A finite f near which the observation is likely: where Newton's method starts.
  [[nodiscard]] virtual double guess(double y, double size) const = 0;
};

struct LikelihoodOptions {
  std::string type = "gaussian";  // or bernoulli, binomial, poisson, negativeBinomial
  std::string link;               // logit or probit
  double dispersion = 0;          // a count of mean μ has variance μ + dispersion · μ²
  int quadratureOrder = 0;        // Gauss–Hermite nodes for the averaged probability; 0 adapts to the variance
};

std::unique_ptr<Likelihood> makeLikelihood(const LikelihoodOptions& options);

}  // namespace kriglet
