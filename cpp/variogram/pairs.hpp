// The walk over pairs that the variogram, its cloud and its map share.
#pragma once

#include <cmath>
#include <functional>
#include <utility>

#include "spatial/neighbors_tree.hpp"
#include "variogram/empirical.hpp"

namespace kriglet {

// Observations gathered by site.
struct PairSites {
  PairSites(const Points& observed, const Vector& values);

  Points points;
  Vector count, mean, variance;

  // The number of pairs of observations between two sites, or within one, and the sum of their squared differences.
  double pairs(int a, int b) const { return a == b ? count[a] * (count[a] - 1) / 2 : count[a] * count[b]; }
  double squares(int a, int b) const {
    return count[a] * count[b] * (a == b ? variance[a] : square(mean[a] - mean[b]) + variance[a] + variance[b]);
  }
};

// The filter with its cutoff filled in. Refuses one that cannot apply, or that no two sites could pass.
PairFilter resolveFilter(const PairSites& sites, PairFilter filter);

struct Separation {
  double east, north;
};

// Visits each pair within a cutoff once, passing over the leaves of a k-d tree that are too far apart.
class PairWalk {
 public:
  PairWalk(const Points& points, const PairFilter& filter);

  const KdTree& tree() const { return tree_; }

  // Calls visit(i, begin, end) to pair position i of the tree with a run of later ones. Some may be past the cutoff.
  // Not a template: an engine swaps in a function's optimised code only between calls, so the visitor must be one.
  void forEachRun(const std::function<void(int, int, int)>& visit, double progressFrom = 0,
                  double progressTo = 1) const;

  // Calls visit(row, other row, distance, separation) for the pairs that pass the filter.
  template <class Visit>
  void forEachPair(Visit visit, double progressFrom = 0, double progressTo = 1) const {
    std::vector<double> point(tree_.points.cols());
    const auto visitRun = [&](int i, int begin, int end) {
      tree_.copyPoint(i, point.data());
      for (int j = begin; j < end; ++j) {
        const double distance = std::sqrt(tree_.toPoints(j, point.data())[0]);
        if (distance > filter_.cutoff) continue;
        if (directional_ && !inDirection(separation(i, j, distance), distance)) continue;
        visit(tree_.rows[i], tree_.rows[j], distance, [&] { return separation(i, j, distance); });
      }
    };
    forEachRun(visitRun, progressFrom, progressTo);
  }

 private:
  using Run = std::pair<int, int>;

  void findRuns(const KdTree::Node& leaf, std::vector<Run>& runs) const;
  Separation separationOnSphere(int i, int j, double distance) const;

  Separation separation(int i, int j, double distance) const {
    if (filter_.onSphere) return separationOnSphere(i, j, distance);
    return {tree_.points(j, 0) - tree_.points(i, 0), tree_.points(j, 1) - tree_.points(i, 1)};
  }

  bool inDirection(Separation pair, double distance) const {
    return std::abs(pair.east * heading_.east + pair.north * heading_.north) >= leastCosine_ * distance;
  }

  KdTree tree_;
  PairFilter filter_;
  bool directional_;
  Separation heading_;
  double leastCosine_;
  std::vector<KdTree::Node> leaves_;
};

}  // namespace kriglet
