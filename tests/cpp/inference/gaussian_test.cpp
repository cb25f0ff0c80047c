#include "inference/plain.hpp"
#include "inference/vecchia.hpp"

namespace kriglet::inference_tests {
namespace {

TEST(Exact, LikelihoodIsTheDenseFormula) {
  for (const int degree : {-1, 0, 1}) {
    for (const bool restricted : {false, true}) {
      const Problem problem = problemOf({.degree = degree, .restricted = restricted, .size = 37});
      const Data& data = *problem.data;
      const double expected = plainLogLikelihood(covarianceOf(problem), designOf(problem, data.points),
                                                 data.y.array() - data.offset, restricted);
      EXPECT_NEAR(evaluationOf(problem).objective, expected, 1e-10);
      EXPECT_NEAR(makeEvidence(problem)->solve(valuesIn(problem)).logLikelihood, expected, 1e-10);
    }
  }
}

TEST(Exact, BoxCoxAddsItsJacobian) {
  const Problem problem = problemOf({.boxCox = true});
  const Data& data = *problem.data;
  const double lambda = valuesIn(problem)[problem.spec.lambda];
  const Vector z = data.y.unaryExpr([&](double y) { return (std::pow(y, lambda) - 1) / lambda; });
  const double jacobian = (lambda - 1) * std::log(data.y.prod());
  EXPECT_NEAR(evaluationOf(problem).objective,
              plainLogLikelihood(covarianceOf(problem), designOf(problem, data.points), z, false) + jacobian, 1e-10);
}

// Multiplying y by c multiplies z by c^λ, which the variances can follow. What is left must not depend on λ.
TEST(Exact, ChangingUnitsFavoursNoLambda) {
  for (const bool restricted : {false, true}) {
    const Problem problem = problemOf({.degree = 1, .restricted = restricted, .boxCox = true});
    const auto data = std::make_shared<Data>(*problem.data);
    data->y *= 1000;
    const Rescaling rescaling{{problem.spec.kernel.variance, problem.spec.noise}, 0, kInfinity};
    const auto lambdaSlopeOf = [&](const Problem& each) {
      return makeEvidence(each)->evaluate(valuesIn(each), {each.spec.lambda}, rescaling).gradient[0];
    };
    EXPECT_NEAR(lambdaSlopeOf({data, problem.spec}), lambdaSlopeOf(problem), 1e-9);
  }
}

TEST(Vecchia, WithAllEarlierPointsIsExact) {
  for (const Term& term : everyKernel()) {
    SCOPED_TRACE(nameOf(term));
    Case given{.kernel = term, .degree = 1, .restricted = true, .boxCox = true};
    const Evaluation exact = evaluationOf(problemOf(given));
    given.inference = Inference::vecchia;
    const Evaluation vecchia = evaluationOf(problemOf(given));
    EXPECT_NEAR(vecchia.objective, exact.objective, 1e-9);
    EXPECT_TRUE(isClose(vecchia.gradient, exact.gradient, 1e-9));
  }
}

TEST(Vecchia, IsTheProductOfItsConditionalDensities) {
  const Problem problem = problemOf({.degree = -1, .inference = Inference::vecchia, .neighbors = 5, .size = 40});
  const Data& data = *problem.data;
  const auto sets = neighborSetsOf(problem, 5);
  double expected = 0;
  for (int position = 0; position < data.size(); ++position) {
    const auto first = sets->neighbors.begin() + position * sets->width;
    const int row = sets->order[position];
    const Kriged given = plainKriging(problem, {first, first + std::min(position, 5)}, data.points.row(row));
    const double variance = given.covariance(0, 0) + valuesIn(problem)[problem.spec.noise] * data.noise[row];
    expected -= (std::log(2 * std::numbers::pi * variance) + square(data.y[row] - given.mean[0]) / variance) / 2;
  }
  EXPECT_NEAR(evaluationOf(problem).objective, expected, 1e-10);
}

}  // namespace
}  // namespace kriglet::inference_tests
