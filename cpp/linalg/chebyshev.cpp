#include "linalg/chebyshev.hpp"

#include <numbers>

namespace kriglet {

Vector chebyshevNodes(Index count, double from, double to) {
  Vector nodes(count);
  for (Index j = 0; j < count; ++j) {
    nodes[j] = from + (to - from) * square(std::sin(std::numbers::pi * (double(j) + 0.5) / double(2 * count)));
  }
  return nodes;
}

// Lagrange's products, from the left and the right.
Matrix interpolationWeights(const Vector& nodes, const Vector& x) {
  const Index count = nodes.size();
  const double unit = 1 / (nodes[count - 1] - nodes[0]);
  Matrix weights(x.size(), count);
  Vector product = Vector::Ones(x.size());
  for (Index j = 0; j < count; ++j) {
    double denominator = 1;
    for (Index k = 0; k < count; ++k) denominator *= k == j ? 1 : (nodes[j] - nodes[k]) * unit;
    weights.col(j) = product * (1 / denominator);
    product.array() *= (x.array() - nodes[j]) * unit;
  }
  product.setOnes();
  for (Index j = count - 1; j >= 0; --j) {
    weights.col(j).array() *= product.array();
    product.array() *= (x.array() - nodes[j]) * unit;
  }
  return weights;
}

Matrix monomialCoefficients(const Vector& nodes) {
  const Index count = nodes.size();
  Matrix coefficients = Matrix::Zero(count, count);
  for (Index j = 0; j < count; ++j) {
    coefficients(0, j) = 1;
    for (Index k = 0; k < count; ++k) {
      for (Index p = count - 1; p >= 0 && k != j; --p) {
        const double lower = p > 0 ? coefficients(p - 1, j) : 0;
        coefficients(p, j) = (lower - nodes[k] * coefficients(p, j)) / (nodes[j] - nodes[k]);
      }
    }
  }
  return coefficients;
}

}  // namespace kriglet
