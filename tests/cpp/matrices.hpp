#pragma once

// Random matrices, and comparisons of them.
#include <gtest/gtest.h>

#include "core/random.hpp"
#include "linalg/panels.hpp"

namespace kriglet {

inline Matrix uniformMatrix(Index rows, Index columns, std::uint64_t seed) {
  Random random(seed);
  Matrix matrix(rows, columns);
  for (Index i = 0; i < matrix.size(); ++i) matrix.data()[i] = random.uniform();
  return matrix;
}

// The symmetric matrix whose lower triangle is given.
inline Matrix mirrored(const Panels& lower) {
  Matrix matrix(lower.rows(), lower.rows());
  for (Index i = 0; i < lower.rows(); ++i) {
    for (Index j = 0; j < lower.rows(); ++j) matrix(i, j) = lower.symmetric(i, j);
  }
  return matrix;
}

// Each entry is within tolerance · (1 + |expected|). NaN is close to nothing.
inline testing::AssertionResult isClose(const Matrix& got, const Matrix& expected, double tolerance) {
  if (got.rows() != expected.rows() || got.cols() != expected.cols()) {
    return testing::AssertionFailure() << "the shape is " << got.rows() << " x " << got.cols();
  }
  for (Index i = 0; i < got.size(); ++i) {
    const double value = got.data()[i], wanted = expected.data()[i];
    if (std::abs(value - wanted) <= tolerance * (1 + std::abs(wanted))) continue;
    return testing::AssertionFailure() << "entry " << i << " is " << value << ", not " << wanted;
  }
  return testing::AssertionSuccess();
}

}  // namespace kriglet
