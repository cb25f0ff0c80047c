#include "checking/cross_validation.hpp"
#include "inference/plain.hpp"
#include "prediction/window.hpp"

namespace kriglet::inference_tests {
namespace {

Targets targetsAt(const Problem& problem, const Points& points) {
  return {points, problem.data->trend.basisAt(points, Matrix(points.rows(), 0))};
}

// Up to `nearest` of the rows outside a fold that are within `maxDistance`.
Indices plainWindow(const Points& points, const Vector& target, WindowOptions window, const Indices& folds, int fold) {
  const Vector distances = (points.rowwise() - target.transpose()).rowwise().norm();
  Indices rows = ascending(distances);
  std::erase_if(rows, [&](int row) { return folds[row] == fold || distances[row] > window.maxDistance; });
  rows.resize(std::min<size_t>(rows.size(), window.nearest));
  return rows;
}

Indices foldsOf(Index size, int count) {
  Indices folds = sequence(size);
  for (int& fold : folds) fold %= count;
  return folds;
}

TEST(Posterior, SolvesTheKrigingSystem) {
  const Points places = uniformMatrix(7, 2, 3);
  for (const Term& term : everyKernel()) {
    for (const int degree : {-1, 0, 1}) {
      if (degree < 0 && specOf({.kernel = term}).kernel.isIntrinsic()) continue;
      SCOPED_TRACE(nameOf(term) + text(", degree %d", degree));
      const Problem problem = problemOf({.kernel = term, .degree = degree, .restricted = true});
      Posterior posterior(problem, valuesIn(problem));
      const Targets targets = targetsAt(problem, places);
      const Kriged expected = plainKriging(problem, sequence(problem.data->size()), places);
      expectKriged(posterior.latentAt(targets, {{.blockSize = 3}}), sequence(7), expected);
      EXPECT_TRUE(isClose(mirrored(posterior.covarianceAt(targets, {})), expected.covariance, 1e-9));
    }
  }
}

TEST(Window, KrigesFromItsOwnNeighbours) {
  for (const int degree : {-1, 0, 1}) {
    for (const WindowOptions options : {WindowOptions{.nearest = 7}, {.maxDistance = 0.45}, {12, 0.45}}) {
      const Problem problem = problemOf({.degree = degree, .size = 45});
      const Data& data = *problem.data;
      Posterior posterior(problem, valuesIn(problem));
      Window window(posterior);
      Warnings warnings;
      const Targets targets = targetsAt(problem, uniformMatrix(6, 2, 3));
      const Indices folds = foldsOf(data.size(), 3);
      const Latent mapped = window.latentAt(targets, targets.basis, options, {}, warnings);
      const Latent held = window.latentAt({data.points}, data.basis, options, {}, warnings, &folds);
      for (int i = 0; i < targets.size(); ++i) {
        const Indices near = plainWindow(data.points, targets.points.row(i), options, folds, -1);
        expectKriged(mapped, {i}, plainKriging(problem, near, targets.points.row(i)));
        const int row = 7 * i;
        const Indices others = plainWindow(data.points, data.points.row(row), options, folds, folds[row]);
        expectKriged(held, {row}, plainKriging(problem, others, data.points.row(row)));
      }
    }
  }
}

TEST(CrossValidation, EqualsKrigingEachFoldFromTheRest) {
  constexpr int kSize = 25;
  for (const int degree : {-1, 0, 1}) {
    // Vecchia's sets hold all these points, so it must agree too.
    for (const Inference inference : {Inference::exact, Inference::vecchia}) {
      for (const int count : {4, kSize}) {
        SCOPED_TRACE(text("degree %d, inference %d, %d folds", degree, int(inference), count));
        const Problem problem = problemOf({.degree = degree, .inference = inference, .size = kSize});
        Posterior posterior(problem, valuesIn(problem));
        Warnings warnings;
        const Indices folds = foldsOf(kSize, count);
        const Latent latent = heldOut(posterior, folds, warnings);
        for (const int fold : {0, 2, count - 1}) {
          Indices members, rest;
          for (int row = 0; row < kSize; ++row) (folds[row] == fold ? members : rest).push_back(row);
          expectKriged(latent, members, plainKriging(problem, rest, rowsOf(problem.data->points, members)));
        }
      }
    }
  }
}

Raster unitRaster(Index width, Index height) {
  Raster raster{Vector::LinSpaced(width, 0, 1), Vector::LinSpaced(height, 1, 0), double(width * height),
                1 / double(height - 1)};
  for (Index cell = 0; cell < width * height; ++cell) raster.mask.push_back(cell % width < 5 + 2 * (cell / width));
  return raster;
}

TEST(FarField, EqualsKrigingEachCell) {
  const Term sum{.type = "sum", .terms = {{.type = "spherical"}, {.type = "linear"}, {.type = "nugget"}}};
  for (const Term& term : {Term{.type = "exponential"}, {.type = "matern", .isRotated = true}, sum}) {
    SCOPED_TRACE(nameOf(term));
    const Problem problem = problemOf({.kernel = term, .degree = 1, .size = 61});
    Posterior posterior(problem, valuesIn(problem));
    const TargetInput input{.raster = unitRaster(133, 35), .sizes = Vector::Ones(1)};
    const Targets cells(input, *problem.data);
    const Latent direct = posterior.latentAt(targetsAt(problem, cells.points), {});
    const Latent fast = posterior.latentAt(cells, {});
    EXPECT_TRUE(isClose(fast.mean, direct.mean, 2e-8));
    EXPECT_TRUE(isClose(fast.variance, direct.variance, 2e-8));
    EXPECT_TRUE(isClose(posterior.latentAt(cells, {{.withVariance = false}}).mean, direct.mean, 2e-8));
    EXPECT_FALSE(isClose(fast.mean, direct.mean, 0)) << "Every tile fell back on direct kriging.";
  }
}

// An approximation: the mean is within a twentieth of a standard deviation, and the variance within 2%.
void expectNearlyExact(const Latent& latent, const Latent& exact) {
  const Vector errors = (latent.mean - exact.mean).cwiseQuotient(exact.variance.cwiseSqrt());
  EXPECT_TRUE(isClose(errors, Vector::Zero(errors.size()), 0.05));
  EXPECT_TRUE(isClose(latent.variance.cwiseQuotient(exact.variance), Vector::Ones(errors.size()), 0.01));
}

TEST(Patches, AreCloseToKrigingFromAllPoints) {
  Case given{.kernel = {.type = "exponential", .isRotated = true}, .size = 500};
  const Problem problem = problemOf(given);
  given.inference = Inference::vecchia;
  Posterior exact(problem, valuesIn(problem)), patches(problemOf(given), valuesIn(problem));
  const Targets targets = targetsAt(problem, uniformMatrix(40, 2, 3));
  expectNearlyExact(patches.latentAt(targets, {}), exact.latentAt(targets, {}));
  Warnings warnings;
  expectNearlyExact(heldOut(patches, sequence(given.size), warnings), heldOut(exact, sequence(given.size), warnings));
}

}  // namespace
}  // namespace kriglet::inference_tests
