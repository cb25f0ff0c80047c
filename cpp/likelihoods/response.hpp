#pragma once

#include "core/random.hpp"

namespace kriglet {

// A mean and a variance: of the latent Gaussian value f, or of an observation.
struct Moments {
  double mean;
  double variance;
};

// log p(y | f) and its derivatives in f.
struct LogDensity {
  double value;        // less `Likelihood::constant`, which is chosen so that this keeps its digits for large counts
  double score;        // ∂/∂f
  double weight;       // W = −∂²/∂f² ≥ 0
  double weightSlope;  // ∂ log W / ∂f
};

// How the latent value f becomes an observation y. `size` is a row's exposure, number of trials or noise variance.
class Response {
 public:
  virtual ~Response() = default;

  // The function, probability or rate at f, and the reverse (±∞ beyond its range). Both increase.
  [[nodiscard]] virtual double inverseLink(double f, double size) const = 0;
  [[nodiscard]] virtual double link(double value, double size) const = 0;

  // The inverse link averaged over f.
  [[nodiscard]] virtual double expected(Moments f, double size) const = 0;

  // The distribution of a new observation, with f integrated out. A quantile is the least y whose cdf reaches p.
  [[nodiscard]] virtual Moments observation(Moments f, double size) const = 0;
  [[nodiscard]] virtual double cdf(double y, Moments f, double size) const = 0;
  [[nodiscard]] virtual double quantile(double p, Moments f, double size) const = 0;
  [[nodiscard]] virtual double logPredictive(double y, Moments f, double size) const = 0;

  [[nodiscard]] virtual double draw(double f, double size, Random& random) const = 0;
};

}  // namespace kriglet
