#include "linalg/resample.hpp"

#include "linalg/tile.hpp"

namespace kriglet {

void resample(const Panels& from, const Indices& columns, const Matrix& across, const Matrix& down, Panels& to) {
  const Index oldPanels = across.cols() / 4, newPanels = across.rows() / 4, oldRows = down.cols();
  Panels acrossRows, downRows;
  acrossRows.assignTransposed(across.transpose());
  downRows.assignTransposed(down.transpose());
  const Index depth = padded(oldRows);
  Panels source(oldRows, across.cols()), widened(across.rows(), oldRows);
  source.setZero();
  for (Index c = 0; c < std::ssize(columns); ++c) {
    for (Index row = 0; row < oldRows; ++row) {
      for (Index p = 0; p < oldPanels; ++p) {
        const double* four = from.at(row * oldPanels + p, columns[c]);
        double* into = &source(row, 4 * p);
        for (int k = 0; k < 4; ++k) into[4 * k] = four[k];
      }
    }
    for (Index p = 0; p < newPanels; ++p) {
      for (Index q = 0; q < source.panels(); ++q) {
        const Tile tile = tileProduct(acrossRows.at(p), source.at(q), across.cols());
        for (int k = 0; k < 4; ++k) tile[k].store(widened.at(p, 4 * q + k));
      }
      for (Index q = 0; q < downRows.panels(); ++q) {
        const Tile tile = tileProduct(widened.at(p), downRows.at(q), depth);
        for (int k = 0; k < 4; ++k) {
          if (4 * q + k < down.rows()) tile[k].store(to.at((4 * q + k) * newPanels + p, c));
        }
      }
    }
  }
}

}  // namespace kriglet
