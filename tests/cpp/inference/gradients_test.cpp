#include "estimation/least_squares.hpp"
#include "inference/models.hpp"

namespace kriglet::inference_tests {
namespace {

void expectGradient(Objective& objective, const Parameters& parameters, double step, double tolerance) {
  const auto valueAt = [&](const Vector& values) { return objective.evaluate(values, {}, {}).objective; };
  const Vector values = valuesOf(parameters), expected = differencesOf(valueAt, parameters, step);
  EXPECT_TRUE(isClose(objective.evaluate(values, sequence(values.size()), {}).gradient, expected, tolerance));
  // With the others fixed, a derivative may take another path.
  for (int k = 0; k < values.size(); ++k) {
    EXPECT_TRUE(isClose(objective.evaluate(values, {k}, {}).gradient, entriesOf(expected, {k}), tolerance)) << k;
  }
}

// With every kernel: a known mean, an unknown constant by ML, and a trend by REML.
void expectGradients(Case given, double step = 1e-5, double tolerance = 1e-6) {
  for (const Term& term : everyKernel()) {
    for (const int degree : {-1, 0, 1}) {
      given.kernel = term, given.degree = degree, given.restricted = degree == 1;
      const ModelSpec spec = specOf(given);
      if (spec.kernel.isIntrinsic() && !(spec.isGaussian() && spec.restricted)) continue;
      SCOPED_TRACE(nameOf(term) + text(", degree %d", degree));
      const Problem problem = problemOf(given);
      expectGradient(*makeEvidence(problem), spec.parameters, step, tolerance);
    }
  }
}

// The mode is found to 10⁻⁸ and log |B| follows it, so the differences take a longer step.
void expectLaplaceGradients(const LikelihoodOptions& likelihood) {
  expectGradients({.likelihood = likelihood}, 1e-4, 1e-4);
}

TEST(Gradient, Exact) { expectGradients({}); }
TEST(Gradient, ExactBoxCox) { expectGradients({.boxCox = true}); }
TEST(Gradient, Vecchia) { expectGradients({.inference = Inference::vecchia, .neighbors = 4}); }
TEST(Gradient, VecchiaBoxCox) { expectGradients({.boxCox = true, .inference = Inference::vecchia, .neighbors = 5}); }
TEST(Gradient, LaplaceLogit) { expectLaplaceGradients({"bernoulli", "logit"}); }
TEST(Gradient, LaplaceProbit) { expectLaplaceGradients({"binomial", "probit"}); }
TEST(Gradient, LaplacePoisson) { expectLaplaceGradients({"poisson"}); }
TEST(Gradient, LaplaceNegativeBinomial) { expectLaplaceGradients({"negativeBinomial", "", 0.4}); }

TEST(Gradient, WithALengthScaleForEachOfManyDimensions) {
  const Problem problem =
      problemOf({.kernel = {.type = "matern", .lengthScales = {0.5, 0.9, 2, 0.7, 1.1}}, .dimensions = 5});
  expectGradient(*makeEvidence(problem), problem.spec.parameters, 1e-5, 1e-6);
}

TEST(Gradient, LeastSquares) {
  const EmpiricalVariogram bins{Vector{{0.05, 0.15, 0.27, 0.36, 0.5, 0.7}}, Vector{{0.5, 0.8, 1.5, 1.4, 2.1, 1.9}},
                                Vector{{12, 40, 55, 71, 90, 64}}};
  std::vector<Term> terms = {{.type = "sum", .terms = {{.type = "spherical"}, {.type = "power"}}},
                             {.type = "product", .terms = {{.type = "rbf"}, {.type = "periodic"}}}};
  for (const Family* family : families()) {
    if (family->isStationary) terms.push_back({.type = family->name});
  }
  using enum Weighting;
  for (const Term& term : terms) {
    for (const Weighting weighting : {cressie, pairsOverDistance, pairs, equal}) {
      SCOPED_TRACE(nameOf(term) + text(", weighting %d", int(weighting)));
      const ModelSpec spec = specOf({.kernel = term});
      LeastSquares objective(spec, bins, weighting);
      expectGradient(objective, spec.parameters, 1e-5, 1e-6);
    }
  }
}

TEST(Rescaling, EvaluatesThePointWithTheBestCommonScale) {
  for (const Inference inference : {Inference::exact, Inference::vecchia}) {
    for (const bool restricted : {false, true}) {
      const Problem problem = problemOf({.restricted = restricted, .inference = inference, .neighbors = 4});
      const int variance = problem.spec.kernel.variance, noise = problem.spec.noise;
      const auto evidence = makeEvidence(problem);
      const Indices all = sequence(valuesIn(problem).size());
      const Evaluation scaled = evidence->evaluate(valuesIn(problem), all, {{variance, noise}, 0, kInfinity});
      const Evaluation there = evidence->evaluate(scaled.values, all, {});
      EXPECT_NEAR(there.gradient[variance] + there.gradient[noise], 0, 1e-10);
      EXPECT_NEAR(scaled.objective, there.objective, 1e-10);
      EXPECT_TRUE(isClose(scaled.gradient, there.gradient, 1e-10));
      EXPECT_TRUE(isClose(scaled.information, there.information, 1e-10));
    }
  }
}

}  // namespace
}  // namespace kriglet::inference_tests
