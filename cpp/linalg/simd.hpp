// Two doubles in one register, by the compiler's vector extensions, so that the same code runs under the sanitizers.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace kriglet::simd {

using Lanes = double __attribute__((vector_size(16)));
using Bits = std::int64_t __attribute__((vector_size(16)));

inline Lanes splat(double value) { return Lanes{value, value}; }

inline Lanes load(const double* from) {
  Lanes value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

inline void store(double* to, Lanes value) { std::memcpy(to, &value, sizeof value); }

inline double sum(Lanes value) { return value[0] + value[1]; }

#ifdef __wasm_simd128__
inline Lanes sqrt(Lanes x) { return (Lanes)wasm_f64x2_sqrt((v128_t)x); }
inline Lanes min(Lanes a, Lanes b) { return (Lanes)wasm_f64x2_pmin((v128_t)a, (v128_t)b); }
inline Lanes max(Lanes a, Lanes b) { return (Lanes)wasm_f64x2_pmax((v128_t)a, (v128_t)b); }
#else
inline Lanes sqrt(Lanes x) { return Lanes{std::sqrt(x[0]), std::sqrt(x[1])}; }
inline Lanes min(Lanes a, Lanes b) { return b < a ? b : a; }
inline Lanes max(Lanes a, Lanes b) { return a < b ? b : a; }
#endif

}  // namespace kriglet::simd
