// Algebra on small or thin matrices, compiled once. Eigen's blocked routines would be slower here, and much larger.
#pragma once

#include <optional>

#include "core/types.hpp"

namespace kriglet {

Matrix times(const Matrix& a, const Matrix& b);

// AᵀB.
Matrix crossProduct(const Matrix& a, const Matrix& b);

// The upper triangular R with R Rᵀ = A⁻¹; nothing if A is not positive definite.
std::optional<Matrix> inverseRoot(const Matrix& a);

// [a, b].
Matrix sideBySide(const Matrix& a, const Matrix& b);

}  // namespace kriglet
