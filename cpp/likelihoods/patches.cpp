#include "likelihoods/patches.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "linalg/simd.hpp"

namespace kriglet {
namespace {

constexpr int kPatchSide = 10;
constexpr int kLeastPatchSide = 5;
constexpr int kDeepestPatch = 30;

using PatchRow = std::array<double, kPatchSide>;
using PatchTable = std::array<PatchRow, kPatchSide>;

struct PatchAxis {
  double centre, radius;

  PatchAxis(std::span<const LatentTarget> targets, double LatentTarget::* coordinate) {
    double low = kInfinity, high = -kInfinity;
    for (const LatentTarget& target : targets) {
      low = std::min(low, target.*coordinate), high = std::max(high, target.*coordinate);
    }
    centre = low / 2 + high / 2, radius = std::max(high / 2 - low / 2, 1e-12);
  }

  [[nodiscard]] double scaled(double x) const { return (x - centre) / radius; }
};

// T_degree at one of the Chebyshev points that include both ends. Degree 1 gives the point itself.
double chebyshevAtNode(int degree, int node, int side) {
  return std::cos(std::numbers::pi * degree * node / (side - 1));
}

// From values to coefficients along each row, transposed: twice gives the coefficients of the surface.
PatchTable chebyshevTransform(const PatchTable& values, int side) {
  const auto halvedAtEnds = [&](int i) { return i % (side - 1) == 0 ? 0.5 : 1; };
  PatchTable coefficients{};
  for (int degree = 0; degree < side; ++degree) {
    for (int node = 0; node < side; ++node) {
      const double weight =
          chebyshevAtNode(degree, node, side) * halvedAtEnds(degree) * halvedAtEnds(node) * 2 / (side - 1);
      for (int row = 0; row < side; ++row) coefficients[degree][row] += weight * values[row][node];
    }
  }
  return coefficients;
}

double chebyshevSum(const PatchTable& coefficients, double x, double y) {
  using simd::Lanes;
  // T_i(x) and T_i(y) side by side, from T_−1 = T_1.
  const Lanes twice = {2 * x, 2 * y};
  Lanes previous = {x, y}, current = {1, 1};
  PatchRow alongY;
  std::array<Lanes, kPatchSide / 2> columns{};
#pragma GCC unroll 10
  for (int i = 0; i < kPatchSide; ++i) {
#pragma GCC unroll 5
    for (int j = 0; j < kPatchSide / 2; ++j) columns[j] += current[0] * simd::load(&coefficients[i][2 * j]);
    alongY[i] = current[1];
    previous = std::exchange(current, twice * current - previous);
  }
  Lanes sum{};
#pragma GCC unroll 5
  for (int j = 0; j < kPatchSide / 2; ++j) sum += columns[j] * simd::load(&alongY[2 * j]);
  return simd::sum(sum);
}

void coverWithPatches(const SmoothResult& result, std::span<LatentTarget> targets, Vector& out, int depth) {
  // A node costs about three direct evaluations, so a patch that settles nothing wastes at most a quarter.
  const int side = std::min(static_cast<int>(std::sqrt(targets.size() / 12)), kPatchSide);
  if (side < kLeastPatchSide || depth == kDeepestPatch) {
    for (const LatentTarget& target : targets)
      out[target.row] = result.direct({target.mean, square(square(target.rootSd))});
    return;
  }
  const PatchAxis means(targets, &LatentTarget::mean), rootSds(targets, &LatentTarget::rootSd);
  PatchTable values{};
  for (int i = 0; i < side; ++i) {
    for (int j = 0; j < side; ++j) {
      values[i][j] = result.smooth({means.centre + means.radius * chebyshevAtNode(1, i, side),
                                    square(square(rootSds.centre + rootSds.radius * chebyshevAtNode(1, j, side)))});
    }
  }
  const PatchTable coefficients = chebyshevTransform(chebyshevTransform(values, side), side);

  // The two highest degrees along an axis stand for all that are left out. A feature that only one node sees is spread
  // over all degrees, hence the factor.
  double meanError = 0, rootSdError = 0;
  for (int high = side - 2; high < side; ++high) {
    for (int j = 0; j < side; ++j) {
      meanError += std::abs(coefficients[high][j]), rootSdError += std::abs(coefficients[j][high]);
    }
  }
  const double error = 2 * side * (meanError + rootSdError);

  std::size_t doubtful = 0;
  for (const LatentTarget& target : targets) {
    const double value = chebyshevSum(coefficients, means.scaled(target.mean), rootSds.scaled(target.rootSd));
    out[target.row] = result.settle(value, error);
    if (std::isnan(out[target.row])) targets[doubtful++] = target;
  }
  targets = targets.first(doubtful);
  const bool byMean = std::isfinite(error) ? meanError > rootSdError : depth % 2 == 0;
  const auto middle = std::partition(targets.begin(), targets.end(), [&](const LatentTarget& target) {
    return byMean ? target.mean < means.centre : target.rootSd < rootSds.centre;
  });
  coverWithPatches(result, {targets.begin(), middle}, out, depth + 1);
  coverWithPatches(result, {middle, targets.end()}, out, depth + 1);
}

}  // namespace

void evaluateByPatches(const SmoothResult& result, std::span<LatentTarget> targets, Vector& out) {
  coverWithPatches(result, targets, out, 0);
}

}  // namespace kriglet
