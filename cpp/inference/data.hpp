#pragma once

#include "core/error.hpp"
#include "inference/trend.hpp"
#include "kernels/kernel.hpp"

namespace kriglet {

// The caller's rows, with NaN for what is missing. The last three may be empty.
struct Observations {
  Matrix x;
  Vector y;
  Matrix covariates;
  Vector sizes;  // exposures or trials
  Vector noise;  // relative to the model's noiseVariance
};

// Which rows at one site must be averaged, because nothing could explain a difference between them.
enum class Merging { none, noiseless, all };

// The complete rows, sorted by their coordinates so that the caller's order never matters.
struct Data {
  Data(const Observations& given, const TrendOptions& options, Merging merging);

  // Some of the rows, with the same basis. It has no caller.
  [[nodiscard]] Data subset(const Indices& rows) const;

  [[nodiscard]] Index size() const { return y.size(); }
  [[nodiscard]] double bytes() const;

  // For each row here, a row of the caller's that it stands for.
  [[nodiscard]] Indices callerRows() const;

  // The basis's least-squares coefficients.
  [[nodiscard]] Vector leastSquares(const Vector& values) const;

  Points points;
  Vector y, sizes, noise;
  Matrix basis;
  Trend trend;
  double offset = 0;
  Domain domain;

  Indices rowOf;  // for each of the caller's rows, its row here or −1
  Vector givenY;  // the caller's
  Warnings warnings;

 private:
  Data() = default;
};

// Refuses points that do not suit the coordinate system, and places them in space.
Points placed(const Matrix& coordinates, bool lonLat, const char* name, Index firstRow = 0);

bool isComplete(const Matrix& matrix, Index row);

}  // namespace kriglet
