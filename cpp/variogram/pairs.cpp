#include "variogram/pairs.hpp"

#include <algorithm>
#include <numbers>

#include "core/error.hpp"
#include "core/parameters.hpp"
#include "core/progress.hpp"
#include "spatial/neighbors.hpp"

namespace kriglet {
namespace {

double distanceBetweenRows(const Points& points, Index a, Index b) { return (points.row(a) - points.row(b)).norm(); }

// The distance between the closest two sites, or any distance between two that is at most `enough`.
double smallestSpacing(const Points& sites, double enough) {
  double spacing = kInfinity;
  for (Index i = 1; i < sites.rows(); ++i) {
    spacing = std::min(spacing, distanceBetweenRows(sites, i - 1, i));
    if (spacing <= enough) return spacing;
  }
  NeighborSearch search(sites);
  Indices found;
  Vector site;
  for (Index i = 0; i < sites.rows() && spacing > enough; ++i) {
    site = sites.row(i);
    search.find(site.data(), 2, spacing, found);
    for (const int other : found) {
      if (other != i) spacing = std::min(spacing, distanceBetweenRows(sites, i, other));
    }
  }
  return spacing;
}

}  // namespace

PairSites::PairSites(const Points& observed, const Vector& values) {
  const auto precedes = [&](int a, int b) {
    for (Index axis = 0; axis < observed.cols(); ++axis) {
      if (observed(a, axis) != observed(b, axis)) return observed(a, axis) < observed(b, axis);
    }
    return false;
  };
  Indices rows = sequence(observed.rows()), firstRows;
  if (!std::is_sorted(rows.begin(), rows.end(), precedes)) {
    std::make_heap(rows.begin(), rows.end(), precedes);
    std::sort_heap(rows.begin(), rows.end(), precedes);
  }
  count = mean = variance = Vector::Zero(observed.rows());
  for (const int row : rows) {
    if (firstRows.empty() || precedes(firstRows.back(), row)) firstRows.push_back(row);
    // Welford's update.
    const Index site = std::ssize(firstRows) - 1;
    const double deviation = values[row] - mean[site];
    mean[site] += deviation / ++count[site];
    variance[site] += (deviation * (values[row] - mean[site]) - variance[site]) / count[site];
  }
  points = rowsOf(observed, firstRows);
  for (Vector* summary : {&count, &mean, &variance}) summary->conservativeResize(points.rows());
}

PairFilter resolveFilter(const PairSites& sites, PairFilter filter) {
  const Points& points = sites.points;
  if (sites.count.sum() < 2) fail(code::kInsufficientData, "A variogram needs at least two points.");
  if (points.rows() < 2)
    fail(code::kInsufficientData, "A variogram needs at least two sites, and all points are at one.");
  if (!std::isnan(filter.direction) && !filter.onSphere && points.cols() != 2) {
    fail(code::kInvalidOption, "A direction needs points with two coordinates, and these have %td.", points.cols());
  }
  const bool byDefault = std::isnan(filter.cutoff);
  if (byDefault) filter.cutoff = 0.33333 * (points.colwise().maxCoeff() - points.colwise().minCoeff()).norm();
  const double spacing = smallestSpacing(points, filter.cutoff);
  if (spacing > filter.cutoff) {
    fail(code::kInvalidOption, "The %scutoff, %g, is below the smallest spacing between sites, %g. Give a larger one.",
         byDefault ? "default " : "", filter.cutoff, spacing);
  }
  return filter;
}

PairWalk::PairWalk(const Points& points, const PairFilter& filter)
    : tree_(points, static_cast<int>(points.rows()), 16),
      filter_(filter),
      directional_(!std::isnan(filter.direction) && filter.tolerance < 90),
      heading_{std::sin(filter.direction * kRadiansPerDegree), std::cos(filter.direction * kRadiansPerDegree)},
      // A pair on the edge of the sector, as a grid's diagonal is at 45°, is inside whatever the rounding.
      leastCosine_(std::cos(filter.tolerance * kRadiansPerDegree) - 1e-14) {
  for (Indices pending{0}; !pending.empty();) {
    const KdTree::Node& node = tree_.nodes[pending.back()];
    pending.pop_back();
    if (node.children == 0) {
      leaves_.push_back(node);
    } else {
      pending.insert(pending.end(), {node.children + 1, node.children});
    }
  }
}

void PairWalk::forEachRun(const std::function<void(int, int, int)>& visit, double progressFrom,
                          double progressTo) const {
  constexpr double kPairsPerReport = 4e6;
  const double size = static_cast<double>(tree_.points.rows());
  double unreported = 0;
  std::vector<Run> runs;
  for (const KdTree::Node& leaf : leaves_) {
    findRuns(leaf, runs);
    for (const auto& [begin, end] : runs) {
      for (int i = leaf.begin; i < leaf.end; ++i) visit(i, std::max(begin, i + 1), end);
      unreported += (leaf.end - leaf.begin) * static_cast<double>(end - begin);
    }
    if (unreported < kPairsPerReport) continue;
    unreported = 0;
    reportProgress("variogram", progressTo - (progressTo - progressFrom) * square(1 - leaf.end / size));
  }
  reportProgress("variogram", progressTo);
}

// The positions from the leaf onwards whose own leaves are within the cutoff of it.
void PairWalk::findRuns(const KdTree::Node& leaf, std::vector<Run>& runs) const {
  const auto points = tree_.points.middleRows(leaf.begin, leaf.end - leaf.begin);
  const Vector low = points.colwise().minCoeff(), high = points.colwise().maxCoeff();
  const double reach = square(filter_.cutoff) * (1 + 1e-12);
  runs.assign(1, {leaf.begin, leaf.end});
  const auto visit = [&](const auto& self, const KdTree::Node& node) -> void {
    if (node.end <= leaf.end) return;
    if (node.children != 0) {
      const simd::Lanes gaps = tree_.toChildren(node, low.data(), high.data());
      if (gaps[0] <= reach) self(self, tree_.nodes[node.children]);
      if (gaps[1] <= reach) self(self, tree_.nodes[node.children + 1]);
    } else if (runs.back().second == node.begin) {
      runs.back().second = node.end;
    } else {
      runs.emplace_back(node.begin, node.end);
    }
  };
  visit(visit, tree_.nodes[0]);
}

// A chord c is level at its midpoint m, where its east and north parts are as (m × c)_z to |m| c_z.
Separation PairWalk::separationOnSphere(int i, int j, double distance) const {
  const Eigen::Vector3d from = tree_.points.row(i), to = tree_.points.row(j), chord = to - from, middle = to + from;
  const double east = middle.x() * chord.y() - middle.y() * chord.x(), north = middle.norm() * chord.z();
  const double length = std::sqrt(square(east) + square(north));
  // A midpoint at a pole, or between antipodes, has no bearing; such a pair lies along a meridian.
  if (length <= 1e-12 * distance * from.norm()) return {0, distance};
  return {east * distance / length, north * distance / length};
}

}  // namespace kriglet
