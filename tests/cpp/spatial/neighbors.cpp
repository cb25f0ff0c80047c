#include "spatial/neighbors.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "spatial/layouts.hpp"

namespace kriglet {
namespace {

Indices searchAt(NeighborSearch& search, const Vector& target, int count, double maxDistance = kInfinity) {
  Indices found{-1};
  search.find(target.data(), count, maxDistance, found);
  std::ranges::sort(found);
  return found;
}

Indices plainNearest(const Points& points, const Points& targets, int target, int count, double maxDistance) {
  std::vector<std::pair<double, int>> within;
  for (int row = 0; row < points.rows(); ++row) {
    const double squared = plainSquaredDistance(points, row, targets, target);
    if (std::sqrt(squared) <= maxDistance) within.emplace_back(squared, row);
  }
  std::sort(within.begin(), within.end());
  Indices rows;
  for (int i = 0; i < count && i < std::ssize(within); ++i) rows.push_back(within[i].second);
  std::ranges::sort(rows);
  return rows;
}

TEST(NeighborSearch, AgreesWithSortingAllDistances) {
  for (const auto& [name, points] : hardLayouts(200)) {
    // Small steps, targets on the data, scattered ones and far ones, in turn.
    Random random(3);
    const Points targets = pointsFrom(32, static_cast<int>(points.cols()), [&, &points = points](int i, int axis) {
      if (i < 12) return points(100, axis) + (axis == 0 ? i / 128.0 : 0);
      return i < 20 ? points(7 * i, axis) : points(0, axis) + random.normal() * (i < 29 ? 0.3 : 100);
    });
    NeighborSearch search(points);
    for (const auto& [count, reach] : {std::pair{1, kInfinity}, {32, kInfinity}, {10, 0.125}, {5, 0.0}, {999, 0.5}}) {
      for (int i = 0; i < targets.rows(); ++i) {
        ASSERT_EQ(searchAt(search, targets.row(i), count, reach), plainNearest(points, targets, i, count, reach))
            << name << ", " << count << " nearest to target " << i;
      }
    }
  }
}

TEST(NeighborSearch, IncludesAPointAtExactlyTheGreatestDistance) {
  const Points points = uniformPoints(50, 2), origin = Points::Zero(1, 2);
  NeighborSearch search(points);
  for (int row = 0; row < points.rows(); ++row) {
    const double distance = std::sqrt(plainSquaredDistance(points, row, origin, 0));
    EXPECT_EQ(std::ranges::count(searchAt(search, origin.row(0), 50, distance), row), 1);
    EXPECT_EQ(std::ranges::count(searchAt(search, origin.row(0), 50, std::nextafter(distance, 0)), row), 0);
  }
}

TEST(NeighborSearch, TakesTheEarliestCopiesOfASite) {
  const Points points = Points::Ones(20000, 2);
  NeighborSearch search(points);
  EXPECT_EQ(searchAt(search, Vector::Ones(2), 8), sequence(8));
  EXPECT_EQ(searchAt(search, Vector::Zero(2), 40), sequence(40));
}

TEST(NeighborSearch, FindsNothingAmongNoPointsOrWhenAskedForNone) {
  const Points none(0, 2), some = uniformPoints(5, 2);
  NeighborSearch empty(none), search(some);
  EXPECT_TRUE(searchAt(empty, Vector::Zero(2), 3).empty());
  EXPECT_TRUE(searchAt(search, Vector::Zero(2), 0).empty());
}

TEST(NeighborSearch, RecoversFromATargetThatIsNotFinite) {
  const Points points = uniformPoints(100, 2);
  NeighborSearch search(points);
  EXPECT_TRUE(searchAt(search, Vector::Constant(2, kNaN), 3).empty());
  EXPECT_EQ(searchAt(search, Vector::Constant(2, kInfinity), 3), sequence(3));
  EXPECT_EQ(searchAt(search, points.row(9), 3), plainNearest(points, points, 9, 3, kInfinity));
}

}  // namespace
}  // namespace kriglet
