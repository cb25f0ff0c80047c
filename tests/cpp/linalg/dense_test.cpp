#include <Eigen/Cholesky>

#include "core/error.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/products.hpp"
#include "linalg/small.hpp"
#include "matrices.hpp"

namespace kriglet {
namespace {

// Each remainder of a panel of four rows, and both sides of a group of eight panels.
constexpr std::array<Index, 12> kAwkwardSizes = {1, 2, 3, 4, 5, 7, 8, 9, 31, 32, 33, 70};

Matrix eigenProduct(const Matrix& a, const Matrix& b) { return a.lazyProduct(b); }

Matrix positiveDefinite(Index size) {
  const Matrix root = uniformMatrix(size, 9, size).array() - 0.5;
  return eigenProduct(root, root.transpose()) + 0.1 * Matrix::Identity(size, size);
}

Panels panelsOf(const Matrix& matrix, Panels::Shape shape = Panels::Shape::full) {
  Panels panels(matrix.rows(), matrix.cols(), shape);
  panels.setZero();
  for (Index i = 0; i < matrix.rows(); ++i) {
    const Index end = std::min(panels.endColumn(i / 4), matrix.cols());
    for (Index j = panels.firstColumn(i / 4); j < end; ++j) panels(i, j) = matrix(i, j);
  }
  return panels;
}

void factorInto(Cholesky& factor, const Matrix& matrix) {
  factor.factor(matrix.rows(), [&](Panels& lower) { lower = panelsOf(matrix, Panels::Shape::lower); });
}

TEST(Cholesky, FactorsSolvesAndInvertsAsEigenDoes) {
  Cholesky factor;
  for (const Index size : kAwkwardSizes) {
    SCOPED_TRACE(size);
    const Matrix matrix = positiveDefinite(size);
    const Eigen::LLT<Matrix> plain(matrix);
    const Matrix lower = plain.matrixL(), inverse = plain.solve(Matrix(Matrix::Identity(size, size)));
    factorInto(factor, matrix);
    EXPECT_EQ(factor.jitter(), 0);
    EXPECT_TRUE(isClose(mirrored(factor.lower()).triangularView<Eigen::Lower>(), lower, 1e-13));
    EXPECT_NEAR(factor.logDeterminant(), 2 * lower.diagonal().array().log().sum(), 1e-11);
    EXPECT_TRUE(isClose(mirrored(factor.inverse()), inverse, 1e-12));
    EXPECT_TRUE(isClose(factor.inverseDiagonal(), inverse.diagonal(), 1e-12));

    for (const Index count : {1, 6, 35}) {
      const Matrix columns = uniformMatrix(size, count, 1);
      EXPECT_TRUE(isClose(factor.solve(columns), plain.solve(columns), 1e-12));
      Panels rows = panelsOf(columns.transpose());
      factor.whiten(rows);
      EXPECT_TRUE(isClose(rows.transposed(), plain.matrixL().solve(columns), 1e-12));
    }
  }
}

TEST(Cholesky, KeepsNothingOfALargerMatrix) {
  Cholesky used, fresh;
  factorInto(used, positiveDefinite(33));
  factorInto(used, positiveDefinite(6));
  factorInto(fresh, positiveDefinite(6));
  EXPECT_EQ(used.logDeterminant(), fresh.logDeterminant());
  EXPECT_TRUE(isClose(mirrored(used.inverse()), mirrored(fresh.inverse()), 0));
}

TEST(Cholesky, AddsTheLeastJitterInAnyUnits) {
  for (const double unit : {1e-100, 1.0, 1e100}) {
    // Its least eigenvalue is −5·10⁻⁹ of the diagonal.
    Matrix matrix = Matrix::Constant(2, 2, unit * (1 + 5e-9));
    matrix.diagonal().setConstant(unit);
    Cholesky factor;
    factorInto(factor, matrix);
    EXPECT_NEAR(factor.jitter(), 1e-8, 1e-20);
    factorInto(factor, unit * positiveDefinite(5));
    EXPECT_EQ(factor.jitter(), 0);
  }
}

TEST(Cholesky, RefusesWhatNoJitterMends) {
  for (const double entry : {100.0, kNaN}) {
    Matrix matrix = positiveDefinite(9);
    matrix(8, 2) = matrix(2, 8) = entry;
    Cholesky factor;
    EXPECT_THROW(factorInto(factor, matrix), Error);
  }
}

TEST(Products, OfRectanglesEqualEigens) {
  for (const Index rows : kAwkwardSizes) {
    for (const Index depth : {1, 4, 11}) {
      const Matrix a = uniformMatrix(rows, depth, 1), b = uniformMatrix(7, depth, 2);
      const Matrix expected = eigenProduct(a, b.transpose());
      EXPECT_TRUE(isClose(productOf(panelsOf(a), panelsOf(b)), expected, 1e-14)) << rows << " x " << depth;
      EXPECT_TRUE(isClose(times(a, b.transpose()), expected, 1e-14));
      EXPECT_TRUE(isClose(rowNorms(panelsOf(a)), a.rowwise().squaredNorm(), 1e-14));
    }
  }
}

TEST(Products, OfTrianglesEqualEigens) {
  using enum Panels::Shape;
  for (const Index size : kAwkwardSizes) {
    SCOPED_TRACE(size);
    const Matrix symmetric = positiveDefinite(size), x = uniformMatrix(size, 1, 3);
    EXPECT_TRUE(isClose(symmetricProduct(panelsOf(symmetric, lower), x), eigenProduct(symmetric, x), 1e-14));

    const Matrix triangle = symmetric.triangularView<Eigen::Lower>();
    for (const auto shape : {lower, upper}) {
      const Matrix a = shape == lower ? triangle : Matrix(triangle.transpose());
      Panels target = panelsOf(symmetric, lower);
      addProduct(target, -0.5, panelsOf(a, shape), panelsOf(a, shape));
      EXPECT_TRUE(isClose(mirrored(target), symmetric - 0.5 * eigenProduct(a, a.transpose()), 1e-14));
    }
  }
}

TEST(InverseRoot, IsEigensFactorInverted) {
  for (const Index size : {1, 2, 7}) {
    const Matrix matrix = positiveDefinite(size);
    const Matrix expected = matrix.llt().matrixL().solve(Matrix(Matrix::Identity(size, size)));
    EXPECT_TRUE(isClose(inverseRoot(matrix).value_or(Matrix()), expected.transpose(), 1e-13));
  }
  EXPECT_FALSE(inverseRoot(Matrix::Ones(3, 3)));
}

}  // namespace
}  // namespace kriglet
