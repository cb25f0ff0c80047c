#include <algorithm>

#include "core/error.hpp"
#include "variogram/pairs.hpp"

namespace kriglet {

VariogramMap variogramMap(const Points& points, const Vector& values, const PairFilter& filter, int bins) {
  if (!filter.onSphere && points.cols() != 2) {
    fail(code::kInvalidInput, "A variogram map needs points with two coordinates, and these have %td.", points.cols());
  }
  requireMemory(16 * square(2.0 * bins + 1), text("A variogram map with %d bins", bins), "Use fewer bins.");
  const PairSites sites(points, values);
  const PairFilter resolved = resolveFilter(sites, filter);
  const int side = 2 * bins + 1, centre = side * side / 2;
  VariogramMap map{resolved.cutoff, Vector::Zero(side * side), Vector::Zero(side * side)};

  // Opposite cells hold the same pairs, so only those from the centre onwards are summed.
  const auto add = [&](int a, int b, int offset) {
    map.pairs[centre + std::abs(offset)] += sites.pairs(a, b);
    map.gamma[centre + std::abs(offset)] += sites.squares(a, b);
  };
  const double cellsPerUnit = side / (2 * map.reach);
  const auto cellsOf = [&](double separation) {
    return std::clamp(static_cast<int>(separation * cellsPerUnit + std::copysign(0.5, separation)), -bins, bins);
  };
  for (int site = 0; site < sites.points.rows(); ++site) add(site, site, 0);
  PairWalk(sites.points, resolved).forEachPair([&](int a, int b, double, auto separation) {
    const auto [east, north] = separation();
    add(a, b, cellsOf(east) - side * cellsOf(north));
  });

  for (int cell = centre; cell < side * side; ++cell) {
    map.gamma[cell] = map.pairs[cell] > 0 ? map.gamma[cell] / (2 * map.pairs[cell]) : kNaN;
    map.gamma[2 * centre - cell] = map.gamma[cell];
    map.pairs[2 * centre - cell] = map.pairs[cell];
  }
  return map;
}

}  // namespace kriglet
