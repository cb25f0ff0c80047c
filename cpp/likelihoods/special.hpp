// The normal distribution and remainders of Stirling's series, accurate far into their tails.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "likelihoods/response.hpp"

namespace kriglet {

inline constexpr double kLogRootTwoPi = 0.91893853320467274178;

inline double normalDensity(double x) { return std::exp(-x * x / 2 - kLogRootTwoPi); }
inline double normalCdf(double x) { return std::erfc(-x * (std::numbers::sqrt2 / 2)) / 2; }
double logNormalCdf(double x);

// log Φ(x) with its derivatives.
LogDensity probitTerms(double x);

// Φ⁻¹(p), and the same from log p.
double normalQuantile(double p);
double normalQuantileOfLog(double logP);

// The standard deviation, kept above zero so that it can divide.
inline double spread(double variance) { return std::max(std::sqrt(variance), 1e-150); }

inline double logNormalDensity(double x, Moments normal) {
  const double deviation = spread(normal.variance);
  return -square((x - normal.mean) / deviation) / 2 - std::log(deviation) - kLogRootTwoPi;
}

inline double logistic(double x) { return 1 / (1 + std::exp(-x)); }

// a log p + b log(1 − p) at p = logistic(x), less its maximum over x, with its derivatives.
LogDensity logisticTerms(double a, double b, double x);

// log x! − x log x + x, for x ≥ 0.
double factorialRemainder(double x);

// ψ(x) − log x, for x > 0.
double digammaRemainder(double x);

}  // namespace kriglet
