// Prediction from large data. Space is halved into boxes that are small beside the distance to their nearest points.
// All targets in a box share one dense system: those points one by one, and summaries of all the others. So far data
// still counts, inside gaps and under heavy noise, and the boxes depend on the data alone, not on the other targets.
#pragma once

#include "prediction/clusters.hpp"
#include "prediction/smoother.hpp"
#include "spatial/neighbors.hpp"

namespace kriglet {

class Patches final : public Smoother {
 public:
  // A point times `metric` is where it lies for the purpose of nearness. The work grows with `neighbors`.
  Patches(const Kernel& kernel, Selection data, Matrix metric, int neighbors);

  [[nodiscard]] Smoothed smooth(const Targets& targets, SmoothOptions options) override;
  [[nodiscard]] Panels covariance(const Points& targets) override;
  [[nodiscard]] Precision precision() override;
  [[nodiscard]] double bytes() const override;

 private:
  struct Box {
    Vector centre, halfSides;
    int depth = 0;
  };
  // A box that is not split, with the rows of the data that are nearest to its centre.
  struct Patch {
    Box box;
    Indices nearest;
    bool isInGap;
  };
  using Visitor = std::function<void(const Patch&, const Indices& members)>;

  void forEachPatch(const Points& targets, const Visitor& visit);
  void descend(const Box& box, const Points& mapped, std::span<int> members, const Visitor& visit);
  [[nodiscard]] Conditioner systemOf(const Patch& patch, const Indices& required) const;

  const Kernel& kernel_;
  Selection data_;
  Matrix metric_;
  Points mapped_;
  Clusters clusters_;
  NeighborSearch search_;
  int nearest_;
  Box root_;

  // The last system is kept, for callers who predict one point at a time.
  Box lastBox_;
  std::optional<Conditioner> lastSystem_;
};

// The map under which the first kernel that stretches space is isotropic.
Matrix metricOf(const KernelSpec& spec, const Vector& values, Index dimensions);

}  // namespace kriglet
