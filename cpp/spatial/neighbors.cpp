#include "spatial/neighbors.hpp"

#include <algorithm>
#include <cmath>

#include "spatial/neighbors_tree.hpp"

namespace kriglet {
namespace {

// The greatest number whose root is within `distance`, which rounding can put above its square.
double squaredLimit(double distance) {
  double limit = square(distance);
  while (limit < kInfinity && std::sqrt(std::nextafter(limit, kInfinity)) <= distance) {
    limit = std::nextafter(limit, kInfinity);
  }
  return limit;
}

}  // namespace

struct NeighborSearch::Tree {
  explicit Tree(const Points& points)
      : size(static_cast<int>(points.rows())), tree(points, size, 24), lastTarget(Vector::Zero(points.cols())) {}

  int size;
  KdTree tree;
  NearestPoints nearest{tree};
  Vector lastTarget;
  double lastRadius = kInfinity;
};

NeighborSearch::NeighborSearch(const Points& points) : tree_(std::make_unique<Tree>(points)) {}
NeighborSearch::~NeighborSearch() = default;

void NeighborSearch::find(const double* target, int count, double maxDistance, Indices& found) {
  // The last radius plus the step is sure to be enough; after a long step, a fifth more usually is.
  const Eigen::Map<const Vector> point(target, tree_->lastTarget.size());
  const double step = (point - tree_->lastTarget).norm();
  const double guess = tree_->lastRadius + std::min(step + 1e-9 * tree_->lastRadius, 0.2 * tree_->lastRadius);

  const auto nearest = tree_->nearest.find(target, count, tree_->size, squaredLimit(maxDistance), square(guess));
  found.resize(nearest.size());
  std::ranges::transform(nearest, found.begin(), &NearestPoints::Candidate::row);
  tree_->lastTarget = point;
  tree_->lastRadius = count > 0 && std::ssize(nearest) == count ? std::sqrt(nearest.back().squared) : kInfinity;
}

}  // namespace kriglet
