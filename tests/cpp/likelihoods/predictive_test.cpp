#include "likelihoods/quantiles.hpp"
#include "likelihoods/special.hpp"
#include "reference_values.hpp"
#include "support.hpp"

namespace kriglet::likelihood_tests {

TEST(Predictive, MatchesHighPrecisionIntegrals) {
  for (const CountReference& row : kCountReferences) {
    SCOPED_TRACE(text("%s, mean %g, variance %g", row.kind, row.latentMean, row.latentVariance));
    const auto likelihood = named(row.kind, row.dispersion);
    const Moments f{row.latentMean, row.latentVariance}, moments = likelihood->observation(f, row.size);
    EXPECT_NEAR(moments.mean / row.mean, 1, 1e-9);
    EXPECT_NEAR(moments.variance / row.variance, 1, 1e-9);
    EXPECT_NEAR(likelihood->cdf(row.y, f, row.size), row.cdf, 2e-9);
    EXPECT_NEAR(likelihood->logPredictive(row.y, f, row.size), row.logMass, 1e-9);
    if (row.cdf > 0.999) continue;
    EXPECT_EQ(likelihood->quantile(row.cdf - 1e-8, f, row.size), row.y);
    EXPECT_EQ(likelihood->quantile(row.cdf + 1e-8, f, row.size), row.y + 1);
  }
}

// Cornish and Fisher: ⌈λ + z√λ + (z² − 1)/6 − ½⌉, whose error is of order 1/√λ.
TEST(Predictive, PoissonQuantilesAtLargeRates) {
  for (const double rate : {1e6, 3e9, 1e11}) {
    for (const double z : {-1.959963984540054, 1.959963984540054}) {
      EXPECT_EQ(named("poisson")->quantile(z < 0 ? 0.025 : 0.975, {0, 0}, rate),
                std::ceil(rate + z * std::sqrt(rate) + (z * z - 1) / 6 - 0.5));
    }
  }
  // The count's own scatter is nothing beside the rate's.
  EXPECT_NEAR(std::log(named("poisson")->quantile(0.975, {20, 100}, 1)), 20 + 19.59963984540054, 1e-8);
  EXPECT_EQ(named("poisson")->quantile(0.975, {0, 1e6}, 1), kInfinity);
}

TEST(Predictive, HonoursTheQuadratureOrder) {
  const auto expected = [](int order) {
    return makeLikelihood({"bernoulli", "logit", 0, order})->expected({0.7, 4}, 1);
  };
  EXPECT_NEAR(expected(1), logistic(0.7), 1e-14);
  const double node = 2 * std::sqrt(3);
  EXPECT_NEAR(expected(3), (logistic(0.7 - node) + 4 * logistic(0.7) + logistic(0.7 + node)) / 6, 1e-14);
  EXPECT_NEAR(expected(400), expected(0), 1e-10);
}

TEST(Predictive, StaysSensibleAtExtremes) {
  for (const char* kind : kKinds) {
    const auto likelihood = named(kind);
    for (const double mean : {-1e300, -800.0, 0.0, 40.0, 1e20}) {
      for (const double variance : {0.0, 1e-20, 1e4, 1e300}) {
        for (const double size : {1.0, 1e10}) {
          SCOPED_TRACE(text("%s, mean %g, variance %g, size %g", kind, mean, variance, size));
          const Moments f{mean, variance};
          const double lower = likelihood->quantile(0.025, f, size), upper = likelihood->quantile(0.975, f, size);
          EXPECT_TRUE(0 <= lower && lower <= upper * (1 + 1e-12) && upper <= likelihood->largest(size));
          EXPECT_GE(likelihood->observation(f, size).variance, 0);
          EXPECT_NEAR(likelihood->cdf(0, f, size) + std::exp(likelihood->logTail(0, true, f, size)), 1, 1e-7);
          EXPECT_NEAR(std::exp(likelihood->logPredictive(0, f, size)), likelihood->cdf(0, f, size), 1e-7);
        }
      }
    }
  }
}

TEST(Predictive, AMapAgreesWithItsTargetsOneByOne) {
  constexpr int kTargets = 1500;
  for (const auto& [kind, centre] : {std::pair{"poisson", 0}, {"poisson", 8}, {"negativeBinomial", 3}, {"logit", 0}}) {
    const auto likelihood = named(kind);
    Random random(1);
    Latent latent{Vector(kTargets), Vector(kTargets)};
    Vector sizes(kTargets);
    for (int i = 0; i < kTargets; ++i) {
      latent.mean[i] = centre + random.uniform(), latent.variance[i] = square(random.uniform()) / 4;
      sizes[i] = i % 3 == 0 ? 9 : 10;
    }
    latent.mean[1] = kNaN;
    const Vector quantiles = countQuantiles(*likelihood, 0.975, latent, sizes);
    const Vector exceedances = countExceedances(*likelihood, quantiles[0] - 0.5, latent, sizes);
    EXPECT_TRUE(std::isnan(quantiles[1]) && std::isnan(exceedances[1]));
    for (int i = 0; i < kTargets; i += 7) {
      const Moments f{latent.mean[i], latent.variance[i]};
      EXPECT_GE(likelihood->cdf(quantiles[i], f, sizes[i]), 0.975) << kind;
      EXPECT_LT(likelihood->cdf(quantiles[i] - 1, f, sizes[i]), 0.975) << kind;
      EXPECT_NEAR(exceedances[i], 1 - likelihood->cdf(quantiles[0] - 1, f, sizes[i]), 1e-8) << kind;
    }
  }
}

TEST(Predictive, DrawsHaveTheRightMoments) {
  constexpr int kDraws = 10000;
  for (const char* kind : kKinds) {
    for (const double size : {1.0, 40.0, 1e10, 1e16}) {
      SCOPED_TRACE(text("%s, size %g", kind, size));
      const auto likelihood = named(kind);
      const Moments moments = likelihood->observation({0.4, 0}, size);
      Random random(2);
      double sum = 0, squares = 0;
      for (int i = 0; i < kDraws; ++i) {
        const double z = (likelihood->draw(0.4, size, random) - moments.mean) / std::sqrt(moments.variance);
        sum += z, squares += z * z;
      }
      // Four standard errors.
      EXPECT_NEAR(sum / kDraws, 0, 0.04);
      EXPECT_NEAR(squares / kDraws, 1, 0.1);
    }
  }
}

}  // namespace kriglet::likelihood_tests
