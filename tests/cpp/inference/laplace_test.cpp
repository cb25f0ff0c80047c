#include "inference/hierarchy.hpp"
#include "inference/mode.hpp"
#include "inference/plain.hpp"
#include "likelihoods/counts.hpp"

namespace kriglet::inference_tests {
namespace {

// y ~ N(f, variance). Only the density is used.
class NormalDensity final : public Counts {
 public:
  explicit NormalDensity(double variance) : Counts(0), variance_(variance) {}
  [[nodiscard]] double constant(double /*y*/, double /*size*/) const override {
    return -std::log(2 * std::numbers::pi * variance_) / 2;
  }
  [[nodiscard]] LogDensity at(double y, double /*size*/, double f) const override {
    return {-square(y - f) / (2 * variance_), (y - f) / variance_, 1 / variance_, 0};
  }

 private:
  double variance_;
};

TEST(Laplace, WithAGaussianLikelihoodIsExact) {
  for (const int degree : {-1, 0, 1}) {
    Problem problem = problemOf({.degree = degree});
    const auto data = std::make_shared<Data>(*problem.data);
    data->noise.setOnes();
    problem.data = data;
    const Vector values = valuesIn(problem);
    const NormalDensity likelihood(values[problem.spec.noise]);
    DenseSystem system(data->points);
    system.setKernel(*problem.kernelAt(values));
    ModeFinder finder(*data, system, problem.workingAt(values));
    const Mode mode = finder.find(likelihood, Vector::Zero(data->size()));

    const Vector mean = plainKriging(problem, sequence(data->size()), data->points).mean;
    double evidence = mode.objective - system.logDeterminant() / 2;
    for (Index i = 0; i < data->size(); ++i) {
      EXPECT_NEAR(finder.valueAt(mode.latent, i), mean[i], 1e-10);
      evidence += likelihood.constant(0, 1) + std::log(finder.working.noise[i]) / 2;
    }
    EXPECT_NEAR(evidence, evaluationOf(problem).objective, 1e-10);
  }
}

// At the mode, f − mean = K · score, and the evidence is log p(y | f) − ½ scoreᵀK score − ½ log |I + K W|.
TEST(Laplace, MeetsTheEquationsThatDefineIt) {
  for (const LikelihoodOptions& options :
       {LikelihoodOptions{"bernoulli", "probit"}, {"binomial", "logit"}, {"poisson"}, {"negativeBinomial", "", 0.4}}) {
    SCOPED_TRACE(options.type);
    const Problem problem = problemOf({.degree = -1, .likelihood = options, .size = 22});
    const Data& data = *problem.data;
    const Solution solution = makeEvidence(problem)->solve(valuesIn(problem));
    const auto likelihood = makeLikelihood(options);
    const Matrix prior = covarianceBetween(*problem.kernelAt(valuesIn(problem)), data.points, data.points);
    Matrix b = Matrix::Identity(data.size(), data.size());
    Vector scores(data.size());
    double logDensity = 0;
    for (Index i = 0; i < data.size(); ++i) {
      const LogDensity density = likelihood->at(data.y[i], data.sizes[i], solution.mode[i]);
      logDensity += density.value + likelihood->constant(data.y[i], data.sizes[i]);
      scores[i] = density.score;
      b.col(i) += density.weight * prior.col(i);
    }
    const Vector process = product(prior, scores);
    EXPECT_TRUE(isClose(solution.mode.array() - data.offset, process, 1e-7));
    EXPECT_NEAR(solution.logLikelihood, logDensity - (scores.dot(process) + logDeterminantOf(b)) / 2, 1e-7);
  }
}

Matrix priorOf(const LatentSystem& system, Index size) {
  Matrix prior(size, size);
  for (Index j = 0; j < size; ++j) prior.col(j) = system.priorTimes(Vector::Unit(size, j));
  return prior;
}

TEST(Hierarchy, SolvesAsADenseMatrixOfTheSamePrior) {
  // One leaf, two, and eight.
  for (const Index size : {17, 41, 99}) {
    SCOPED_TRACE(size);
    const Problem problem = problemOf({.size = size});
    const Data& data = *problem.data;
    Hierarchy hierarchy(data.points, 3);
    hierarchy.setKernel(*problem.kernelAt(valuesIn(problem)));
    Matrix covariance = priorOf(hierarchy, size);
    EXPECT_TRUE(isClose(covariance, covariance.transpose(), 1e-13));
    EXPECT_TRUE(isClose(covariance.diagonal(), Vector::Constant(size, kVariance), 1e-13));

    hierarchy.factor(data.noise);
    covariance.diagonal() += data.noise;
    const Matrix inverse = inverseOf(covariance), columns = uniformMatrix(size, 3, 3);
    EXPECT_NEAR(hierarchy.logDeterminant(), logDeterminantOf(covariance), 1e-10);
    EXPECT_TRUE(isClose(hierarchy.solve(columns), product(inverse, columns), 1e-11));
    EXPECT_TRUE(isClose(hierarchy.inverseDiagonal(), inverse.diagonal(), 1e-11));
  }
}

// On a line the exponential process is Markov, so a knot on each cut makes the two sides independent.
TEST(Hierarchy, IsExactForAMarkovProcess) {
  Case given{.kernel = {.type = "exponential"}, .likelihood = {"poisson"}, .neighbors = 3, .size = 99, .dimensions = 1};
  const Evaluation exact = evaluationOf(problemOf(given));
  given.inference = Inference::vecchia;
  const Evaluation approximate = evaluationOf(problemOf(given));
  EXPECT_NEAR(approximate.objective, exact.objective, 1e-5);
  EXPECT_TRUE(isClose(approximate.gradient, exact.gradient, 1e-3));
}

}  // namespace
}  // namespace kriglet::inference_tests
