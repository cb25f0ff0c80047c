// Matrices stored as the product kernel reads them, so that nothing is ever packed.
#pragma once

#include <cassert>

#include "core/types.hpp"

namespace kriglet {

inline constexpr Index kPanelRows = 4;

constexpr Index panelCount(Index rows) { return (rows + kPanelRows - 1) >> 2; }
constexpr Index padded(Index rows) { return panelCount(rows) * kPanelRows; }

// Rows in panels of four, each panel column by column. Both sizes are padded to multiples of four.
// A triangle keeps only its own 4 × 4 tiles, the diagonal ones whole.
class Panels {
 public:
  enum class Shape { full, lower, upper };

  Panels() = default;
  Panels(Index rows, Index columns, Shape shape = Shape::full) { resize(rows, columns, shape); }

  // Leaves the entries undefined, and allocates only to grow.
  void resize(Index rows, Index columns, Shape shape = Shape::full);
  void setZero() { storage_.head(size()).setZero(); }

  // Row i becomes column i of `matrix`, with zeros for padding; and the reverse.
  void assignTransposed(const Matrix& matrix);
  [[nodiscard]] Matrix transposed() const;

  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index columns() const { return columns_; }
  [[nodiscard]] Index panels() const { return panelCount(rows_); }
  [[nodiscard]] Index size() const { return start(panels()); }

  // The columns that a panel keeps.
  [[nodiscard]] Index firstColumn(Index panel) const { return shape_ == Shape::upper ? 4 * panel : 0; }
  [[nodiscard]] Index endColumn(Index panel) const { return shape_ == Shape::lower ? 4 * panel + 4 : padded(columns_); }

  // The four entries of a panel in one column, with the later columns behind them.
  [[nodiscard, gnu::always_inline]] double* at(Index panel, Index column = 0) {
    return storage_.data() + offset(panel, column);
  }
  [[nodiscard, gnu::always_inline]] const double* at(Index panel, Index column = 0) const {
    return storage_.data() + offset(panel, column);
  }

  double& operator()(Index row, Index column) { return at(row >> 2, column)[row & 3]; }
  double operator()(Index row, Index column) const { return at(row >> 2, column)[row & 3]; }

  // An entry of the symmetric matrix whose lower triangle this is.
  [[nodiscard]] double symmetric(Index i, Index j) const { return (*this)(std::max(i, j), std::min(i, j)); }

 private:
  [[nodiscard, gnu::always_inline]] Index start(Index panel) const {
    if (shape_ == Shape::lower) return 8 * panel * (panel + 1);
    return 4 * panel * padded(columns_) - (shape_ == Shape::upper ? 8 * panel * (panel - 1) : 0);
  }

  [[nodiscard, gnu::always_inline]] Index offset(Index panel, Index column) const {
    assert(panel <= panels() && column >= firstColumn(panel) && column <= endColumn(panel));
    return start(panel) + 4 * (column - firstColumn(panel));
  }

  Vector storage_;
  Index rows_ = 0;
  Index columns_ = 0;
  Shape shape_ = Shape::full;
};

}  // namespace kriglet
