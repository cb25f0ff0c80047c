#include "likelihoods/likelihood.hpp"

#include "core/error.hpp"
#include "likelihoods/binomial.hpp"
#include "likelihoods/negative_binomial.hpp"
#include "likelihoods/poisson.hpp"
#include "likelihoods/quadrature.hpp"
#include "likelihoods/quantiles.hpp"
#include "likelihoods/special.hpp"

namespace kriglet {
namespace {

// With a greater weight a likelihood is normal in f to seven digits, and too narrow to hold quadrature nodes.
constexpr double kNormalWeight = 1e13;

}  // namespace

LogDensity Likelihood::averaged(double y, double size, Moments f) const {
  LogDensity sum{};
  forEachNode(f, [&](double node, double weight) {
    const LogDensity terms = at(y, size, node);
    sum.value += weight * terms.value;
    sum.score += weight * terms.score;
    sum.weight += weight * terms.weight;
    sum.weightSlope += weight * terms.weight * terms.weightSlope;
  });
  if (sum.weight > 0) sum.weightSlope /= sum.weight;
  return sum;
}

double Likelihood::cdf(double y, Moments f, double size) const {
  return std::exp(logTail(std::floor(y), false, f, size));
}

double Likelihood::quantile(double p, Moments f, double size) const { return countQuantile(*this, p, f, size); }

double Likelihood::logPredictive(double y, Moments f, double size) const {
  const LogDensity plugIn = at(y, size, f.mean);
  if (f.variance < 1e-24 * (1 + square(f.mean)) || f.variance * (plugIn.weight + square(plugIn.score) + 1) < 1e-13) {
    return constant(y, size) + plugIn.value;
  }
  const double start = guess(y, size), weight = at(y, size, start).weight;
  if (weight > kNormalWeight) {
    return constant(y, size) + kLogRootTwoPi - std::log(weight) / 2 +
           logNormalDensity(start, {f.mean, f.variance + 1 / weight});
  }
  // In standard deviations from the mean if f is the narrower of the two, so that the nodes keep their digits.
  const double deviation = std::sqrt(f.variance);
  const bool standardised = f.variance * weight < 1;
  const double origin = standardised ? f.mean : 0, unit = standardised ? deviation : 1;
  const double centre = f.mean - origin, precision = unit / deviation;
  const auto terms = [&](double t) {
    const LogDensity data = at(y, size, origin + unit * t);
    const double z = (t - centre) * precision;
    return LogDensity{data.value - z * z / 2, unit * data.score - z * precision,
                      square(unit) * data.weight + square(precision), 0};
  };
  return constant(y, size) + std::log(precision) - kLogRootTwoPi +
         logIntegral([&](double t) { return terms(t).value; }, terms, standardised ? 0 : start, kFineTolerance);
}

// P(Y ≤ y) = P(f ≤ threshold) = ∫ density(t) Φ((t − μ)/σ) dt, which needs no incomplete gamma or beta function.
double Likelihood::logTail(double y, bool upper, Moments f, double size, double tolerance) const {
  if (std::isnan(y + f.mean + f.variance + size)) return kNaN;
  if (y <= -1 || y >= largest(size)) return (y <= -1) == upper ? 0 : -kInfinity;
  const Threshold density = threshold(y, size);
  const double start = guess(density.y, density.size), weight = at(density.y, density.size, start).weight;
  const double sign = upper ? -1 : 1;
  if (weight > kNormalWeight) return logNormalCdf(sign * (start - f.mean) / std::sqrt(f.variance + 1 / weight));
  // A variance this far below the threshold's changes nothing, and bounds the work at the step of Φ.
  const double slope = sign / std::sqrt(std::max(f.variance, 1e-12 / (1 + weight)));
  // A mean farther out would overflow, and the tail is 0 or 1 either way.
  const double farthest = 1e30 * (1 + std::sqrt(f.variance));
  f.mean = std::clamp(f.mean, -farthest, farthest);
  const auto value = [&](double t) {
    return at(density.y, density.size, t).value + logThresholdFactor(t) + logNormalCdf((t - f.mean) * slope);
  };
  const auto terms = [&](double t) {
    const LogDensity data = at(density.y, density.size, t), step = probitTerms((t - f.mean) * slope);
    return LogDensity{0, data.score + slope * step.score, data.weight + square(slope) * step.weight, 0};
  };
  return std::min(density.logConstant + constant(density.y, density.size) + logIntegral(value, terms, start, tolerance),
                  0.0);
}

std::unique_ptr<Likelihood> makeLikelihood(const LikelihoodOptions& options) {
  if (options.type == "bernoulli" || options.type == "binomial") return makeBinomial(options);
  if (options.type == "poisson") return std::make_unique<Poisson>();
  if (options.type == "negativeBinomial") return std::make_unique<NegativeBinomial>(options.dispersion);
  fail(code::kInvalidOption, "likelihood '%s' has no latent model.", options.type.c_str());
}

}  // namespace kriglet
