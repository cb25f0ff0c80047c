#include "likelihoods/quadrature.hpp"

#include <array>

#include "likelihoods/special.hpp"

namespace kriglet {
namespace {

constexpr int kPanelDegree = 16;

// A node in [0, 1] with its weights in the integral and in the two highest Chebyshev coefficients.
struct PanelNode {
  double position, weight, last, nextToLast;
};

const std::array<PanelNode, kPanelDegree + 1> kPanelRule = [] {
  std::array<PanelNode, kPanelDegree + 1> rule{};
  for (int i = 0; i <= kPanelDegree; ++i) {
    const double angle = std::numbers::pi * i / kPanelDegree, share = (i % kPanelDegree == 0 ? 0.5 : 1) / kPanelDegree;
    double weight = 1;
    for (int j = 2; j <= kPanelDegree; j += 2)
      weight -= (j == kPanelDegree ? 1 : 2) * std::cos(j * angle) / (j * j - 1);
    const double last = i % 2 == 0 ? share : -share;
    rule[i] = {(1 - std::cos(angle)) / 2, share * weight, last, 2 * last * std::cos(angle)};
  }
  return rule;
}();

struct Panel {
  double integral;
  double error;  // of the interpolant: the integral's is about a thousandth of it
  double end;    // the function's value
};

// The rule holds both ends, so a sharp edge of a log-concave function cannot hide between panels.
Panel panel(const Integrand& function, double from, double width, double first) {
  double integral = 0, last = 0, nextToLast = 0, value = first;
  for (const PanelNode& node : kPanelRule) {
    if (node.position > 0) value = function(from + width * node.position);
    integral += node.weight * value, last += node.last * value, nextToLast += node.nextToLast * value;
  }
  return {integral * std::abs(width), (std::abs(last) + std::abs(nextToLast)) * std::abs(width), value};
}

struct Peak {
  double position, width;
};

// A point where the concave g is within 1 of its maximum: by concavity, once |score| × the bracket's width < 1.
Peak findPeak(const std::function<LogDensity(double)>& terms, double start) {
  double near = start, far = start;
  LogDensity atNear = terms(start), atFar = atNear;
  const double direction = atNear.score > 0 ? 1 : -1;
  double step = std::clamp(1 / std::sqrt(atNear.weight), 1e-9, 1e3);
  do {
    near = far, atNear = atFar;
    far += direction * step, atFar = terms(far);
    step *= 3;
  } while (atFar.score * direction > 0 && step < 1e300);
  while (std::min(std::abs(atNear.score), std::abs(atFar.score)) * std::abs(far - near) > 1) {
    const double middle = (near + far) / 2;
    if (middle == near || middle == far) break;
    const LogDensity at = terms(middle);
    if (at.score * direction > 0) {
      near = middle, atNear = at;
    } else {
      far = middle, atFar = at;
    }
  }
  if (std::abs(atFar.score) < std::abs(atNear.score)) near = far, atNear = atFar;
  return {near, std::min(1 / std::sqrt(atNear.weight), step)};
}

}  // namespace

double integrate(const Integrand& function, double from, double to, double tolerance) {
  const Panel whole = panel(function, from, to - from, function(from));
  if (!(whole.error > tolerance + 1e-9 * std::abs(whole.integral)) || to - from < 1e-4) return whole.integral;
  const double middle = (from + to) / 2;
  return integrate(function, from, middle, tolerance) + integrate(function, middle, to, tolerance);
}

// Panels march outwards from the peak, each as wide as its error allows, until what is left is negligible.
double logIntegral(const Integrand& g, const std::function<LogDensity(double)>& terms, double start, double tolerance) {
  const Peak peak = findPeak(terms, start);
  const double height = g(peak.position);
  // At this size the width's logarithm is lost in the rounding of g.
  if (!(std::abs(height) < 1e12)) return height;
  const Integrand scaled = [&](double t) { return std::exp(g(t) - height); };
  const double negligible = 1e-3 * tolerance;
  double total = 0;
  for (const double direction : {1, -1}) {
    double from = peak.position, first = 1, width = 3 * peak.width * direction;
    for (int count = 0, halvings = 0; count < 2000; ++count) {
      const Panel next = panel(scaled, from, width, first);
      const double allowed = tolerance * (total + next.integral);
      if (next.error > allowed) {
        width /= 2;
        // So many halvings mean that rounding noise is taken for detail.
        if (++halvings > 60) tolerance *= 2;
        continue;
      }
      total += next.integral;
      // Beyond the panel the function lies under the exponential through the panel's ends.
      if (next.end == 0 || next.end * std::abs(width) < negligible * total * std::log(first / next.end)) break;
      from += width, first = next.end;
      width *= next.error < 1e-4 * allowed ? 2 : 1.2;
    }
  }
  return height + std::log(total);
}

void forEachNode(Moments f, const std::function<void(double, double)>& visit) {
  const double deviation = std::sqrt(f.variance), step = trapezoidStep(std::min(f.variance, kTrapezoidVariance));
  // A function that grows as exp(f) moves the mass by one standard deviation for each unit of it.
  const int reach = static_cast<int>((7.5 + std::fmin(deviation, 4)) / std::fmin(step, 1));
  for (int j = -reach; j <= reach; ++j) visit(f.mean + deviation * j * step, step * normalDensity(j * step));
}

// The nodes are the eigenvalues of the Jacobi matrix, found by bisection on its count of negative pivots.
std::vector<QuadratureNode> gaussHermite(int order) {
  std::vector<QuadratureNode> rule(order);
  for (int i = 0; i < order; ++i) {
    double x = 0, step = std::sqrt(order);
    for (int halving = 0; halving < 60; ++halving, step /= 2) {
      int below = 0;
      double pivot = 1;
      for (int j = 0; j < order; ++j) pivot = -x - j / pivot, below += std::signbit(pivot) ? 1 : 0;
      x += below > i ? -step : step;
    }
    // The weight is 1 / Σ p_j(x)² over the orthonormal polynomials.
    double previous = 0, current = 1, sum = 0;
    for (int j = 0; j < order && sum < 1e300; ++j) {
      sum += square(current);
      previous = std::exchange(current, (x * current - std::sqrt(j) * previous) / std::sqrt(j + 1));
    }
    rule[i] = {x, 1 / sum};
  }
  return rule;
}

}  // namespace kriglet
