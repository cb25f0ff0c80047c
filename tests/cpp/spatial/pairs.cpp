#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numbers>

#include "core/error.hpp"
#include "core/progress.hpp"
#include "spatial/layouts.hpp"
#include "variogram/empirical.hpp"

namespace kriglet {
namespace {

constexpr double kDegree = std::numbers::pi / 180;

struct PlainPair {
  int first, second;
  double distance, difference, east, north;
};

// Far from 0, so that sums of squares would cancel.
Vector valuesAt(const Points& points) { return uniformPoints(static_cast<int>(points.rows()), 1, 9).array() + 1e3; }

Points onEarth(const Points& lonLat) {
  return pointsFrom(static_cast<int>(lonLat.rows()), 3, [&](int i, int axis) {
    const double lon = lonLat(i, 0) * kDegree, lat = lonLat(i, 1) * kDegree;
    return 6371 * (axis == 2 ? std::sin(lat) : std::cos(lat) * (axis == 0 ? std::cos(lon) : std::sin(lon)));
  });
}

std::vector<PlainPair> plainPairs(const Points& points, const Vector& values, const PairFilter& filter) {
  std::vector<PlainPair> pairs;
  for (int i = 0; i < points.rows(); ++i) {
    for (int j = i + 1; j < points.rows(); ++j) {
      PlainPair pair{i, j, std::sqrt(plainSquaredDistance(points, i, points, j)), values[i] - values[j], 0, 0};
      if (pair.distance > filter.cutoff) continue;
      const auto along = [&](int axis) { return points(j, axis) - points(i, axis); };
      if (filter.onSphere) {
        const auto middle = [&](int axis) { return points(j, axis) + points(i, axis); };
        const double lon = std::atan2(middle(1), middle(0)),
                     lat = std::atan2(middle(2), std::hypot(middle(0), middle(1)));
        pair.east = along(1) * std::cos(lon) - along(0) * std::sin(lon);
        pair.north = along(2) * std::cos(lat) - (along(0) * std::cos(lon) + along(1) * std::sin(lon)) * std::sin(lat);
      } else if (points.cols() == 2) {
        pair.east = along(0);
        pair.north = along(1);
      }
      const double offset = std::remainder(std::atan2(pair.east, pair.north) / kDegree - filter.direction, 180);
      if (pair.distance == 0 || !(std::abs(offset) > filter.tolerance + 1e-12)) pairs.push_back(pair);
    }
  }
  return pairs;
}

void expectPlainVariogram(const Points& points, const PairFilter& filter, const Binning& binning) {
  const Vector values = valuesAt(points), &edges = binning.boundaries;
  struct Sums {
    double pairs = 0, distance = 0, squares = 0, roots = 0;
  };
  std::map<double, Sums> bins;
  for (const PlainPair& pair : plainPairs(points, values, filter)) {
    double bin = std::clamp<double>(std::ceil(pair.distance / (filter.cutoff / binning.bins)), 1, binning.bins);
    if (edges.size() > 0) {
      if (edges[0] > 0 && pair.distance <= edges[0]) continue;
      for (bin = 1; pair.distance > edges[static_cast<int>(bin)];) ++bin;
    }
    Sums& sums = bins[bin];
    sums = {sums.pairs + 1, sums.distance + pair.distance, sums.squares + square(pair.difference),
            sums.roots + std::sqrt(std::abs(pair.difference))};
  }
  const EmpiricalVariogram result = empiricalVariogram(points, values, filter, binning);
  ASSERT_EQ(result.pairs.size(), std::ssize(bins));
  for (int k = 0; const auto& [bin, sums] : bins) {
    const double n = sums.pairs;
    const double gamma = binning.robust ? std::pow(sums.roots / n, 4) / (0.914 + 0.988 / n) : sums.squares / (2 * n);
    EXPECT_EQ(result.pairs[k], n);
    EXPECT_NEAR(result.distance[k], sums.distance / n, 1e-12 * filter.cutoff);
    EXPECT_NEAR(result.gamma[k++], gamma, 1e-11);
  }
}

void expectPlainMap(const Points& points, const PairFilter& filter) {
  const Vector values = valuesAt(points);
  Vector pairs = Vector::Zero(49), squares = pairs;
  for (const PlainPair& pair : plainPairs(points, values, filter)) {
    const double width = 2 * filter.cutoff / 7;
    const long column = std::lround(pair.east / width), row = -std::lround(pair.north / width);
    for (const int sign : {1, -1}) {
      pairs[(3 + sign * row) * 7 + 3 + sign * column] += 1;
      squares[(3 + sign * row) * 7 + 3 + sign * column] += square(pair.difference);
      if (row == 0 && column == 0) break;
    }
  }
  const VariogramMap map = variogramMap(points, values, filter, 3);
  EXPECT_EQ(map.reach, filter.cutoff);
  ASSERT_EQ(map.pairs.size(), 49);
  for (int cell = 0; cell < 49; ++cell) {
    EXPECT_EQ(map.pairs[cell], pairs[cell]);
    if (pairs[cell] == 0) {
      EXPECT_TRUE(std::isnan(map.gamma[cell]));
    } else {
      EXPECT_NEAR(map.gamma[cell], squares[cell] / (2 * pairs[cell]), 1e-11);
    }
  }
}

template <class Call>
void expectRefusal(const Call& call, const char* code, const char* words) {
  try {
    call();
    ADD_FAILURE() << "No error about: " << words;
  } catch (const Error& error) {
    EXPECT_STREQ(error.code, code);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, words, error.what());
  }
}

TEST(EmpiricalVariogram, AgreesWithADoubleLoop) {
  for (const auto& [name, points] : hardLayouts(131)) {
    SCOPED_TRACE(name);
    for (const bool robust : {false, true}) {
      expectPlainVariogram(points, {0.5}, {5, {}, robust});
      expectPlainVariogram(points, {0.9}, {900, {}, robust});
      expectPlainVariogram(points, {1e6}, {15, {}, robust});
      expectPlainVariogram(points, {0.7}, {15, Vector{{0, 1e-6, 1e-4, 0.125, 0.3, 0.7}}, robust});
      expectPlainVariogram(points, {0.6}, {15, Vector{{0.125, 0.2, 0.6}}, robust});
      if (points.cols() != 2) continue;
      expectPlainVariogram(points, {0.5, 170, 30}, {8, {}, robust});
      expectPlainVariogram(points, {0.5, 90, 45}, {8, {}, robust});
      expectPlainVariogram(points, {0.5, 10, 90}, {8, {}, robust});
    }
  }
}

TEST(EmpiricalVariogram, DefaultsToAThirdOfTheDiagonal) {
  const Points points{{0, 0}, {0, 1.6666}, {3, 2.33334}, {3, 4}};
  const EmpiricalVariogram result = empiricalVariogram(points, Vector{{1, 4, 0, 9}}, {}, {});
  ASSERT_EQ(result.pairs.size(), 1);
  EXPECT_EQ(result.pairs[0], 1);
  EXPECT_EQ(result.gamma[0], 4.5);
}

TEST(EmpiricalVariogram, TakesBearingsAtTheMidpointOnTheSphere) {
  // Across 180° and around the pole.
  const Points points = onEarth((uniformPoints(120, 2) * Vector{{300, 40}}.asDiagonal()).array() + 50);
  for (const double direction : {kNaN, 0.0, 60.0}) expectPlainVariogram(points, {3000, direction, 22.5, true}, {});
  expectPlainMap(points, {3000, kNaN, 22.5, true});

  const auto pairsTowards = [](const Points& lonLat, double direction) {
    return empiricalVariogram(onEarth(lonLat), Vector{{0, 1}}, {2e4, direction, 1, true}, {}).pairs.sum();
  };
  EXPECT_EQ(pairsTowards(Points{{170, 70}, {-140, 70}}, 90), 1);
  EXPECT_EQ(pairsTowards(Points{{-1, -1}, {1, 1}}, 45), 1);
  EXPECT_EQ(pairsTowards(Points{{-1, -1}, {1, 1}}, 135), 0);
  EXPECT_EQ(pairsTowards(Points{{20, 80}, {200, 80}}, 0), 1);
  EXPECT_EQ(pairsTowards(Points{{20, 80}, {200, 80}}, 90), 0);
}

TEST(EmpiricalVariogram, CountsBillionsOfPairsAtOneSite) {
  Points points = Points::Zero(100001, 1);
  points(100000, 0) = 1;
  const Vector values = pointsFrom(100001, 1, [](int i, int) { return i % 2; });
  const EmpiricalVariogram result = empiricalVariogram(points, values, {1}, {});
  ASSERT_EQ(result.pairs.size(), 2);
  EXPECT_EQ(result.pairs[0], 4999950000);
  EXPECT_NEAR(result.gamma[0], 0.5 * 50000 * 50000 / 4999950000, 1e-12);
  EXPECT_NEAR(result.gamma[1], 0.25, 1e-12);
}

TEST(EmpiricalVariogram, ReportsProgress) {
  static std::vector<double> fractions;
  progressListener = [](const char* stage, double fraction) {
    EXPECT_STREQ(stage, "variogram");
    fractions.push_back(fraction);
  };
  const Points points = uniformPoints(3000, 1);
  EXPECT_EQ(empiricalVariogram(points, valuesAt(points), {1}, {}).pairs.sum(), 3000 * 2999 / 2);
  progressListener = nullptr;
  ASSERT_GT(fractions.size(), 1U);
  EXPECT_TRUE(std::ranges::is_sorted(fractions));
  EXPECT_EQ(fractions.back(), 1);
}

TEST(EmpiricalVariogram, NamesWhatIsWrong) {
  const auto of = [](const Points& points, PairFilter filter) {
    return [=] { empiricalVariogram(points, Vector::Zero(points.rows()), filter, {}); };
  };
  expectRefusal(of(Points(0, 2), {}), code::kInsufficientData, "two points");
  expectRefusal(of(Points::Ones(1, 2), {}), code::kInsufficientData, "two points");
  expectRefusal(of(Points::Ones(9, 2), {1}), code::kInsufficientData, "two sites");
  expectRefusal(of(uniformPoints(9, 3), {1, 45}), code::kInvalidOption, "two coordinates");
  expectRefusal(of(Points{{0, 0}, {1, 50}, {1, 50}, {3, 4}}, {4.9}), code::kInvalidOption, "between sites, 5.");
  expectRefusal(of(Points{{0, 0}, {3, 4}}, {}), code::kInvalidOption, "default cutoff");
}

TEST(VariogramCloud, AgreesWithADoubleLoop) {
  for (const auto& [name, points] : hardLayouts(90)) {
    const Vector values = valuesAt(points);
    const PairFilter filter{0.4, points.cols() == 2 ? 20 : kNaN};
    const VariogramCloud cloud = variogramCloud(points, values, filter);
    std::vector<std::tuple<int, int, double, double>> found, expected;
    for (int k = 0; k < cloud.gamma.size(); ++k) {
      found.emplace_back(cloud.first[k], cloud.second[k], cloud.distance[k], cloud.gamma[k]);
    }
    for (const PlainPair& pair : plainPairs(points, values, filter)) {
      expected.emplace_back(pair.first, pair.second, pair.distance, square(pair.difference) / 2);
    }
    std::sort(found.begin(), found.end());
    EXPECT_EQ(found, expected) << name;
  }
}

TEST(VariogramCloud, RefusesTooManyPairs) {
  const Points points = uniformPoints(6400, 1);
  expectRefusal([&] { variogramCloud(points, valuesAt(points), {1}); }, code::kLimitExceeded, "smaller cutoff");
}

TEST(VariogramMap, AgreesWithADoubleLoop) {
  for (const auto& [name, points] : hardLayouts(131)) {
    SCOPED_TRACE(name);
    if (points.cols() == 2) expectPlainMap(points, {0.47});
  }
}

TEST(VariogramMap, NamesWhatIsWrong) {
  expectRefusal([] { variogramMap(uniformPoints(9, 1), Vector::Zero(9), {}, 3); }, code::kInvalidInput,
                "two coordinates");
  expectRefusal([] { variogramMap(uniformPoints(9, 2), Vector::Zero(9), {}, 50000); }, code::kLimitExceeded,
                "fewer bins");
}

}  // namespace
}  // namespace kriglet
