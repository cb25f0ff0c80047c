#pragma once

#include "linalg/panels.hpp"

namespace kriglet {

// The columns of `from` are functions sampled on a grid, row by row, whose width is a multiple of four. Writes some of
// them on another grid into the first columns of `to`: by `across` (a row for each new column) and `down` (likewise
// for rows). The new grid's width is a multiple of four too.
void resample(const Panels& from, const Indices& columns, const Matrix& across, const Matrix& down, Panels& to);

}  // namespace kriglet
