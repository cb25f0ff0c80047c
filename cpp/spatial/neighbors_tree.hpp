// The k-d tree behind neighbour searches, orderings and pairs. Its walks prune by more than distance (by row, or by a
// node's farthest point), which a library's tree does not allow, and measure two boxes or two points at once.
#pragma once

#include <span>

#include "core/types.hpp"
#include "linalg/simd.hpp"

namespace kriglet {

class KdTree {
 public:
  struct Node {
    int begin = 0, end = 0;  // positions in `points`
    int children = 0;        // the first of two adjacent nodes; 0 for a leaf
    int earliest = 0;        // the least row below it
  };

  // Of the first `count` rows.
  KdTree(const Points& source, int count, int leafSize);

  // Squared distances from the box [low, high] to the boxes of a node's two children.
  simd::Lanes toChildren(const Node& node, const double* low, const double* high) const {
    const double* box = &boxes_[boxOf(node.children)];
    simd::Lanes total{};
    for (Index axis = 0; axis < points.cols(); ++axis, box += 4) {
      const simd::Lanes gap = simd::max(simd::load(box) - high[axis], low[axis] - simd::load(box + 2));
      total += square(simd::max(gap, simd::Lanes{}));
    }
    return total;
  }

  // Squared distances from a target to the points at `position` and the next.
  simd::Lanes toPoints(int position, const double* target) const {
    simd::Lanes total{};
    for (Index axis = 0; axis < points.cols(); ++axis) {
      total += square(simd::load(&points(position, axis)) - target[axis]);
    }
    return total;
  }

  void copyPoint(int position, double* to) const {
    for (Index axis = 0; axis < points.cols(); ++axis) to[axis] = points(position, axis);
  }

  std::vector<Node> nodes;  // the root is first
  Points points;            // leaf by leaf, and a spare row so that two can always be loaded
  Indices rows;             // the source's row at each position, and a spare

 private:
  void build(int index, int begin, int end, int leafSize);

  // Siblings' boxes are interleaved: for each axis, their two lows and then their two highs.
  Index boxOf(int node) const { return (node / 2) * 4 * points.cols() + node % 2; }

  std::vector<double> boxes_;
};

// Finds the points of a tree nearest to one target after another.
class NearestPoints {
 public:
  struct Candidate {
    double squared;  // distance
    int row;
    bool operator<(const Candidate& other) const {
      return squared < other.squared || (squared == other.squared && row < other.row);
    }
  };

  explicit NearestPoints(const KdTree& tree) : tree_(tree) {}

  // At most `count` of the rows below `rowLimit` and within the squared distance `limit`, nearest first; valid until
  // the next call. A `guess` a little above the last one's squared distance saves time and never changes the result.
  std::span<const Candidate> find(const double* target, int count, int rowLimit, double limit, double guess);

 private:
  void visit(const KdTree::Node& node);
  void keepNearest();

  const KdTree& tree_;
  const double* target_ = nullptr;
  int count_ = 0, rowLimit_ = 0, size_ = 0, crowd_ = 0;
  Candidate bound_{};  // nothing after this is wanted
  std::vector<Candidate> candidates_, sorted_;
  Indices buckets_;
};

}  // namespace kriglet
