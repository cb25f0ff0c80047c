#pragma once

#include <optional>

#include "inference/data.hpp"
#include "linalg/panels.hpp"

namespace kriglet {

// Some rows of a grid, whose cells are the targets row by row.
struct Raster {
  Vector x, y;             // of the columns and of these rows
  double wholeCells = 0;   // in the whole grid, so that a choice of method is the same for every band
  double rowSpacing = 0;   // on average, in the whole grid
  std::vector<bool> mask;  // empty, or whether each cell is wanted

  [[nodiscard]] Matrix coordinates() const;
};

// The caller's targets.
struct TargetInput {
  Matrix coordinates;  // if there is no raster
  std::optional<Raster> raster;
  Matrix covariates;
  Vector sizes;                    // one for all, or one each
  Vector blockSides;               // empty for points
  Index firstRow = 0;              // the caller's row of the first target, for messages
  double finestScale = kInfinity;  // the kernel's shortest length-scale, which blocks must resolve

  [[nodiscard]] Index size() const { return raster ? raster->x.size() * raster->y.size() : coordinates.rows(); }
};

// Places where the latent function is wanted: points, or the mean over a block about each.
struct Sites {
  Points points;
  std::vector<Points> nodes;  // for blocks: where each quadrature node lies for each site
  Vector weights;             // of the nodes

  bool isUniform = false;  // whether all blocks have one shape

  [[nodiscard]] Index size() const { return points.rows(); }
  [[nodiscard]] Sites subset(const Indices& rows) const;

  // A row for each of sites [first, first + count), and a column for each of `others`.
  void fillCross(const Kernel& kernel, Index first, Index count, const Points& others, Panels& rows) const;
  [[nodiscard]] Vector priorVariances(const Kernel& kernel) const;
};

// The complete targets.
struct Targets : Sites {
  Targets(const TargetInput& input, const Data& data);
  Targets(Points points, Matrix basis) : Sites{std::move(points), {}, {}}, basis(std::move(basis)) {}

  // A value for each of the caller's targets, NaN for those that are missing or masked.
  [[nodiscard]] Vector forCaller(const Vector& values) const { return entriesOf(values, placeOf); }
  [[nodiscard]] bool isWhole() const { return std::ssize(placeOf) == size(); }

  Matrix basis;
  Vector sizes;
  Indices placeOf;  // for each of the caller's targets, its row here or −1
  const Raster* raster = nullptr;

 private:
  void addBlockNodes(const Matrix& coordinates, const Matrix& covariates, const TargetInput& input, const Data& data);
};

}  // namespace kriglet
