#pragma once

#include <functional>

#include "likelihoods/response.hpp"

namespace kriglet {

using Integrand = std::function<double(double)>;

// By Clenshaw–Curtis panels, halved until each is right to `tolerance` or to nine digits, or is 10⁻⁴ wide.
double integrate(const Integrand& function, double from, double to, double tolerance);

// log ∫ exp(g) over the whole line, for a concave g, to a relative `tolerance` whatever its scales. `terms` gives g's
// score and weight, for the search that leads from `start` to the peak.
double logIntegral(const Integrand& g, const std::function<LogDensity(double)>& terms, double start, double tolerance);

// Calls visit(node, weight) for a trapezoid rule over the normal f. Its step follows the variance, so that up to
// `kTrapezoidVariance` it resolves a function that bends on a scale of 1, as a link does.
void forEachNode(Moments f, const std::function<void(double, double)>& visit);
inline constexpr double kTrapezoidVariance = 900;

// The step of that rule, in standard deviations.
inline double trapezoidStep(double variance) { return 0.8 / std::sqrt(1 + 1.3 * variance); }

struct QuadratureNode {
  double position, weight;
};

// For the standard normal density.
std::vector<QuadratureNode> gaussHermite(int order);

}  // namespace kriglet
