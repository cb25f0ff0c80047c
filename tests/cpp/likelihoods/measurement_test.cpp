#include "likelihoods/special.hpp"
#include "reference_values.hpp"
#include "support.hpp"

namespace kriglet::likelihood_tests {
namespace {

using Type = Transform::Type;

constexpr Transform kTransforms[] = {{Type::log, 0, 2},       {Type::sqrt, 0, 2},     {Type::boxCox, 0, 2},
                                     {Type::boxCox, 1e-3, 2}, {Type::boxCox, 0.4, 2}, {Type::boxCox, 1, 2}};

}  // namespace

TEST(Transform, InvertsAndHasTheRightSlopes) {
  for (const Transform& transform : kTransforms) {
    for (const double y : {-1.5, -1.0, 0.3, 50.0}) {
      EXPECT_NEAR(transform.inverse(transform.forward(y)), y, 1e-12);
      EXPECT_NEAR(transform.logSlope(y, 1), std::log(slopeOf([&](double v) { return transform.forward(v); }, y)), 1e-8);
      if (transform.type != Type::boxCox) continue;
      const auto atLambda = [&](double lambda) { return Transform{Type::boxCox, lambda, 2}.forward(y); };
      EXPECT_NEAR(transform.lambdaSlope(y), slopeOf(atLambda, transform.lambda), 1e-8);
    }
    EXPECT_EQ(transform.inverse(-1e4), -2);
  }
}

TEST(Transform, TakesZerosWhereItCan) {
  const Transform root{Type::sqrt, 0, 0}, power{Type::boxCox, 0.5, 0}, logarithm{Type::log, 0, 0},
      limit{Type::boxCox, 0, 0};
  EXPECT_NO_THROW(root.check(0, 0));
  EXPECT_NO_THROW(power.check(0, 0));
  EXPECT_EQ(power.forward(0), -2);
  EXPECT_EQ(power.lambdaSlope(0), 4);
  EXPECT_EQ(power.logSlope(0, 0.1), power.logSlope(0.1, 0));
  EXPECT_TRUE(refuses([&] { logarithm.check(0, 3); }, "y[3] is 0"));
  EXPECT_TRUE(refuses([&] { logarithm.check(0, 3); }, "shift: 1 }, or use transform: 'sqrt'"));
  EXPECT_TRUE(refuses([&] { limit.check(0, 3); }, "y[3] is 0"));
  EXPECT_TRUE(refuses([&] { root.check(-0.5, 1); }, "y[1] is -0.5"));
}

TEST(Measurement, MatchesHighPrecisionIntegrals) {
  for (const PowerReference& row : kPowerReferences) {
    SCOPED_TRACE(text("power %g, mean %g", row.power, row.latentMean));
    const Measurement measurement({row.power < 0 ? Type::sqrt : Type::boxCox, row.power, 0});
    const Moments f{row.latentMean, row.latentVariance}, part{f.mean, 0.75 * f.variance};
    EXPECT_NEAR(measurement.expected(f, 5) / row.mean, 1, 1e-9);
    const Moments moments = measurement.observation(part, 0.25 * f.variance);
    EXPECT_NEAR(moments.mean / row.mean, 1, 1e-9);
    EXPECT_NEAR(moments.variance / row.variance, 1, 1e-8);
    EXPECT_NEAR(measurement.crps(row.y, part, 0.25 * f.variance) / row.crps, 1, 1e-8);
  }
}

TEST(Measurement, ItsDensityIsTheSlopeOfItsDistribution) {
  for (const Transform& transform : kTransforms) {
    const Measurement measurement(transform);
    const auto cdf = [&](double y) { return measurement.cdf(y, {1, 0.3}, 0.2); };
    EXPECT_NEAR(measurement.logPredictive(0.5, {1, 0.3}, 0.2), std::log(slopeOf(cdf, 0.5)), 1e-9);
    EXPECT_NEAR(cdf(measurement.quantile(0.8, {1, 0.3}, 0.2)), 0.8, 1e-13);
    EXPECT_EQ(cdf(-3), 0);
  }
}

TEST(Measurement, NoVarianceGivesThePoint) {
  for (const Transform& transform : kTransforms) {
    const Measurement measurement(transform);
    for (const double z : {-5.0, 0.0, 1.5}) {
      const Moments moments = measurement.observation({z, 0}, 0);
      EXPECT_NEAR(moments.mean, transform.inverse(z), 1e-13);
      EXPECT_NEAR(moments.variance, 0, 1e-200);
      EXPECT_NEAR(measurement.crps(7, {z, 0}, 0), 7 - transform.inverse(z), 1e-9);
      EXPECT_FALSE(std::isnan(measurement.logPredictive(7, {z, 0}, 0)));
    }
  }
}

TEST(Measurement, StaysInRangeAtExtremes) {
  for (const Transform& transform : kTransforms) {
    const Measurement measurement(transform, 0.1);
    for (const double mean : {-1e300, -1e3, -1.0, 0.0, 1e3, 1e300}) {
      for (const double variance : {1e-300, 1.0, 1e4, 1e300}) {
        SCOPED_TRACE(text("lambda %g, mean %g, variance %g", transform.lambda, mean, variance));
        const Moments moments = measurement.observation({mean, variance}, 0);
        EXPECT_GE(moments.mean, -2);
        EXPECT_GE(moments.variance, 0);
        EXPECT_GE(measurement.crps(1, {mean, variance}, 0), 0);
      }
    }
  }
}

}  // namespace kriglet::likelihood_tests
