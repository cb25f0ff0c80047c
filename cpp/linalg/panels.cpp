#include "linalg/panels.hpp"

namespace kriglet {

void Panels::resize(Index rows, Index columns, Shape shape) {
  rows_ = rows;
  columns_ = columns;
  shape_ = shape;
  // Never empty, so that a row has an address even if there are no columns.
  if (const Index needed = std::max(size(), kPanelRows); needed > storage_.size()) storage_ = Vector(needed);
}

void Panels::assignTransposed(const Matrix& matrix) {
  resize(matrix.cols(), matrix.rows());
  setZero();
  for (Index i = 0; i < rows_; ++i) {
    double* row = at(i / 4) + i % 4;
    for (Index j = 0; j < columns_; ++j) row[4 * j] = matrix(j, i);
  }
}

Matrix Panels::transposed() const {
  Matrix matrix(columns_, rows_);
  for (Index i = 0; i < rows_; ++i) {
    const double* row = at(i / 4) + i % 4;
    for (Index j = 0; j < columns_; ++j) matrix(j, i) = row[4 * j];
  }
  return matrix;
}

}  // namespace kriglet
