// The product kernel, on which all the dense algebra runs.
#pragma once

#include <array>

#include "core/types.hpp"
#include "linalg/simd.hpp"

namespace kriglet {

// The four entries of a panel in one column.
struct Quad {
  simd::Lanes top, bottom;

  static Quad load(const double* from) { return {simd::load(from), simd::load(from + 2)}; }
  void store(double* to) const { simd::store(to, top), simd::store(to + 2, bottom); }
  [[nodiscard]] double sum() const { return simd::sum(top + bottom); }

  Quad operator*(double factor) const { return {top * factor, bottom * factor}; }
  Quad operator*(Quad other) const { return {top * other.top, bottom * other.bottom}; }
  Quad operator+(Quad other) const { return {top + other.top, bottom + other.bottom}; }
  Quad operator-(Quad other) const { return {top - other.top, bottom - other.bottom}; }
};

using Tile = std::array<Quad, 4>;

// A Bᵀ for two panels over `depth` columns, a multiple of four. Its eight sums stay in registers.
[[gnu::always_inline]] inline Tile tileProduct(const double* a, const double* b, Index depth) {
  Tile sums{};
#pragma GCC unroll 1
  for (const double* end = a + 4 * depth; a != end; a += 4, b += 4) {
    const Quad column = Quad::load(a);
    for (int c = 0; c < 4; ++c) sums[c] = sums[c] + column * b[c];
  }
  return sums;
}

// Row panels that are worked on together, so that the other factor is read from memory once for all of them.
inline constexpr Index kPanelGroup = 8;

}  // namespace kriglet
