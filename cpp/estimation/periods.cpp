#include "estimation/periods.hpp"

#include <algorithm>

#include "kernels/family.hpp"
#include "linalg/elementary.hpp"
#include "linalg/products.hpp"

namespace kriglet {

std::vector<double> likelyPeriods(const Problem& problem, const Space& space) {
  const Parameter* period = nullptr;
  for (const KernelSpec* leaf : space.spec.kernel.leaves()) {
    if (leaf->family->shape.isPeriod && space.spec.parameters[leaf->shape].estimated)
      period = &space.spec.parameters[leaf->shape];
  }
  if (period == nullptr) return {};

  // A long series is read from its start only, and a straight line is taken out.
  Index axis = 0;
  space.magnitudes.spans.maxCoeff(&axis);
  const Index count = std::min<Index>(problem.data->size(), 4000), size = padded(count);
  Vector x = Vector::Zero(size), y = x, wave = x;
  x.head(count) =
      problem.data->points.col(axis).head(count).array() - problem.data->points.col(axis).head(count).mean();
  y.head(count) = problem.workingAt(space.typical).residual.head(count);
  y.head(count).array() -= y.head(count).mean();
  const double span = x.maxCoeff() - x.minCoeff();
  if (span == 0) return {};
  y -= x * (x.dot(y) / x.squaredNorm());

  // Six frequencies to a peak's width, up to two samples a cycle.
  Vector depths = Vector::Zero(3 * count + 3);  // minus the height of each peak
  std::array<double, 3> power{};
  const auto frequencyAt = [&](Index k) { return double(k) / (6 * span); };
  for (Index k = 3; k <= 3 * count; ++k) {
    power = {power[1], power[2], 0};
    for (const double phase : {0.0, 0.5}) {
      sineOf(2 * frequencyAt(k), phase, x.data(), wave.data(), size);
      power[2] += square(dot(wave.data(), y.data(), size));
    }
    const double candidate = 1 / frequencyAt(k - 1);
    // Weighted towards high frequencies, since a smooth trend has its power at low ones.
    if (power[1] > std::max(power[0], power[2]) && period->clamped(candidate) == candidate) {
      depths[k - 1] = -power[1] * std::sqrt(double(k));
    }
  }
  std::vector<double> periods;
  for (const int k : ascending(depths)) {
    if (depths[k] < 0 && periods.size() < 3) periods.push_back(1 / frequencyAt(k));
  }
  if (!periods.empty()) periods.insert(periods.end(), {2 * periods[0], 3 * periods[0]});
  return periods;
}

}  // namespace kriglet
