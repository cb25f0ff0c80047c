#include "linalg/sort.hpp"

#include <algorithm>
#include <array>

namespace kriglet {

void sortDistinct(Indices& values) {
  constexpr int kMostCounted = 128;
  const int count = int(values.size());
  if (count > kMostCounted) return void(std::ranges::sort(values));
  using Four = int __attribute__((vector_size(16)));
  std::array<int, kMostCounted> sorted;
  for (int first = 0; first < count; first += 4) {
    const auto at = [&](int k) { return values[std::min(first + k, count - 1)]; };
    const Four own = {at(0), at(1), at(2), at(3)};
    Four ranks{};
#pragma GCC unroll 4
    for (const int other : values) ranks -= own > other;
    for (int k = 0; k < 4; ++k) sorted[ranks[k]] = own[k];
  }
  std::copy_n(sorted.begin(), count, values.begin());
}

}  // namespace kriglet
