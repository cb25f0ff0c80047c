#include "likelihoods/counts.hpp"

#include <boost/random/gamma_distribution.hpp>
#include <boost/random/poisson_distribution.hpp>

#include "core/error.hpp"

namespace kriglet {

void Counts::check(double y, double exposure, Index row) const {
  if (!(y >= 0 && y == std::floor(y) && y < kInfinity)) {
    fail(code::kInvalidInput,
         "y[%td] is %.15g, but a count is a whole number, 0 or more. For a rate, give the count and its exposure.", row,
         y);
  }
  if (!(exposure > 0 && exposure < kInfinity)) {
    fail(code::kInvalidInput, "exposure[%td] is %.15g, but an exposure must be positive.", row, exposure);
  }
}

double Counts::guess(double y, double exposure) const { return link(y > 0 ? y : 0.5, exposure); }

double Counts::inverseLink(double f, double exposure) const { return exposure * std::exp(f); }

double Counts::link(double rate, double exposure) const { return rate <= 0 ? -kInfinity : std::log(rate / exposure); }

double Counts::expected(Moments f, double exposure) const { return inverseLink(f.mean + f.variance / 2, exposure); }

// Var Y = E μ + dispersion · E μ² + Var μ, and Var μ = (1 − exp(−σ²)) E μ².
Moments Counts::observation(Moments f, double exposure) const {
  const double mean = expected(f, exposure), excess = dispersion_ - std::expm1(-f.variance);
  return {mean, excess == 0 ? mean : mean + excess * square(inverseLink(f.mean + f.variance, exposure))};
}

// A Poisson count, whose rate is first multiplied by a gamma variable of mean 1 if there is dispersion.
double Counts::draw(double f, double exposure, Random& random) const {
  double rate = inverseLink(f, exposure);
  if (!std::isfinite(rate)) return rate;
  if (dispersion_ > 0) rate *= random.draw(boost::random::gamma_distribution<double>(1 / dispersion_, dispersion_));
  if (rate == 0 || rate == kInfinity) return rate;
  if (rate > 1e12) return std::round(rate + std::sqrt(rate) * random.normal());
  return static_cast<double>(random.draw(boost::random::poisson_distribution<std::int64_t>(rate)));
}

// −∂ P(Y ≤ y | f) / ∂f = (y + 1) P(Y = y + 1 | f).
Likelihood::Threshold Counts::threshold(double y, double exposure) const { return {y + 1, exposure, std::log1p(y)}; }

}  // namespace kriglet
