#include "linalg/products.hpp"

#include "linalg/tile.hpp"

namespace kriglet {

void addProduct(Panels& target, double factor, const Panels& a, const Panels& b) {
  for (Index group = 0; group < a.panels(); group += kPanelGroup) {
    const Index end = std::min(group + kPanelGroup, a.panels());
    for (Index j = 0; 4 * j < target.endColumn(end - 1); ++j) {
      for (Index i = group; i < end; ++i) {
        if (4 * j >= target.endColumn(i)) continue;
        const Index first = std::max(a.firstColumn(i), b.firstColumn(j));
        const Index depth = std::min(a.endColumn(i), b.endColumn(j)) - first;
        const Tile product = tileProduct(a.at(i, first), b.at(j, first), depth);
        double* tile = target.at(i, 4 * j);
        for (int c = 0; c < 4; ++c) (Quad::load(tile + 4 * c) + product[c] * factor).store(tile + 4 * c);
      }
    }
  }
}

void setProduct(Panels& target, const Panels& a, const Panels& b) {
  target.resize(a.rows(), b.rows());
  target.setZero();
  addProduct(target, 1, a, b);
}

Matrix productOf(const Panels& a, const Panels& b) {
  Panels product;
  setProduct(product, b, a);
  return product.transposed();
}

void addRowDots(double* sums, double factor, const double* a, const double* b, Index columns) {
  Quad sum{};
  for (Index j = 0; j < 4 * columns; j += 4) sum = sum + Quad::load(a + j) * Quad::load(b + j);
  (Quad::load(sums) + sum * factor).store(sums);
}

Vector rowNorms(const Panels& rows) {
  Vector norms = Vector::Zero(padded(rows.rows()));
  for (Index p = 0; p < rows.panels(); ++p) {
    const double* panel = rows.at(p, rows.firstColumn(p));
    addRowDots(&norms[4 * p], 1, panel, panel, rows.endColumn(p) - rows.firstColumn(p));
  }
  return norms.head(rows.rows());
}

void orthonormaliseRows(Panels& rows, Matrix& steps) {
  const Index end = 4 * padded(rows.columns());
  const auto rowOf = [&](Index i) { return rows.at(i / 4) + i % 4; };
  const auto dotOf = [&](const double* a, const double* b) {
    double sum = 0;
    for (Index k = 0; k < end; k += 16)
      sum += (a[k] * b[k] + a[k + 4] * b[k + 4]) + (a[k + 8] * b[k + 8] + a[k + 12] * b[k + 12]);
    return sum;
  };
  for (Index t = 0; t < steps.rows(); ++t) {
    double* own = rowOf(t);
    const double length = std::sqrt(dotOf(own, own));
    steps(t, t) = length > 1e-10 * steps.col(t).head(t).norm() ? length : 0;
    const double scale = steps(t, t) > 0 ? 1 / length : 0;
    for (Index k = 0; k < end; k += 4) own[k] *= scale;
    for (Index j = t + 1; j < rows.rows(); ++j) {
      double* other = rowOf(j);
      const double share = steps(t, j) = dotOf(own, other);
      for (Index k = 0; k < end; k += 4) other[k] -= share * own[k];
    }
  }
}

void addSymmetricProduct(const double* panel, Index index, const double* x, double* y) {
  const Index diagonal = 4 * index;
  const Quad own = Quad::load(x + diagonal);
  Quad sum{};
  for (Index j = 0; j < diagonal + 4; j += 2) {
    const Quad left = Quad::load(panel + 4 * j), right = Quad::load(panel + 4 * j + 4);
    sum = sum + (left * x[j] + right * x[j + 1]);
    if (j >= diagonal) continue;
    const simd::Lanes a = left.top * own.top + left.bottom * own.bottom;
    const simd::Lanes b = right.top * own.top + right.bottom * own.bottom;
    simd::store(y + j, simd::load(y + j) + (simd::Lanes{a[0], b[0]} + simd::Lanes{a[1], b[1]}));
  }
  (Quad::load(y + diagonal) + sum).store(y + diagonal);
}

Vector symmetricProduct(const Panels& lower, const Vector& x) {
  Vector in = Vector::Zero(padded(x.size())), out = in;
  in.head(x.size()) = x;
  for (Index p = 0; p < lower.panels(); ++p) addSymmetricProduct(lower.at(p), p, in.data(), out.data());
  return out.head(x.size());
}

double dot(const double* a, const double* b, Index count) {
  Quad sum{};
  for (Index i = 0; i < count; i += 4) sum = sum + Quad::load(a + i) * Quad::load(b + i);
  return sum.sum();
}

void addScaled(double* y, double factor, const double* x, Index count) {
  for (Index i = 0; i < count; i += 4) (Quad::load(y + i) + Quad::load(x + i) * factor).store(y + i);
}

}  // namespace kriglet
