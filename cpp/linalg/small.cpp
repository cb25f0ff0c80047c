#include "linalg/small.hpp"

namespace kriglet {

Matrix times(const Matrix& a, const Matrix& b) {
  Matrix product = Matrix::Zero(a.rows(), b.cols());
  for (Index j = 0; j < b.cols(); ++j) {
    for (Index k = 0; k < b.rows(); ++k) product.col(j) += a.col(k) * b(k, j);
  }
  return product;
}

Matrix crossProduct(const Matrix& a, const Matrix& b) { return a.transpose().lazyProduct(b); }

// Gram–Schmidt on the unit vectors, in the inner product that A defines.
std::optional<Matrix> inverseRoot(const Matrix& a) {
  Matrix root = Matrix::Identity(a.rows(), a.rows());
  for (Index j = 0; j < a.rows(); ++j) {
    double pivot = a(j, j);
    for (Index k = 0; k < j; ++k) {
      const double share = root.col(k).dot(a.col(j));
      root.col(j) -= share * root.col(k);
      pivot -= square(share);
    }
    if (!(pivot > 1e-14 * a(j, j) && pivot > 0)) return std::nullopt;
    root.col(j) /= std::sqrt(pivot);
  }
  return root;
}

Matrix sideBySide(const Matrix& a, const Matrix& b) {
  Matrix both(a.rows(), a.cols() + b.cols());
  both.leftCols(a.cols()) = a;
  if (b.cols() > 0) both.rightCols(b.cols()) = b;
  return both;
}

}  // namespace kriglet
