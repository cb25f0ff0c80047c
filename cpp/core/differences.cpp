#include "core/differences.hpp"

namespace kriglet {

Evaluation byDifferences(const std::function<double(const Vector&)>& function, const Vector& values,
                         const Indices& wanted, const Parameters& parameters) {
  constexpr double kStep = 0.004;
  const Index count = std::ssize(wanted);
  const auto moved = [&](Vector at, Index k, double step) {
    const Parameter& parameter = parameters[wanted[k]];
    at[wanted[k]] = parameter.moved(at[wanted[k]], step);
    return at;
  };
  Evaluation result{values, function(values), Vector(count), Matrix(count, count)};
  Vector behind(count);
  for (Index k = 0; k < count; ++k) {
    // The parabola through steps 0, −h and h; at an upper bound, beyond which a kernel may be invalid, −2h for h.
    const double other = moved(values, k, kStep)[wanted[k]] > parameters[wanted[k]].max ? -2 * kStep : kStep;
    behind[k] = function(moved(values, k, -kStep)) - result.objective;
    const double chord = (function(moved(values, k, other)) - result.objective) / other;
    result.information(k, k) = -2 * (chord + behind[k] / kStep) / (other + kStep);
    result.gradient[k] = chord + result.information(k, k) * other / 2;
    for (Index l = 0; l < k; ++l) {
      const double both = function(moved(moved(values, k, -kStep), l, -kStep)) - result.objective;
      result.information(k, l) = result.information(l, k) = (behind[k] + behind[l] - both) / square(kStep);
    }
  }
  return result;
}

}  // namespace kriglet
