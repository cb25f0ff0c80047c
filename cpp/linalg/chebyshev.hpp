// Polynomial interpolation at Chebyshev's points of the first kind.
#pragma once

#include "core/types.hpp"

namespace kriglet {

Vector chebyshevNodes(Index count, double from, double to);

// Entry (i, j) is the weight of the value at node j in the interpolant at x[i].
Matrix interpolationWeights(const Vector& nodes, const Vector& x);

// Column j holds the coefficients of 1, x, x², ... in the polynomial that is 1 at node j and 0 at the others.
Matrix monomialCoefficients(const Vector& nodes);

}  // namespace kriglet
