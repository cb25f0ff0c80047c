#include "spatial/bisection.hpp"

#include <algorithm>

namespace kriglet {

Index bisect(const Points& points, std::span<int> rows) {
  Index widest = 0;
  double greatest = -1;
  for (Index d = 0; d < points.cols(); ++d) {
    double low = kInfinity, high = -kInfinity;
    for (const int row : rows) low = std::min(low, points(row, d)), high = std::max(high, points(row, d));
    // A near tie goes to the earlier dimension, so that rounding does not decide it.
    if (high - low > greatest * (1 + 1e-6)) greatest = high - low, widest = d;
  }
  const double* x = points.col(widest).data();
  std::nth_element(rows.begin(), rows.begin() + std::ssize(rows) / 2, rows.end(),
                   [x](int a, int b) { return x[a] < x[b] || (x[a] == x[b] && a < b); });
  return widest;
}

}  // namespace kriglet
