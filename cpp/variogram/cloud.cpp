#include <algorithm>

#include "core/error.hpp"
#include "variogram/pairs.hpp"

namespace kriglet {

VariogramCloud variogramCloud(const Points& points, const Vector& values, const PairFilter& filter) {
  constexpr int kMostPairs = 20'000'000;
  constexpr double kCountingShare = 0.3;  // of the time
  const PairWalk walk(points, resolveFilter(PairSites(points, values), filter));
  int count = 0;
  const auto countPair = [&](int, int, double, auto) {
    if (++count <= kMostPairs) return;
    fail(code::kLimitExceeded,
         "A variogram cloud holds at most %d million pairs, and these points have more. "
         "Use a smaller cutoff or a sample of the rows, or variogram(), which bins any number.",
         kMostPairs / 1'000'000);
  };
  walk.forEachPair(countPair, 0, kCountingShare);

  VariogramCloud cloud{Vector(count), Vector(count), Indices(count), Indices(count)};
  int next = 0;
  const auto addPair = [&](int a, int b, double distance, auto) {
    cloud.distance[next] = distance;
    cloud.gamma[next] = square(values[a] - values[b]) / 2;
    cloud.first[next] = std::min(a, b);
    cloud.second[next++] = std::max(a, b);
  };
  walk.forEachPair(addPair, kCountingShare, 1);
  return cloud;
}

}  // namespace kriglet
