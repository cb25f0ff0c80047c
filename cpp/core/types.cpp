#include "core/types.hpp"

#include <algorithm>
#include <numeric>

namespace kriglet {

Matrix rowsOf(const Matrix& matrix, const Indices& rows) {
  Matrix chosen(std::ssize(rows), matrix.cols());
  for (Index j = 0; j < chosen.cols(); ++j) gather(matrix.col(j).data(), rows, chosen.col(j).data());
  return chosen;
}

Vector entriesOf(const Vector& vector, const Indices& rows) {
  Vector chosen(std::ssize(rows));
  for (Index i = 0; i < chosen.size(); ++i) chosen[i] = rows[i] < 0 ? kNaN : vector[rows[i]];
  return chosen;
}

Indices ascending(const Vector& keys) {
  Indices order = sequence(keys.size());
  std::sort(order.begin(), order.end(),
            [&](int a, int b) { return keys[a] < keys[b] || (keys[a] == keys[b] && a < b); });
  return order;
}

Indices sequence(Index count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

}  // namespace kriglet
