// Point sets that trouble spatial indices, and plain geometry to check the indices by.
#pragma once

#include <cmath>
#include <string>

#include "core/random.hpp"

namespace kriglet {

struct Layout {
  std::string name;
  Points points;
};

template <class Coordinate>
Points pointsFrom(int count, int axes, Coordinate coordinate) {
  Points points(count, axes);
  for (int i = 0; i < count; ++i) {
    for (int axis = 0; axis < axes; ++axis) points(i, axis) = coordinate(i, axis);
  }
  return points;
}

inline Points uniformPoints(int count, int axes, int seed = 1) {
  Random random(seed);
  return pointsFrom(count, axes, [&](int, int) { return random.uniform(); });
}

// Each is about 1 across.
inline std::vector<Layout> hardLayouts(int count) {
  Random random(2);
  const auto inPlane = [&](auto coordinate) { return pointsFrom(count, 2, coordinate); };
  return {
      {"1-D", uniformPoints(count, 1)},
      {"2-D", uniformPoints(count, 2)},
      {"3-D", uniformPoints(count, 3)},
      {"7-D", uniformPoints(count, 7) / 2},
      {"binary grid", inPlane([](int i, int axis) { return (axis == 0 ? i / 16 : i % 16) / 16.0; })},
      {"decimal grid", inPlane([](int i, int axis) { return (axis == 0 ? i / 12 : i % 12) * 0.1; })},
      {"line", inPlane([&](int i, int axis) { return axis == 0 ? 0.5 : 1.0 * i / count; })},
      {"clusters", inPlane([&](int i, int) { return i % 4 / 4.0 + random.normal() * std::pow(0.01, 1 + i % 3); })},
      {"copies", inPlane([&](int, int) { return std::floor(5 * random.uniform()) / 5; })},
      {"one crowded site", inPlane([&](int i, int) { return i % 3 == 0 ? random.uniform() : 0.5; })},
      {"far from the origin", inPlane([&](int, int) { return 5.6e6 + random.uniform(); })},
  };
}

inline double plainSquaredDistance(const Points& a, int i, const Points& b, int j) {
  double total = 0;
  for (Index k = 0; k < a.cols(); ++k) total += square(a.data()[i + k * a.rows()] - b.data()[j + k * b.rows()]);
  return total;
}

}  // namespace kriglet
