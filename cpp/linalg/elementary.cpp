#include "linalg/elementary.hpp"

#include <array>
#include <bit>
#include <numbers>

#include "linalg/simd.hpp"

namespace kriglet {
namespace {

using simd::Bits;
using simd::Lanes;
using Words = std::uint32_t __attribute__((vector_size(16)));
using Unsigned = std::uint64_t __attribute__((vector_size(16)));

constexpr int kExpTableBits = 8;
constexpr int kExpTableSize = 1 << kExpTableBits;

// 2^(j/256), less the bits of j that shifting the whole index into the exponent adds.
const std::array<std::int64_t, kExpTableSize> kExpTable = [] {
  std::array<std::int64_t, kExpTableSize> table{};
  for (std::int64_t j = 0; j < kExpTableSize; ++j) {
    table[j] = std::bit_cast<std::int64_t>(std::exp2(double(j) / kExpTableSize)) - (j << (52 - kExpTableBits));
  }
  return table;
}();

// V8 builds a literal vector anew at each use. One that is read from memory stays in a register.
Lanes constant(double value) {
  const volatile double stored = value;
  return simd::splat(stored);
}

// With t = 256 x / log 2 = k + u: exp(x) = 2^(k/256) · exp(u log 2 / 256), from a table and a quartic.
template <class Argument>
void exponentials(double factor, Argument argumentAt, double* out, Index count) {
  constexpr double kStep = std::numbers::ln2 / kExpTableSize;
  const Lanes scale = constant(factor / kStep), floor = constant(-300 / kStep), rounder = constant(0x1.8p52);
  const Lanes c1 = constant(kStep), c2 = constant(square(kStep) / 2), c3 = constant(square(kStep) * kStep / 6),
              c4 = constant(square(square(kStep)) / 24);
  // Reading one step ahead hides the wait for the argument.
  Lanes next = count > 0 ? argumentAt(0) : Lanes{};
  for (Index i = 0; i < count; i += 2) {
    const Lanes t = simd::max(next * scale, floor);
    if (i + 2 < count) next = argumentAt(i + 2);
    const Lanes rounded = t + rounder;
    const Lanes u = t - (rounded - rounder);
    const Bits entry = {kExpTable[((Words)rounded)[0] % kExpTableSize], kExpTable[((Words)rounded)[2] % kExpTableSize]};
    const Lanes power = (Lanes)((Unsigned)entry + ((Unsigned)rounded << (52 - kExpTableBits)));
    simd::store(out + i, power + power * u * ((c1 + c2 * u) + (u * u) * (c3 + c4 * u)));
  }
}

}  // namespace

void scaledExp(double factor, const double* x, double* out, Index count) {
  exponentials(factor, [x](Index i) { return simd::load(x + i); }, out, count);
}

void scaledExpOfRoot(double factor, const double* x, double* roots, double* out, Index count) {
  const auto rootAt = [x, roots](Index i) {
    const Lanes root = simd::sqrt(simd::load(x + i));
    simd::store(roots + i, root);
    return root;
  };
  exponentials(factor, rootAt, out, count);
}

// With x = 2^k m and m in [√½, √2): log x = k log 2 + 2 artanh s, where s = (m − 1)/(m + 1).
void logOf(const double* x, double* out, Index count) {
  const Lanes tiny = constant(1e-300), one = constant(1), ln2 = constant(std::numbers::ln2);
  const Lanes rootHalf = constant(std::numbers::sqrt2 / 2), rounder = constant(0x1.8p52);
  std::array<Lanes, 10> series{};
  for (int j = 0; j < 10; ++j) series[j] = constant(2.0 / (2 * j + 1));
  for (Index i = 0; i < count; i += 2) {
    const Bits bits = (Bits)simd::max(simd::load(x + i), tiny);
    const Bits k = (bits - (Bits)rootHalf) >> 52;
    const Lanes m = (Lanes)(bits - (k << 52));
    const Lanes s = (m - one) / (m + one), s2 = s * s, s4 = s2 * s2;
    Lanes even = series[8], odd = series[9];
    for (int j = 6; j >= 0; j -= 2) even = even * s4 + series[j], odd = odd * s4 + series[j + 1];
    simd::store(out + i, ((Lanes)(k + (Bits)rounder) - rounder) * ln2 + s * (even + odd * s2));
  }
}

// With t = k + u and |u| ≤ ½: sin πt = (−1)^k sin πu, from its Taylor series.
void sineOf(double factor, double phase, const double* x, double* out, Index count) {
  const Lanes scale = constant(factor), shift = constant(phase), rounder = constant(0x1.8p52), reach = constant(1e15);
  std::array<Lanes, 11> series{};
  double term = std::numbers::pi;
  for (int j = 0; j < 11; ++j) {
    series[j] = constant(term);
    term *= -square(std::numbers::pi) / ((2 * j + 2) * (2 * j + 3));
  }
  for (Index i = 0; i < count; i += 2) {
    const Lanes t = simd::max(simd::min(simd::load(x + i) * scale + shift, reach), -reach);
    const Lanes rounded = t + rounder;
    const Lanes u = t - (rounded - rounder), u2 = u * u;
    Lanes sum = series[10];
    for (int j = 9; j >= 0; --j) sum = sum * u2 + series[j];
    simd::store(out + i, (Lanes)((Unsigned)(u * sum) ^ ((Unsigned)rounded << 63)));
  }
}

}  // namespace kriglet
