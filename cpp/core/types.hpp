#pragma once

#include <Eigen/Core>
#include <limits>
#include <span>
#include <vector>

namespace kriglet {

using Index = Eigen::Index;
using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;
using Indices = std::vector<int>;

// A row a point, so that each coordinate is contiguous.
using Points = Matrix;

inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

template <class T>
constexpr T square(T value) {
  return value * value;
}

// to[stride · i] = from[rows[i]]
inline void gather(const double* from, std::span<const int> rows, double* to, Index stride = 1) {
  for (const int row : rows) *to = from[row], to += stride;
}

Matrix rowsOf(const Matrix& matrix, const Indices& rows);

// A row of −1 gives NaN.
Vector entriesOf(const Vector& vector, const Indices& rows);

// The places of the keys from the least to the greatest, equal ones in their own order. Each use of std::sort adds
// kilobytes to the module, so what is not in an inner loop sorts by this.
Indices ascending(const Vector& keys);

// 0, 1, ..., count − 1.
Indices sequence(Index count);

}  // namespace kriglet
