#include "simulation/sequential.hpp"

#include "core/progress.hpp"
#include "inference/exact.hpp"
#include "linalg/products.hpp"
#include "linalg/small.hpp"
#include "spatial/ordering.hpp"

namespace kriglet {
namespace {

constexpr int kDrawNeighbors = 31;

// The first points carry the long range and cost little, so they are drawn jointly.
constexpr Index kJointPoints = 600;

constexpr double kDrawJitter = 1e-10;

}  // namespace

void drawSequentially(const Kernel& kernel, const Points& points, const Matrix& metric, Matrix& field) {
  const NeighborSets sets = findNeighborSets(times(points, metric), kDrawNeighbors);
  const Index joint = std::min(kJointPoints, points.rows());
  Indices rows(sets.order.begin(), sets.order.begin() + joint);
  Cholesky factor;
  factorCovariance(factor, kernel, rowsOf(points, rows), Vector::Constant(joint, 1e-100), kDrawJitter);
  Panels normals;
  normals.assignTransposed(rowsOf(field, rows));
  const Matrix first = productOf(factor.lower(), normals);
  for (Index i = 0; i < joint; ++i) field.row(rows[i]) = first.row(i);

  // A point's draws lie together here. With w the last row of L⁻¹, its own solve wᵀf = z.
  Matrix draws = Matrix::Zero(padded(field.cols()), field.rows());
  draws.topRows(field.cols()) = field.transpose();
  Points local(kDrawNeighbors + 1, points.cols());
  const Vector floor = Vector::Constant(local.rows(), 1e-100);
  Panels inverseRow(1, local.rows());
  for (Index position = joint; position < points.rows(); ++position) {
    const int* neighbors = &sets.neighbors[position * sets.width];
    const int row = sets.order[position];
    for (Index d = 0; d < points.cols(); ++d) {
      for (int k = 0; k < kDrawNeighbors; ++k) local(k, d) = points(neighbors[k], d);
      local(kDrawNeighbors, d) = points(row, d);
    }
    factorCovariance(factor, kernel, local, floor, kDrawJitter);
    inverseRow.setZero();
    inverseRow(0, kDrawNeighbors) = 1;
    factor.solveTransposed(inverseRow);
    for (int k = 0; k < kDrawNeighbors; ++k)
      addScaled(&draws(0, row), -inverseRow(0, k), &draws(0, neighbors[k]), draws.rows());
    draws.col(row) /= inverseRow(0, kDrawNeighbors);
    if (position % 8192 == 0) reportProgress("simulate", double(position) / double(points.rows()));
  }
  field = draws.topRows(field.cols()).transpose();
}

}  // namespace kriglet
