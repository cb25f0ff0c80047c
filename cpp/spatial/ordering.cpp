#include "spatial/ordering.hpp"

#include <algorithm>
#include <bit>

#include "core/error.hpp"
#include "core/progress.hpp"
#include "spatial/neighbors_tree.hpp"

namespace kriglet {
namespace {

constexpr int kPointsPerReport = 8192;
constexpr double kOrderingShare = 0.4;  // of the time

// The exact max-min order. Each node knows which of its points is farthest from those taken, so the root names the
// next, and taking it disturbs only the nodes that are nearer to it than their farthest point is to the others.
class MaxMinOrder {
 public:
  explicit MaxMinOrder(const Points& points)
      : tree_(points, static_cast<int>(points.rows()), 32),
        gaps_(points.rows(), kInfinity),
        farthest_(tree_.nodes.size(), {kInfinity, 0, 0}),
        target_(points.cols()) {}

  int positionOf(int row) const { return static_cast<int>(std::ranges::find(tree_.rows, row) - tree_.rows.begin()); }
  int next() const { return farthest_[0].position; }

  // Returns the point's row.
  int take(int position) {
    taken_ = position;
    gaps_[position] = kTaken;
    tree_.copyPoint(position, target_.data());
    update(0);
    return tree_.rows[position];
  }

 private:
  static constexpr double kTaken = -1;

  struct Farthest {
    double gap;
    int row, position;
    bool beats(const Farthest& other) const { return gap > other.gap || (gap == other.gap && row < other.row); }
  };

  void update(int index) {
    const KdTree::Node& node = tree_.nodes[index];
    if (node.children == 0) {
      Farthest best{kTaken, 0, 0};
      for (int i = node.begin; i < node.end; ++i) {
        gaps_[i] = std::min(gaps_[i], tree_.toPoints(i, target_.data())[0]);
        const Farthest point{gaps_[i], tree_.rows[i], i};
        if (point.beats(best)) best = point;
      }
      farthest_[index] = best;
      return;
    }
    const simd::Lanes distances = tree_.toChildren(node, target_.data(), target_.data());
    for (const int side : {0, 1}) {
      const Farthest& child = farthest_[node.children + side];
      if (distances[side] < child.gap || child.gap == kInfinity || child.position == taken_)
        update(node.children + side);
    }
    const Farthest &left = farthest_[node.children], &right = farthest_[node.children + 1];
    farthest_[index] = right.beats(left) ? right : left;
  }

  KdTree tree_;
  std::vector<double> gaps_;        // by position: the squared distance to the nearest point taken
  std::vector<Farthest> farthest_;  // by node
  std::vector<double> target_;
  int taken_ = 0;
};

int mostCentralRow(const Points& points) {
  Vector squared = Vector::Zero(points.rows());
  for (const auto& axis : points.colwise()) squared.array() += (axis.array() - axis.mean()).square();
  return static_cast<int>(std::min_element(squared.begin(), squared.end()) - squared.begin());
}

Indices maxMinOrder(const Points& points) {
  MaxMinOrder remaining(points);
  Indices order(points.rows());
  order[0] = remaining.take(remaining.positionOf(mostCentralRow(points)));
  for (Index i = 1; i < points.rows(); ++i) {
    if (i % kPointsPerReport == 0) reportProgress("neighbors", kOrderingShare * i / points.rows());
    order[i] = remaining.take(remaining.next());
  }
  return order;
}

// Fills the sets of ranks `begin` to `end` from a tree of the first `end` points, visiting them leaf by leaf.
void findEarlierNeighbors(const Points& ordered, int begin, int end, NeighborSets& sets) {
  const KdTree tree(ordered, end, 24);
  NearestPoints nearest(tree);
  std::vector<double> target(ordered.cols());
  double area = kInfinity;  // the last squared radius times its rank, which in the plane varies slowly
  for (int position = 0, done = begin; position < end; ++position) {
    const int rank = tree.rows[position];
    if (rank < begin) continue;
    if (++done % kPointsPerReport == 0) {
      reportProgress("neighbors", kOrderingShare + (1 - kOrderingShare) * done / ordered.rows());
    }
    tree.copyPoint(position, target.data());
    const auto found = nearest.find(target.data(), sets.width, rank, kInfinity, 1.3 * area / rank);
    int* set = &sets.neighbors[static_cast<size_t>(rank) * sets.width];
    for (const auto& neighbor : found) *set++ = sets.order[neighbor.row];
    area = found.back().squared * rank;
  }
}

}  // namespace

NeighborSets findNeighborSets(const Points& points, int width) {
  const int count = static_cast<int>(points.rows());
  if (count == 0) return {{}, {}, width};
  requireMemory(count * (4.0 * width + 32.0 * points.cols() + 32),
                text("Finding %d neighbours of %d points", width, count), "Use fewer neighbours.");
  NeighborSets sets{maxMinOrder(points), Indices(static_cast<size_t>(count) * width, -1), width};
  const Points ordered = rowsOf(points, sets.order);
  // Trees double in size, so that at least half of the points in each are earlier than any target.
  for (int halvings = std::bit_width(static_cast<unsigned>(count)) - 2; halvings >= 0 && width > 0; --halvings) {
    findEarlierNeighbors(ordered, count >> (halvings + 1), count >> halvings, sets);
  }
  reportProgress("neighbors", 1);
  return sets;
}

}  // namespace kriglet
