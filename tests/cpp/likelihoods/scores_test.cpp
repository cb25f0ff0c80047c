#include "checking/scores.hpp"

#include "likelihoods/special.hpp"
#include "support.hpp"

namespace kriglet::likelihood_tests {
namespace {

double overall(const Scores& scores, const std::string& name) {
  for (const auto& [key, value] : scores.overall) {
    if (key == name) return value;
  }
  ADD_FAILURE() << "no " << name;
  return kNaN;
}

}  // namespace

TEST(Scores, OfGaussianDataSkipMissingRows) {
  const Scores s = scoreHeldOut(Measurement({}), {vectorOf({1, 0, kNaN, 0}), vectorOf({3, 3, 3, 3})},
                                vectorOf({1, kNaN, 5, -6}), Vector::Ones(4), 0.95, 0);
  for (const Vector* field : {&s.mean, &s.variance, &s.lower, &s.upper, &s.residual, &s.zScore, &s.pit}) {
    EXPECT_TRUE(std::isnan((*field)[1]) && std::isnan((*field)[2]));
  }
  EXPECT_EQ(s.zScore[3], -3);
  EXPECT_NEAR(s.pit[3], 0.0013498980316301, 1e-15);
  EXPECT_DOUBLE_EQ(overall(s, "rmse"), std::sqrt(18));
  EXPECT_EQ(overall(s, "mae"), 3);
  EXPECT_EQ(overall(s, "coverage"), 0.5);
  EXPECT_EQ(overall(s, "meanSquaredZ"), 4.5);
  EXPECT_NEAR(overall(s, "intervalWidth"), 4 * 1.959963984540054, 1e-13);
  EXPECT_NEAR(overall(s, "logScore"), -2.25 - std::log(8 * std::numbers::pi) / 2, 1e-14);
  // ∫ (F − 1{x ≥ y})² dx by the midpoint rule.
  double crps = 0;
  for (int i = -10000; i < 10000; ++i) {
    const double z = (i + 0.5) / 1000;
    crps += (square(normalCdf(z) - (z > 0)) + square(normalCdf(z) - (z > -3))) / 1000;
  }
  EXPECT_NEAR(overall(s, "crps"), crps, 1e-6);
}

TEST(Scores, OfTransformedDataStandardiseOnTheTransformedScale) {
  const Scores s = scoreHeldOut(Measurement({Transform::Type::log, 0, 0}), {vectorOf({1}), vectorOf({3})},
                                vectorOf({std::exp(2)}), Vector::Ones(1), 0.95, 0);
  EXPECT_DOUBLE_EQ(s.zScore[0], 0.5);
  EXPECT_DOUBLE_EQ(s.residual[0], std::exp(2) - std::exp(3));
  EXPECT_NEAR(overall(s, "logScore"), -0.125 - std::log(8 * std::numbers::pi) / 2 - 2, 1e-14);
}

TEST(Scores, OfProportionsCountEachTrial) {
  // Probabilities ¼, ¾, ¼. Of 4 × 3 pairs of a success and a failure, 6 are in order and 5 are tied.
  const double f = std::log(3);
  const Scores s = scoreHeldOut(*named("logit"), {vectorOf({-f, f, -f}), Vector::Zero(3)}, vectorOf({1, 3, 0}),
                                vectorOf({2, 4, 1}), 0.95, 0);
  EXPECT_DOUBLE_EQ(overall(s, "auc"), 8.5 / 12);
  EXPECT_NEAR(overall(s, "brier"), (2 * 9 + 5) / 16.0 / 7, 1e-10);
  EXPECT_NEAR(overall(s, "logLoss"), -(2 * std::log(0.25) + 5 * std::log(0.75)) / 7, 1e-10);
  ASSERT_EQ(s.reliability.size(), 2);
  EXPECT_NEAR(s.reliability[0].predicted, 0.25, 1e-10);
  EXPECT_DOUBLE_EQ(s.reliability[0].observed, 1.0 / 3);
  EXPECT_EQ(s.reliability[1].count, 4);
}

TEST(Scores, AConfidentMistakeHasAFiniteLoss) {
  const Scores s =
      scoreHeldOut(*named("logit"), {vectorOf({900}), vectorOf({2})}, vectorOf({0}), vectorOf({1}), 0.95, 0);
  EXPECT_NEAR(overall(s, "logLoss"), 899, 1e-8);
  EXPECT_TRUE(std::isnan(overall(s, "auc")));
}

TEST(Scores, OfCounts) {
  const Scores s =
      scoreHeldOut(*named("poisson"), {vectorOf({0}), vectorOf({0})}, vectorOf({1}), vectorOf({4}), 0.95, 0);
  EXPECT_DOUBLE_EQ(overall(s, "dispersion"), 2.25);
  EXPECT_DOUBLE_EQ(overall(s, "dawidSebastiani"), 2.25 + std::log(4));
  EXPECT_NEAR(overall(s, "logScore"), std::log(4) - 4, 1e-14);
  EXPECT_TRUE(s.pit[0] > std::exp(-4) && s.pit[0] < 5 * std::exp(-4));
}

TEST(Scores, ThePitOfATrueModelIsUniform) {
  constexpr int kRows = 1000;
  for (const char* kind : kKinds) {
    const auto likelihood = named(kind);
    Random random(3);
    Latent latent{Vector(kRows), Vector::Constant(kRows, 0.5)};
    Vector y(kRows);
    for (int i = 0; i < kRows; ++i) {
      latent.mean[i] = random.normal() - 1;
      y[i] = likelihood->draw(latent.mean[i] + std::sqrt(0.5) * random.normal(), 3, random);
    }
    Scores s = scoreHeldOut(*likelihood, latent, y, Vector::Constant(kRows, 3), 0.9, 7);
    EXPECT_GT(overall(s, "coverage"), 0.9) << kind;
    std::sort(s.pit.begin(), s.pit.end());
    double distance = 0;
    for (int i = 0; i < kRows; ++i) distance = std::max(distance, std::abs(s.pit[i] - (i + 0.5) / kRows));
    // Kolmogorov's test at the 1% level.
    EXPECT_LT(distance, 1.63 / std::sqrt(kRows)) << kind;
  }
}

}  // namespace kriglet::likelihood_tests
