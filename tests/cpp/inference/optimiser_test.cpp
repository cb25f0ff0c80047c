#include "estimation/optimiser.hpp"

#include "inference/plain.hpp"

namespace kriglet::inference_tests {
namespace {

// −½ [100 (v − u²)² + (1 − u)²] in the logarithms u and v of two parameters, with Gauss and Newton's curvature.
struct Rosenbrock final : Objective {
  Evaluation evaluate(const Vector& values, const Indices& /*wanted*/, const Rescaling& /*rescaling*/) override {
    const double u = std::log(values[0]), v = std::log(values[1]);
    greatest = std::max(greatest, values[0]);
    if (v < floor) fail(code::kNumericalFailure, "Out of reach.");
    const Vector residuals{{10 * (v - u * u), 1 - u}};
    const Matrix slopes{{-20 * u, -1}, {10, 0}};
    return {values, -residuals.squaredNorm() / 2, -product(slopes, residuals), product(slopes, slopes.transpose())};
  }

  double floor = -kInfinity;  // it fails for a v below this
  double greatest = 0;        // the first parameter that it was given
};

Optimum climb(Rosenbrock& objective, double mostU) {
  CovarianceSpec spec{.kernel = {.family = findFamily("rbf"), .variance = 0, .lengthScales = {1}}};
  spec.parameters = {{"u", true, kNaN, 1e-3, std::exp(mostU)}, {"v", true, kNaN, 1e-3, 1e3}};
  return maximise(objective, Space(spec, {}), Vector{{std::exp(-1.2), std::exp(1.0)}}, {.tolerance = 1e-12});
}

TEST(Optimiser, FollowsRosenbrocksValleyUphillAllTheWay) {
  Rosenbrock objective;
  const Optimum found = climb(objective, 5);
  EXPECT_TRUE(found.converged);
  EXPECT_TRUE(isClose(found.values, Vector::Constant(2, std::numbers::e), 1e-6));
  EXPECT_NEAR(found.objective, 0, 1e-12);
  EXPECT_TRUE(std::ranges::is_sorted(found.trace, {}, &Evaluation::objective));
}

TEST(Optimiser, EndsOnABoundAndNeverCrossesIt) {
  Rosenbrock objective;
  const Optimum found = climb(objective, 0.5);
  EXPECT_TRUE(found.converged);
  EXPECT_EQ(found.values[0], std::exp(0.5));
  EXPECT_EQ(objective.greatest, std::exp(0.5));
  EXPECT_NEAR(std::log(found.values[1]), 0.25, 1e-6);
  EXPECT_NEAR(found.objective, -0.125, 1e-12);
}

TEST(Optimiser, StepsBackFromWhereTheObjectiveFails) {
  Rosenbrock objective;
  objective.floor = 0.5;
  const Optimum found = climb(objective, 5);
  EXPECT_NEAR(std::log(found.values[1]), 0.5, 1e-3);
  EXPECT_GT(found.objective, found.trace[0].objective);
  EXPECT_FALSE(found.converged);
}

}  // namespace
}  // namespace kriglet::inference_tests
