#pragma once

// The textbook formulas on dense matrices, by Eigen's LU, to which the fast paths are held.
#include <Eigen/LU>
#include <numbers>

#include "inference/models.hpp"
#include "kernels/matrices.hpp"
#include "likelihoods/summary.hpp"

namespace kriglet::inference_tests {

inline Matrix product(const Matrix& a, const Matrix& b) { return a.lazyProduct(b); }
inline Matrix inverseOf(const Matrix& a) { return a.size() > 0 ? Matrix(a.inverse()) : a; }
inline double logDeterminantOf(const Matrix& a) {
  return a.size() > 0 ? a.partialPivLu().matrixLU().diagonal().array().abs().log().sum() : 0;
}

// A column at a time, and not in panels.
inline Matrix covarianceBetween(const Kernel& kernel, const Points& a, const Points& b) {
  Matrix covariance(a.rows(), b.rows());
  for (int j = 0; j < b.rows(); ++j) covariance.col(j) = covariancesOf(kernel, a, rowsOf(b, Indices(a.rows(), j)));
  return covariance;
}

// K + diag(noise) of a Gaussian problem.
inline Matrix covarianceOf(const Problem& problem) {
  const Data& data = *problem.data;
  Matrix covariance = covarianceBetween(*problem.kernelAt(valuesIn(problem)), data.points, data.points);
  covariance.diagonal() += valuesIn(problem)[problem.spec.noise] * data.noise;
  return covariance;
}

// No column, 1, or 1 and the coordinates: the mean's terms in the caller's units.
inline Matrix designOf(const Problem& problem, const Points& points) {
  Matrix design = Matrix::Ones(points.rows(), problem.data->trend.size());
  if (design.cols() > 1) design.rightCols(points.cols()) = points;
  return design;
}

// Of y ~ N(Xβ, C), with β profiled out or integrated out.
inline double plainLogLikelihood(const Matrix& covariance, const Matrix& design, const Vector& y, bool restricted) {
  const Matrix precision = inverseOf(covariance), solved = product(precision, design).transpose();
  const Matrix normal = product(solved, design);
  const Vector residual = y - product(design, product(inverseOf(normal), product(solved, y)));
  const Vector alpha = product(precision, residual);
  const auto freedom = double(y.size() - (restricted ? design.cols() : 0));
  return -(freedom * std::log(2 * std::numbers::pi) + logDeterminantOf(covariance) +
           (restricted ? logDeterminantOf(normal) : 0) + residual.dot(alpha)) /
         2;
}

struct Kriged {
  Vector mean;
  Matrix covariance;
};

// From some rows of a Gaussian problem, by the system [C X; Xᵀ 0] [weights; multipliers] = [k; x].
inline Kriged plainKriging(const Problem& problem, const Indices& rows, const Points& targets) {
  const Data& data = *problem.data;
  const KernelPtr kernel = problem.kernelAt(valuesIn(problem));
  const Points points = rowsOf(data.points, rows);
  const Index n = points.rows(), p = data.trend.size();
  Matrix system = Matrix::Zero(n + p, n + p), right(n + p, targets.rows());
  system.block(0, 0, n, n) = covarianceBetween(*kernel, points, points);
  for (Index i = 0; i < n; ++i) system(i, i) += valuesIn(problem)[problem.spec.noise] * data.noise[rows[i]];
  system.block(0, n, n, p) = designOf(problem, points);
  system.block(n, 0, p, n) = designOf(problem, points).transpose();
  right.topRows(n) = covarianceBetween(*kernel, points, targets);
  right.bottomRows(p) = designOf(problem, targets).transpose();
  const Matrix weights = Matrix(system.partialPivLu().solve(right)).transpose();
  return {product(weights.leftCols(n), entriesOf(data.y, rows).array() - data.offset).array() + data.offset,
          covarianceBetween(*kernel, targets, targets) - product(weights, right)};
}

inline void expectKriged(const Latent& latent, const Indices& places, const Kriged& expected) {
  EXPECT_TRUE(isClose(entriesOf(latent.mean, places), expected.mean, 1e-9));
  EXPECT_TRUE(isClose(entriesOf(latent.variance, places), expected.covariance.diagonal(), 1e-9));
}

}  // namespace kriglet::inference_tests
