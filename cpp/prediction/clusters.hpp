#pragma once

#include <functional>

#include "inference/problem.hpp"

namespace kriglet {

// Observations to condition on: some of the data's, or summaries of it.
struct Selection {
  Points points;
  Vector noise;
  Matrix columns;
};

// A tree of ever larger groups of observations, each of which can stand in for its members as seen from afar, as in
// Barnes and Hut's method. Its summary is their weighted mean, taken for an observation at their centre whose noise
// includes the error of so taking it. Where that is worse than one central member, the member is used instead.
class Clusters {
 public:
  // `mapped` are the data's points in the metric that measures nearness. The arguments must outlive the tree.
  Clusters(const Kernel& kernel, const Selection& data, const Points& mapped);

  // The `required` rows one by one, first and in their order; then about `extra` summaries of all the rest, the finer
  // the smaller `distanceTo(centre)`.
  [[nodiscard]] Selection select(const Indices& required, Index extra,
                                 const std::function<double(const double*)>& distanceTo) const;

  [[nodiscard]] double bytes() const;

 private:
  // Nodes are numbered as in a heap. Below the stored ones, a node is a single observation.
  struct Node {
    Index number;
    int begin, end;  // in `order_`
  };

  void build(Node node);
  void summarise(Node node);
  [[nodiscard]] static std::array<Node, 2> halves(Node node);

  const Kernel& kernel_;
  const Selection& data_;
  const Points& mapped_;
  Indices order_, positions_;

  // For each stored node.
  Matrix centres_;  // mapped, a column a node
  Vector radii_;
  Selection summaries_;
};

}  // namespace kriglet
