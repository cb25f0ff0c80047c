// Elementary functions of whole arrays, as accurate as rounding their argument allows.
// `count` is even; `out` may be `x`.
#pragma once

#include "core/types.hpp"

namespace kriglet {

// exp(factor · x), for factor · x up to 709. Results below e⁻³⁰⁰ are raised to it, which keeps products of them clear
// of the slow subnormal range.
void scaledExp(double factor, const double* x, double* out, Index count);

// √x, and exp(factor · √x). In one loop the roots are nearly free, as another unit of the processor takes them.
void scaledExpOfRoot(double factor, const double* x, double* roots, double* out, Index count);

// log(x) for x ≥ 0, with log(0) taken as log(10⁻³⁰⁰).
void logOf(const double* x, double* out, Index count);

// sin(π (factor · x + phase)).
void sineOf(double factor, double phase, const double* x, double* out, Index count);

}  // namespace kriglet
