#include "likelihoods/gaussian.hpp"

#include <array>

#include "likelihoods/quadrature.hpp"
#include "likelihoods/special.hpp"

namespace kriglet {
namespace {

// E (1 + cZ)ᵃ − 1 = Σ C(a, 2j) (2j − 1)!! c²ʲ. The series is asymptotic; for c < 1/8 its least term is negligible.
double powerExcess(double a, double c) {
  double term = 1, sum = 0;
  for (int k = 0; k < 4000; k += 2) {
    const double ratio = (a - k) * c * (a - k - 1) * c / (k + 2);
    if (k > a && ratio > 1) break;
    term *= ratio, sum += term;
    if (!(std::abs(term) > 1e-15 * sum)) break;
  }
  return sum;
}

// E max(m + sZ, 0)ᵃ, by the trapezoid rule in t = log((m + sZ)/s), which removes the kink at zero.
double positivePower(double a, double m, double s) {
  const double x = m / s, root = std::sqrt(x * x + 4 * (a + 1));
  if (x < -1e6) return 0;
  const double peak = x > 0 ? (x + root) / 2 : 2 * (a + 1) / (root - x);
  const double step = 0.75 / std::sqrt(square(peak) + a + 16), top = square(peak - x) / 2;
  double sum = 1;
  for (const double signedStep : {step, -step}) {
    const double growth = std::exp(signedStep);
    double u = peak, exponent = top, term = 1;
    while (term > 1e-12) {
      u *= growth, exponent += (a + 1) * signedStep;
      term = std::exp(exponent - square(u - x) / 2);
      sum += term;
    }
  }
  return sum * step * peak * std::exp(a * std::log(s * peak) - top - kLogRootTwoPi);
}

// Of max(z, 0)², by M_k = μ M_{k−1} + (k − 1) σ² M_{k−2} for M_k = E max(z, 0)ᵏ.
Moments positiveSquare(Moments z) {
  const double deviation = spread(z.variance), x = z.mean / deviation;
  if (x > 8) return {square(z.mean) + z.variance, z.variance * (4 * square(z.mean) + 2 * z.variance)};
  if (x < -4) {
    // The recurrence cancels here.
    const double mean = positivePower(2, z.mean, deviation);
    return {mean, positivePower(4, z.mean, deviation) - square(mean)};
  }
  std::array<double, 5> moment{normalCdf(x)};
  moment[1] = x * moment[0] + normalDensity(x);
  for (int k = 2; k <= 4; ++k) moment[k] = x * moment[k - 1] + (k - 1) * moment[k - 2];
  return {z.variance * moment[2], square(z.variance) * (moment[4] - square(moment[2]))};
}

// Of y + shift, whose transform is normal. The variance may be left out unless `withVariance`.
Moments shiftedMoments(const Transform& transform, Moments z, bool withVariance) {
  if (std::isnan(z.mean + z.variance)) return {kNaN, kNaN};
  if (transform.type == Transform::Type::sqrt) return positiveSquare(z);
  if (transform.isLog()) {
    const double mean = std::exp(z.mean + z.variance / 2);
    return {mean, withVariance && z.variance > 0 ? -std::expm1(-z.variance) * std::exp(2 * (z.mean + z.variance)) : 0};
  }
  // y + shift = max(m + sZ, 0)ᵃ.
  const double a = 1 / transform.lambda, m = 1 + transform.lambda * z.mean, s = transform.lambda * spread(z.variance);
  double mean = 0, variance = 0;
  if (m > 8 * s) {
    const double median = std::exp(a * std::log1p(transform.lambda * z.mean)), excess = powerExcess(a, s / m);
    mean = median * (1 + excess);
    if (withVariance) variance = square(median) * (powerExcess(2 * a, s / m) - excess * (2 + excess));
  } else {
    mean = positivePower(a, m, s);
    if (withVariance) variance = positivePower(2 * a, m, s) - square(mean);
  }
  // NaN here is the mark of overflow.
  return {std::isnan(mean) ? kInfinity : mean, std::isnan(variance) ? kInfinity : variance};
}

}  // namespace

double Measurement::inverseLink(double f, double /*size*/) const { return transform_.inverse(f); }

double Measurement::link(double value, double /*size*/) const {
  return transform_.type != Transform::Type::none && value + transform_.shift < 0 ? -kInfinity
                                                                                  : transform_.forward(value);
}

double Measurement::expected(Moments f, double /*size*/) const {
  if (transform_.type == Transform::Type::none) return f.mean;
  return shiftedMoments(transform_, f, false).mean - transform_.shift;
}

Moments Measurement::observation(Moments f, double size) const {
  f.variance += size;
  if (transform_.type == Transform::Type::none) return f;
  const Moments shifted = shiftedMoments(transform_, f, true);
  return {shifted.mean - transform_.shift, shifted.variance};
}

double Measurement::zScore(double y, Moments f, double size) const {
  return (link(y, size) - f.mean) / spread(f.variance + size);
}

double Measurement::cdf(double y, Moments f, double size) const {
  const double z = zScore(y, f, size);
  return z == 0 && f.variance + size == 0 ? 1 : normalCdf(z);
}

double Measurement::quantile(double p, Moments f, double size) const {
  return transform_.inverse(f.mean + normalQuantile(p) * std::sqrt(f.variance + size));
}

double Measurement::logPredictive(double y, Moments f, double size) const {
  const double z = link(y, size);
  return z == -kInfinity ? z : logNormalDensity(z, {f.mean, f.variance + size}) + transform_.logSlope(y, floor_);
}

double Measurement::draw(double f, double size, Random& random) const {
  return transform_.inverse(f + std::sqrt(size) * random.normal());
}

// Closed forms for the normal and the lognormal. Otherwise twice the quantile loss, integrated over all levels Φ(z).
double Measurement::crps(double y, Moments f, double size) const {
  const double deviation = spread(f.variance + size), observed = zScore(y, f, size);
  if (transform_.type == Transform::Type::none) {
    return deviation *
           (observed * (2 * normalCdf(observed) - 1) + 2 * normalDensity(observed) - std::numbers::inv_sqrtpi);
  }
  if (transform_.isLog()) {
    const auto timesMean = [&](double z) { return std::exp(f.mean + square(deviation) / 2 + logNormalCdf(z)); };
    const double scatter = timesMean(-deviation / std::numbers::sqrt2);
    if (scatter == kInfinity) return scatter;
    return (y + transform_.shift) * (2 * normalCdf(observed) - 1) + 2 * (scatter - timesMean(observed - deviation));
  }
  const auto miss = [&](double z) { return transform_.inverse(f.mean + deviation * z) - y; };
  const Integrand loss = [&](double z) {
    const double excess = miss(z);
    return 2 * normalDensity(z) * (excess > 0 ? excess * normalCdf(-z) : -excess * normalCdf(z));
  };
  const double tolerance =
      1e-9 * (std::abs(miss(-1)) + std::abs(miss(1))) + 1e-14 * (std::abs(y) + std::abs(transform_.shift)) + 1e-300;
  if (tolerance == kInfinity) return tolerance;
  // The loss has kinks where the quantile leaves −shift and where it passes y.
  const double lowest = std::clamp(zScore(-transform_.shift, f, size), -8.0, 16.0),
               passed = std::clamp(observed, lowest, 16.0);
  double sum = 0, from = -8;
  for (const double kink : {lowest, passed, 16.0}) {
    while (from < kink) {
      const double to = std::min(from + 3, kink);
      sum += integrate(loss, from, to, tolerance);
      from = to;
    }
  }
  return sum;
}

}  // namespace kriglet
