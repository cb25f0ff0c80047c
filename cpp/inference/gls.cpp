#include "inference/gls.hpp"

#include "core/error.hpp"
#include "linalg/small.hpp"

namespace kriglet {

Gls::Gls(const Matrix& gram, Index terms, double ridge) {
  Matrix normal = gram.block(1, 1, terms, terms);
  normal.diagonal().array() += ridge;
  auto found = inverseRoot(normal);
  if (!found) {
    fail(code::kNumericalFailure,
         "The mean's coefficients cannot be estimated with this covariance. Use a simpler mean, or more noise.");
  }
  root = std::move(*found);
  const Matrix projected = crossProduct(root, gram.block(1, 0, terms, 1));
  coefficients = times(root, projected);
  quadratic = std::max(gram(0, 0) - projected.squaredNorm(), 0.0);
  for (Index t = 0; t < terms; ++t) logDeterminant -= 2 * std::log(root(t, t));
}

Vector Gls::residualWeights(Index columns) const {
  Vector weights = Vector::Unit(columns, 0);
  weights.segment(1, coefficients.size()) = -coefficients;
  return weights;
}

}  // namespace kriglet
