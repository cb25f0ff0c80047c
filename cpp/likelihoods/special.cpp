#include "likelihoods/special.hpp"

namespace kriglet {

double logNormalCdf(double x) {
  if (x > 0) return std::log1p(-normalCdf(-x));
  return x < -30 ? probitTerms(x).value : std::log(normalCdf(x));
}

// With the score h = φ/Φ, the weight is h (h + x).
LogDensity probitTerms(double x) {
  if (x < -6) {
    // h + x cancels here. Laplace's continued fraction gives it directly: 1/(−x + 2/(−x + 3/(−x + ...))).
    double rest = 0;
    for (int j = x < -15 ? 12 : 26; j >= 2; --j) rest = j / (rest - x);
    const double excess = 1 / (rest - x), score = excess - x;
    return {-x * x / 2 - kLogRootTwoPi - std::log(score), score, score * excess, rest - 2 * excess};
  }
  const double tail = normalCdf(-std::abs(x));
  const double score = normalDensity(x) / (x > 0 ? 1 - tail : tail), excess = score + x, weight = score * excess;
  return {x > 0 ? std::log1p(-tail) : std::log(tail), score, weight, (1 - weight) / excess - excess};
}

double normalQuantile(double p) { return p > 0.5 ? -normalQuantile(1 - p) : normalQuantileOfLog(std::log(p)); }

// Halley's method on log Φ, from Abramowitz and Stegun's 26.2.22.
double normalQuantileOfLog(double logP) {
  if (logP >= 0) return kInfinity;
  if (logP > -0.6) return -normalQuantileOfLog(std::log(-std::expm1(logP)));
  const double t = std::sqrt(-2 * logP);
  if (t > 1e10) return -t;
  double x = (2.30753 + 0.27061 * t) / (1 + t * (0.99229 + 0.04481 * t)) - t;
  for (int iteration = 0; iteration < 2; ++iteration) {
    const LogDensity at = probitTerms(x);
    const double step = (logP - at.value) / at.score;
    x += step / (1 - step * at.weight / (2 * at.score));
  }
  return x;
}

LogDensity logisticTerms(double a, double b, double x) {
  if (a > b) {
    const LogDensity mirrored = logisticTerms(b, a, -x);
    return {mirrored.value, -mirrored.score, mirrored.weight, -mirrored.weightSlope};
  }
  const double total = a + b, odds = a / b, offset = a > 0 ? x - std::log(odds) : kInfinity;
  if (std::abs(offset) < 1) {
    // Near the maximum the two logarithms cancel, so the value is written in the offset from it.
    const double share = a / total, growth = std::expm1(offset), scale = 1 / (1 + share * growth);
    const double p = share * (1 + growth) * scale, q = (1 - share) * scale;
    return {a * offset - total * std::log1p(share * growth), -a * growth * q, total * p * q, q - p};
  }
  const double small = std::exp(-std::abs(x)), larger = 1 / (1 + small), logLarger = -std::log1p(small);
  const double p = x > 0 ? larger : small * larger, q = x > 0 ? small * larger : larger;
  double value = total * logLarger - (x > 0 ? b * x : -a * x);
  if (a > 0) value += total * std::log1p(odds) - a * std::log(odds);
  return {value, a * q - b * p, total * p * q, q - p};
}

double factorialRemainder(double x) {
  if (x == 0) return 0;
  if (x < 15) return std::lgamma(x + 1) - x * std::log(x) + x;
  const double s = 1 / (x * x);
  return kLogRootTwoPi + std::log(x) / 2 +
         (1. / 12 - s * (1. / 360 - s * (1. / 1260 - s * (1. / 1680 - s / 1188)))) / x;
}

// By ψ(x) = ψ(x + 1) − 1/x up to where the asymptotic series holds.
double digammaRemainder(double x) {
  double sum = 0, raised = x;
  while (raised < 15) sum -= 1 / raised++;
  const double s = 1 / (raised * raised);
  return sum + std::log(raised / x) - 0.5 / raised -
         s * (1. / 12 - s * (1. / 120 - s * (1. / 252 - s * (1. / 240 - s / 132))));
}

}  // namespace kriglet
