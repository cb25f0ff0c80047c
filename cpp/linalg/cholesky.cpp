#include "linalg/cholesky.hpp"

#include "core/error.hpp"
#include "linalg/products.hpp"
#include "linalg/tile.hpp"

namespace kriglet {
namespace {

// A pivot below this share of its diagonal entry is mostly rounding.
constexpr double kLeastPivot = 1e-13;

}  // namespace

// One step of forward substitution: X_t = (B_t − Σ_{k<t} X_k L_tkᵀ) L_tt⁻ᵀ.
[[gnu::always_inline]] inline void Cholesky::solveTile(Panels& rows, Index panel, Index tile) const {
  const Index first = rows.firstColumn(panel), depth = 4 * tile - first;
  double* x = rows.at(panel, first);
  const double* l = lower_.at(tile, first);
  Tile solved = tileProduct(x, l, depth);
  x += 4 * depth, l += 4 * depth;
  for (int c = 0; c < 4; ++c) {
    Quad column = Quad::load(x + 4 * c) - solved[c];
    for (int k = 0; k < c; ++k) column = column - solved[k] * l[4 * k + c];
    solved[c] = column * reciprocals_[4 * tile + c];
    solved[c].store(x + 4 * c);
  }
}

bool Cholesky::factorDiagonalTile(Index panel) {
  double* tile = lower_.at(panel, 4 * panel);
  const Tile product = tileProduct(lower_.at(panel), lower_.at(panel), 4 * panel);
  std::array<double, 16> rest{};
  for (int c = 0; c < 4; ++c) (Quad::load(tile + 4 * c) - product[c]).store(&rest[4 * c]);
  // Eliminating with 1/pivot keeps the square roots off the chain of dependent operations.
  for (int c = 0; c < 4; ++c) {
    const double pivot = rest[5 * c] + jitter_ * tile[5 * c];
    if (!(pivot > kLeastPivot * tile[5 * c] && pivot > 0)) return false;
    const double inverse = 1 / pivot, reciprocal = std::sqrt(inverse);
    for (int k = c + 1; k < 4; ++k) {
      for (int r = k; r < 4; ++r) rest[4 * k + r] -= rest[4 * c + r] * (rest[4 * c + k] * inverse);
    }
    for (int r = 0; r < 4; ++r) tile[4 * c + r] = r < c ? 0 : (r == c ? pivot : rest[4 * c + r]) * reciprocal;
    reciprocals_[4 * panel + c] = reciprocal;
  }
  return true;
}

// A row of L is the same row of C, whitened by the rows above it. The padding is made an identity.
bool Cholesky::decompose() {
  const Index end = padded(size());
  reciprocals_.resize(end);
  for (Index i = size(); i < end; ++i) {
    for (Index j = 0; j < end; ++j) lower_(i, j) = i == j ? 1 : 0;
  }
  if (end > 0 && !factorDiagonalTile(0)) return false;
  for (Index group = 0; group < lower_.panels(); group += kPanelGroup) {
    const Index last = std::min(group + kPanelGroup, lower_.panels());
    for (Index tile = 0; tile < last; ++tile) {
      for (Index panel = std::max(group, tile + 1); panel < last; ++panel) {
        solveTile(lower_, panel, tile);
        // As early as can be, so that its divisions overlap the next panels' products.
        if (panel == tile + 1 && !factorDiagonalTile(panel)) return false;
      }
    }
  }
  return true;
}

void Cholesky::raiseJitter() {
  jitter_ = std::max(10 * jitter_, 1e-12);
  if (jitter_ > 2e-4) failToFactor();
}

void failToFactor() {
  fail(code::kNumericalFailure,
       "The covariance matrix cannot be factored. Check that a variance is above 0 and that no parameter is extreme.");
}

double Cholesky::logDeterminant() const {
  double sum = 0;
  for (Index i = 0; i < reciprocals_.size(); i += 2) sum -= 2 * std::log(reciprocals_[i] * reciprocals_[i + 1]);
  return sum;
}

void Cholesky::whiten(Panels& rows) const {
  for (Index group = 0; group < rows.panels(); group += kPanelGroup) {
    const Index last = std::min(group + kPanelGroup, rows.panels());
    for (Index tile = 0; tile < lower_.panels(); ++tile) {
      for (Index panel = group; panel < last && rows.firstColumn(panel) <= 4 * tile; ++panel) {
        solveTile(rows, panel, tile);
      }
    }
  }
}

void Cholesky::solveTransposed(Panels& rows) const {
  for (Index panel = 0; panel < rows.panels(); ++panel) {
    double* x = rows.at(panel);
    for (Index tile = lower_.panels() - 1; tile >= 0; --tile) {
      const double* l = lower_.at(tile);
      Tile solved{};
      for (int c = 3; c >= 0; --c) {
        const Index j = 4 * tile + c;
        Quad column = Quad::load(x + 4 * j);
        for (int k = 3; k > c; --k) column = column - solved[k] * l[4 * j + k];
        solved[c] = column * reciprocals_[j];
        solved[c].store(x + 4 * j);
      }
      for (Index j = 0; j < 16 * tile; j += 4) {
        const Quad known = (solved[0] * l[j] + solved[1] * l[j + 1]) + (solved[2] * l[j + 2] + solved[3] * l[j + 3]);
        (Quad::load(x + j) - known).store(x + j);
      }
    }
  }
}

Matrix Cholesky::solve(const Matrix& columns) const {
  Panels rows;
  rows.assignTransposed(columns);
  whiten(rows);
  solveTransposed(rows);
  return rows.transposed();
}

// U = L⁻ᵀ, so that C⁻¹ = U Uᵀ.
Panels Cholesky::inverseFactor() const {
  Panels upper(size(), size(), Panels::Shape::upper);
  upper.setZero();
  for (Index i = 0; i < size(); ++i) upper(i, i) = 1;
  whiten(upper);
  return upper;
}

Panels Cholesky::inverse() const {
  const Panels upper = inverseFactor();
  Panels inverse(size(), size(), Panels::Shape::lower);
  inverse.setZero();
  addProduct(inverse, 1, upper, upper);
  return inverse;
}

Vector Cholesky::inverseDiagonal() const { return rowNorms(inverseFactor()); }

}  // namespace kriglet
