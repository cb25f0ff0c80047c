#pragma once

#include <memory>

#include "core/types.hpp"

namespace kriglet {

// Finds the points nearest to a target, by plain distance.
class NeighborSearch {
 public:
  // `points` must outlive the search.
  explicit NeighborSearch(const Points& points);
  ~NeighborSearch();

  // At most `count` rows, within `maxDistance` inclusive, in no set order. Of points equally far the earlier row wins.
  // Quickest when successive targets are close, as on a grid.
  void find(const double* target, int count, double maxDistance, Indices& found);

 private:
  struct Tree;
  std::unique_ptr<Tree> tree_;
};

}  // namespace kriglet
