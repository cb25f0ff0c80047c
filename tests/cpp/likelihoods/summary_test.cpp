#include "likelihoods/special.hpp"
#include "support.hpp"

namespace kriglet::likelihood_tests {
namespace {

constexpr double kZ95 = 1.959963984540054;

// One target, and a missing one that must stay missing.
Summary summaryAt(const Response& response, Moments f, double size, const SummaryOptions& options) {
  Summary s =
      summarise(response, {vectorOf({f.mean, kNaN}), vectorOf({f.variance, kNaN})}, vectorOf({size, size}), options);
  for (const Vector* field :
       {&s.mean, &s.lower, &s.upper, &s.exceedance, &s.latentLower, &s.latentUpper, &s.observationMean,
        &s.observationVariance, &s.observationLower, &s.observationUpper, &s.observationExceedance}) {
    EXPECT_TRUE(field->size() == 2 && !std::isnan((*field)[0]) && std::isnan((*field)[1]));
  }
  return s;
}

}  // namespace

TEST(Summary, OfGaussianData) {
  const Summary s = summaryAt(Measurement({}), {1, 9}, 16, {0.95, 4, {}});
  EXPECT_NEAR(s.lower[0], 1 - 3 * kZ95, 1e-13);
  EXPECT_NEAR(s.observationUpper[0], 1 + 5 * kZ95, 1e-13);
  EXPECT_EQ(s.observationVariance[0], 25);
  EXPECT_NEAR(s.exceedance[0], 0.15865525393145707, 1e-15);
  EXPECT_NEAR(s.observationExceedance[0], 0.2742531177500736, 1e-15);
  EXPECT_EQ(summaryAt(Measurement({}), {4, 0}, 0, {0.95, 4, {}}).exceedance[0], 0);
}

TEST(Summary, OfTransformedData) {
  const Summary s = summaryAt(Measurement({Transform::Type::log, 0, 1}), {0, 1}, 3, {0.95, -2, {}});
  EXPECT_NEAR(s.mean[0], std::exp(0.5) - 1, 1e-14);
  EXPECT_NEAR(s.observationMean[0], std::exp(2) - 1, 1e-14);
  EXPECT_NEAR(s.upper[0], std::exp(kZ95) - 1, 1e-13);
  EXPECT_NEAR(s.observationLower[0], std::exp(-2 * kZ95) - 1, 1e-13);
  EXPECT_EQ(s.exceedance[0], 1);
  EXPECT_EQ(summaryAt(Measurement({Transform::Type::sqrt, 0, 0}), {1, 1}, 0, {0.95, 0, {}}).lower[0], 0);
}

TEST(Summary, OfPresencesAndProportions) {
  const double p = 0.15865525393145707;  // Φ(−2/√(1 + 3))
  const Summary one = summaryAt(*named("probit"), {-2, 3}, 1, {0.95, 0.5, {}});
  EXPECT_NEAR(one.mean[0], p, 1e-15);
  EXPECT_NEAR(one.observationVariance[0], p * (1 - p), 1e-15);
  EXPECT_NEAR(one.observationExceedance[0], p, 1e-15);
  EXPECT_NEAR(one.exceedance[0], normalCdf(-2 / std::sqrt(3)), 1e-15);
  EXPECT_EQ(one.observationLower[0], 0);
  EXPECT_EQ(one.observationUpper[0], 1);
  EXPECT_EQ(summaryAt(*named("probit"), {-2, 3}, 1, {0.6, 2, {}}).observationUpper[0], 0);

  // Φ(f) is uniform, so each of 0 to 99 successes has a chance of 1%.
  const Summary many = summaryAt(*named("probit"), {0, 1}, 99, {0.95, 79, {}});
  EXPECT_EQ(many.mean[0], 0.5);
  EXPECT_EQ(many.observationLower[0], 2);
  EXPECT_EQ(many.observationUpper[0], 97);
  EXPECT_NEAR(many.observationVariance[0], (100 * 100 - 1) / 12.0, 1e-6);
  EXPECT_NEAR(many.observationExceedance[0], 0.2, 1e-9);
}

TEST(Summary, OfCounts) {
  // With a dispersion of 1 and a mean of 3 the count is geometric: P(Y > k) = 0.75^(k + 1).
  const Summary s = summaryAt(*named("negativeBinomial", 1), {0, 0}, 3, {0.95, 2.5, {}});
  EXPECT_EQ(s.mean[0], 3);
  EXPECT_EQ(s.exceedance[0], 1);
  EXPECT_EQ(s.observationLower[0], 0);
  EXPECT_EQ(s.observationUpper[0], 12);
  EXPECT_NEAR(s.observationExceedance[0], 27.0 / 64, 1e-9);
}

TEST(Summary, ConformalIntervalsTakeTheFiniteSampleRank) {
  const Vector scores = vectorOf({-9, 1, kNaN, 8, -2, 3, 7, -4, 5, 6});
  const auto upper = [&](double level) {
    return summaryAt(Measurement({}), {0, 3}, 1, {level, 0, scores}).observationUpper[0];
  };
  EXPECT_EQ(upper(0.9), 2 * 9);
  EXPECT_EQ(upper(0.7), 2 * 7);
  EXPECT_EQ(upper(0.71), 2 * 8);
  EXPECT_TRUE(refuses([&] { upper(0.95); }, "has 9 z-scores, but an interval at level 0.95 needs at least 19"));
  EXPECT_TRUE(refuses([&] { summaryAt(*named("poisson"), {0, 1}, 1, {0.5, 0, scores}); }, "for Gaussian data"));
}

}  // namespace kriglet::likelihood_tests
