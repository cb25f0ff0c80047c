#pragma once

#include <memory>
#include <string>

#include "likelihoods/response.hpp"

namespace kriglet {

// The relative tolerance of predictive integrals.
inline constexpr double kFineTolerance = 2e-9;

// Derivatives by the log of the dispersion: of log p (its constant included), of the score, and of log W.
struct DispersionSlopes {
  double value = 0;
  double score = 0;
  double logWeight = 0;
};

// A log-concave likelihood of a whole number, for Laplace's method.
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

  // The largest possible observation: the trials, or ∞ for counts, whose `size` multiplies the rate exp(f).
  [[nodiscard]] virtual double largest(double size) const = 0;

  [[nodiscard]] double cdf(double y, Moments f, double size) const final;
  [[nodiscard]] double quantile(double p, Moments f, double size) const final;
  [[nodiscard]] double logPredictive(double y, Moments f, double size) const override;

  // log P(Y > y) if `upper`, else log P(Y ≤ y). Smooth in y between −1 and `largest`.
  [[nodiscard]] double logTail(double y, bool upper, Moments f, double size, double tolerance = kFineTolerance) const;

 protected:
  // Y > y exactly when f exceeds a random threshold, whose density is −∂ P(Y ≤ y | f) / ∂f. That is the likelihood
  // of another observation, times a constant and a slowly varying factor.
  struct Threshold {
    double y, size, logConstant;
  };
  [[nodiscard]] virtual Threshold threshold(double y, double size) const = 0;
  [[nodiscard]] virtual double logThresholdFactor(double /*f*/) const { return 0; }
};

struct LikelihoodOptions {
  std::string type = "gaussian";  // or bernoulli, binomial, poisson, negativeBinomial
  std::string link;               // logit or probit
  double dispersion = 0;          // a count of mean μ has variance μ + dispersion · μ²
  int quadratureOrder = 0;        // Gauss–Hermite nodes for the averaged probability; 0 adapts to the variance
};

std::unique_ptr<Likelihood> makeLikelihood(const LikelihoodOptions& options);

}  // namespace kriglet
