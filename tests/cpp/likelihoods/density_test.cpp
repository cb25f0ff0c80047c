#include "likelihoods/special.hpp"
#include "support.hpp"

namespace kriglet::likelihood_tests {
namespace {

void expectDerivatives(const std::function<LogDensity(double)>& at, double f) {
  const LogDensity terms = at(f);
  EXPECT_NEAR(terms.score, slopeOf([&](double x) { return at(x).value; }, f), 1e-8 * (1 + std::abs(terms.score)));
  EXPECT_NEAR(terms.weight, -slopeOf([&](double x) { return at(x).score; }, f), 1e-8 * (1 + terms.weight));
  EXPECT_NEAR(terms.weightSlope, slopeOf([&](double x) { return std::log(at(x).weight); }, f), 1e-7);
}

}  // namespace

TEST(LogDensity, DerivativesMatchDifferences) {
  for (const char* kind : kKinds) {
    for (const double y : {0, 1, 5, 12}) {
      for (const double f : {-30.0, -15.0, -6.0, -2.4849 - 1, -0.7, 0.0, 1.0, 6.0, 20.0}) {
        SCOPED_TRACE(text("%s, y = %g, f = %g", kind, y, f));
        expectDerivatives([&, likelihood = std::shared_ptr(named(kind))](double x) { return likelihood->at(y, 12, x); },
                          f);
      }
    }
  }
}

TEST(LogDensity, AveragedMatchesAFineSumAndItsOwnDifferences) {
  for (const char* kind : kKinds) {
    const auto likelihood = named(kind);
    for (const double variance : {0.0, 0.3, 4.0, 100.0}) {
      if (variance == 100 && std::string(kind) == "poisson") continue;  // its mass lies beyond the sum below
      SCOPED_TRACE(text("%s, variance %g", kind, variance));
      double sum = 0;
      for (int j = -600; j <= 600; ++j) {
        sum += 0.02 * normalDensity(0.02 * j) * likelihood->at(2, 5, -1 + 0.02 * j * std::sqrt(variance)).value;
      }
      EXPECT_NEAR(likelihood->averaged(2, 5, {-1, variance}).value, sum, 1e-9 * (1 + std::abs(sum)));
      expectDerivatives([&](double mean) { return likelihood->averaged(2, 5, {mean, variance}); }, -1);
    }
  }
}

TEST(LogDensity, DispersionSlopesMatchDifferences) {
  for (const double dispersion : {1e-8, 1e-3, 0.7, 1e3}) {
    for (const double y : {0, 3, 400}) {
      for (const double f : {-4.0, 1.0, 9.0}) {
        SCOPED_TRACE(text("dispersion %g, y = %g, f = %g", dispersion, y, f));
        const auto slope = [&](auto part) {
          return slopeOf([&](double x) { return part(*named("negativeBinomial", std::exp(x))); }, std::log(dispersion),
                         0.01);
        };
        const DispersionSlopes slopes = named("negativeBinomial", dispersion)->dispersionSlopes(y, 2, f);
        EXPECT_NEAR(slopes.value, slope([&](const Likelihood& l) { return l.constant(y, 2) + l.at(y, 2, f).value; }),
                    1e-9 + 1e-7 * std::abs(slopes.value));
        EXPECT_NEAR(slopes.score, slope([&](const Likelihood& l) { return l.at(y, 2, f).score; }),
                    1e-9 + 1e-7 * std::abs(slopes.score));
        EXPECT_NEAR(slopes.logWeight, slope([&](const Likelihood& l) { return std::log(l.at(y, 2, f).weight); }), 1e-8);
      }
    }
  }
}

// The score test for overdispersion: the slope tends to dispersion · ((y − μ)² − y)/2.
TEST(LogDensity, ATinyDispersionKeepsItsSlope) {
  EXPECT_NEAR(named("negativeBinomial", 1e-8)->dispersionSlopes(9, 1, std::log(4)).value / 1e-8, 8, 1e-5);
}

TEST(LogDensity, KeepsItsDigitsForLargeCounts) {
  // y (d − eᵈ + 1) at d = 10⁻⁶.
  EXPECT_NEAR(named("poisson")->at(1e12, 1e12, 1e-6).value, -0.5 - 1e-6 / 6, 1e-9);
  EXPECT_NEAR(named("logit")->at(1e12, 2e12, 2e-6).value, -1, 1e-9);
}

TEST(LogDensity, BernoulliIsStableFarIntoTheTails) {
  EXPECT_EQ(named("logit")->at(1, 1, -1e4).value, -1e4);
  EXPECT_NEAR(named("logit")->at(1, 1, 100).value / -std::exp(-100), 1, 1e-14);
  // From Mills' ratio: φ(x)/Φ(−x) = x + 1/x − 2/x³ + ...
  const LogDensity wrong = named("probit")->at(0, 1, 1e4);
  EXPECT_NEAR(wrong.score, -1e4 - 1e-4, 1e-11);
  EXPECT_NEAR(wrong.weight, 1 - 1e-8, 1e-14);
  for (const char* kind : {"logit", "probit"}) {
    const LogDensity right = named(kind)->at(1, 1, 1e4);
    EXPECT_EQ(right.value, 0);
    EXPECT_EQ(right.weight, 0);
    EXPECT_TRUE(std::isfinite(right.weightSlope));
  }
}

TEST(NormalQuantile, InvertsTheDistributionFunction) {
  EXPECT_NEAR(normalQuantile(0.975), 1.959963984540054, 1e-14);
  for (const double p : {1e-300, 1e-20, 1e-3, 0.3, 0.5, 0.55, 0.9})
    EXPECT_NEAR(normalCdf(normalQuantile(p)) / p, 1, 1e-12);
  EXPECT_EQ(normalQuantile(0), -kInfinity);
  EXPECT_EQ(normalQuantile(1), kInfinity);
}

TEST(Likelihood, RefusesImpossibleObservationsByRow) {
  EXPECT_TRUE(refuses([] { named("poisson")->check(-1, 1, 3); }, "y[3] is -1"));
  EXPECT_TRUE(refuses([] { named("negativeBinomial")->check(2.5, 1, 0); }, "y[0] is 2.5"));
  EXPECT_TRUE(refuses([] { named("poisson")->check(1, 0, 7); }, "exposure[7] is 0"));
  EXPECT_TRUE(refuses([] { named("logit")->check(6, 5, 2); }, "y[2] is 6, which is more successes"));
  EXPECT_TRUE(refuses([] { named("logit")->check(0.4, 1, 2); }, "y[2] is 0.4"));
  EXPECT_TRUE(refuses([] { named("probit")->check(1, 2.5, 4); }, "trials[4] is 2.5"));
  EXPECT_NO_THROW(named("poisson")->check(5e9, 0.1, 0));
  EXPECT_NO_THROW(named("logit")->check(5, 5, 0));
}

TEST(Likelihood, RefusesBadOptions) {
  EXPECT_TRUE(refuses([] { named("gamma"); }, "'gamma'"));
  EXPECT_TRUE(refuses([] { named("negativeBinomial", 0); }, "dispersion is 0"));
  EXPECT_TRUE(refuses([] { makeLikelihood({"bernoulli", "cloglog", 0, 0}); }, "'cloglog'"));
  EXPECT_TRUE(refuses([] { makeLikelihood({"bernoulli", "logit", 0, 1001}); }, "quadratureOrder is 1001"));
}

}  // namespace kriglet::likelihood_tests
