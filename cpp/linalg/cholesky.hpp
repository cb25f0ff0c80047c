#pragma once

#include "linalg/panels.hpp"

namespace kriglet {

[[noreturn]] void failToFactor();

// C = L Lᵀ. One object can factor many matrices in turn without allocating.
class Cholesky {
 public:
  // `fill` writes C's lower triangle into the panels that it is given. If C is singular to rounding, its diagonal is
  // raised by the least share, in powers of ten from `leastJitter`, that lets it factor.
  template <class Fill>
  void factor(Index size, Fill fill, double leastJitter = 0) {
    lower_.resize(size, size, Panels::Shape::lower);
    for (jitter_ = leastJitter;; raiseJitter()) {
      fill(lower_);
      if (decompose()) return;
    }
  }

  [[nodiscard]] Index size() const { return lower_.rows(); }
  [[nodiscard]] const Panels& lower() const { return lower_; }
  [[nodiscard]] double jitter() const { return jitter_; }
  [[nodiscard]] double logDeterminant() const;

  // Each row x becomes L⁻¹ x, or L⁻ᵀ x.
  void whiten(Panels& rows) const;
  void solveTransposed(Panels& rows) const;

  // C⁻¹ times each column.
  [[nodiscard]] Matrix solve(const Matrix& columns) const;

  // The lower triangle of C⁻¹, and its diagonal alone at half the cost.
  [[nodiscard]] Panels inverse() const;
  [[nodiscard]] Vector inverseDiagonal() const;

 private:
  bool decompose();
  bool factorDiagonalTile(Index panel);
  void solveTile(Panels& rows, Index panel, Index tile) const;
  void raiseJitter();
  [[nodiscard]] Panels inverseFactor() const;

  Panels lower_;
  Vector reciprocals_;  // of L's diagonal
  double jitter_ = 0;
};

}  // namespace kriglet
