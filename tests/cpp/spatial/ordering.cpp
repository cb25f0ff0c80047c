#include "spatial/ordering.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/progress.hpp"
#include "spatial/layouts.hpp"

namespace kriglet {
namespace {

Indices plainMaxMinOrder(const Points& points, int first) {
  Indices order{first};
  std::vector<double> gaps(points.rows(), kInfinity);
  while (std::ssize(order) < points.rows()) {
    for (int row = 0; row < points.rows(); ++row) {
      gaps[row] =
          row == order.back() ? -1 : std::min(gaps[row], plainSquaredDistance(points, row, points, order.back()));
    }
    order.push_back(static_cast<int>(std::max_element(gaps.begin(), gaps.end()) - gaps.begin()));
  }
  return order;
}

Indices plainEarlierNeighbors(const Points& points, const Indices& order, int width) {
  Indices neighbors;
  for (int i = 0; i < std::ssize(order); ++i) {
    std::vector<std::pair<double, int>> earlier(i);
    for (int j = 0; j < i; ++j) earlier[j] = {plainSquaredDistance(points, order[i], points, order[j]), j};
    std::sort(earlier.begin(), earlier.end());
    for (int j = 0; j < width; ++j) neighbors.push_back(j < i ? order[earlier[j].second] : -1);
  }
  return neighbors;
}

TEST(NeighborSets, AgreeWithTheDefinition) {
  for (const auto& [name, points] : hardLayouts(201)) {
    for (const int width : {1, 12, 200}) {
      const NeighborSets sets = findNeighborSets(points, width);
      ASSERT_EQ(sets.order, plainMaxMinOrder(points, sets.order[0])) << name;
      ASSERT_EQ(sets.neighbors, plainEarlierNeighbors(points, sets.order, width)) << name << ", width " << width;
    }
  }
}

TEST(NeighborSets, StartAtTheCentreAndBreakTiesByRow) {
  const NeighborSets sets = findNeighborSets(pointsFrom(5, 1, [](int i, int) { return i; }), 2);
  EXPECT_EQ(sets.order, (Indices{2, 0, 4, 1, 3}));
  EXPECT_EQ(sets.neighbors, (Indices{-1, -1, 2, -1, 2, 0, 2, 0, 2, 4}));
}

TEST(NeighborSets, HandleTheSmallestInputs) {
  EXPECT_TRUE(findNeighborSets(Points(0, 2), 3).order.empty());
  EXPECT_EQ(findNeighborSets(Points::Zero(1, 2), 2).neighbors, (Indices{-1, -1}));
  EXPECT_EQ(findNeighborSets(Points::Zero(2, 2), 1).neighbors, (Indices{-1, 0}));
  EXPECT_TRUE(findNeighborSets(uniformPoints(9, 2), 0).neighbors.empty());
}

TEST(NeighborSets, OrderCopiesOfOneSiteByRowAndReportProgress) {
  static std::vector<double> fractions;
  progressListener = [](const char* stage, double fraction) {
    EXPECT_STREQ(stage, "neighbors");
    fractions.push_back(fraction);
  };
  const NeighborSets sets = findNeighborSets(Points::Ones(10000, 2), 2);
  progressListener = nullptr;
  EXPECT_EQ(sets.order, sequence(10000));
  EXPECT_EQ(Indices(sets.neighbors.end() - 2, sets.neighbors.end()), (Indices{0, 1}));
  ASSERT_GT(fractions.size(), 2U);
  EXPECT_TRUE(std::ranges::is_sorted(fractions));
  EXPECT_EQ(fractions.back(), 1);
}

TEST(NeighborSets, RefuseAResultTooLargeForMemory) {
  EXPECT_THROW(findNeighborSets(Points::Zero(100000, 1), 99999), Error);
}

}  // namespace
}  // namespace kriglet
