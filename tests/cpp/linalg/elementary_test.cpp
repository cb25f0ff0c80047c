#include "linalg/elementary.hpp"

#include <numbers>

#include "matrices.hpp"

namespace kriglet {
namespace {

constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
constexpr Index kArguments = 2002;

Vector argumentsIn(double from, double to) { return from + (to - from) * uniformMatrix(kArguments, 1, 1).array(); }

// Rounding the argument t moves exp(t) by |t| ε.
void expectExponential(double value, double t) {
  EXPECT_NEAR(value / std::exp(t), 1, 2 * kEpsilon * (1 + std::abs(t)));
}

TEST(Elementary, ExpIsTheStandardOne) {
  for (const Vector& x : {argumentsIn(-1e-9, 1e-9), argumentsIn(-3, 3), argumentsIn(-1400, 600)}) {
    Vector out = x;
    scaledExp(-0.5, out.data(), out.data(), kArguments);
    for (Index i = 0; i < kArguments; ++i) expectExponential(out[i], -0.5 * x[i]);
  }
}

TEST(Elementary, ExpIsOneAtZeroAndNeverSubnormal) {
  std::array x = {0.0, 301.0, 1e300, kInfinity};
  scaledExp(-1, x.data(), x.data(), 4);
  EXPECT_EQ(x[0], 1);
  for (int i = 1; i < 4; ++i) expectExponential(x[i], -300);
}

TEST(Elementary, ExpOfRootGivesBoth) {
  const Vector x = argumentsIn(0, 400);
  Vector roots(kArguments), out(kArguments);
  scaledExpOfRoot(-2, x.data(), roots.data(), out.data(), kArguments);
  for (Index i = 0; i < kArguments; ++i) {
    EXPECT_EQ(roots[i], std::sqrt(x[i]));
    expectExponential(out[i], -2 * roots[i]);
  }
}

TEST(Elementary, LogIsTheStandardOne) {
  Vector wide = argumentsIn(-690, 700);
  for (double& value : wide) value = std::exp(value);
  wide[0] = 0, wide[1] = 1;
  for (const Vector& x : {argumentsIn(1 - 1e-9, 1 + 1e-9), argumentsIn(0.5, 2), wide}) {
    Vector out(kArguments);
    logOf(x.data(), out.data(), kArguments);
    for (Index i = 0; i < kArguments; ++i) {
      const double expected = std::log(std::max(x[i], 1e-300));
      EXPECT_NEAR(out[i], expected, 3 * kEpsilon * std::abs(expected)) << x[i];
    }
  }
}

TEST(Elementary, SineIsTheStandardOne) {
  for (const Vector& x : {argumentsIn(-8, 8), argumentsIn(-1e9, 1e9)}) {
    for (const double phase : {0.0, 0.5}) {
      Vector out(kArguments);
      sineOf(0.25, phase, x.data(), out.data(), kArguments);
      for (Index i = 0; i < kArguments; ++i) {
        EXPECT_NEAR(out[i], std::sin(std::numbers::pi * std::remainder(0.25 * x[i] + phase, 2)), 4 * kEpsilon);
      }
    }
  }
}

}  // namespace
}  // namespace kriglet
