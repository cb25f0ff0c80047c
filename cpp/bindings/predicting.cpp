#include <algorithm>

#include "bindings/guard.hpp"
#include "checking/cross_validation.hpp"
#include "checking/folds.hpp"
#include "checking/scores.hpp"
#include "prediction/mixture.hpp"
#include "prediction/weights.hpp"
#include "simulation/draws.hpp"

namespace kriglet {
namespace {

// Refuses an exposure or trials, and any observation, that cannot occur.
void checkAtTargets(const Posterior& posterior, const TargetInput& input, const Vector& observed = {}) {
  const Problem& problem = posterior.problem;
  const auto likelihood = problem.spec.isGaussian() ? nullptr : problem.likelihoodAt(posterior.values);
  const Transform transform = problem.transformAt(posterior.values);
  for (Index i = 0; i < std::max(observed.size(), likelihood ? input.sizes.size() : 0); ++i) {
    const double y = observed.size() > 0 ? observed[i] : 0, size = input.sizes[std::min(i, input.sizes.size() - 1)];
    if (std::isnan(y + size)) continue;
    likelihood ? likelihood->check(y, size, input.firstRow + i) : transform.check(y, input.firstRow + i);
  }
}

Forecast forecastOf(Cached& model, const Targets& targets, const val& request, Warnings& warnings) {
  LatentOptions options;
  options.withVariance = !fieldOf(request, "withVariance").isFalse();
  options.blockSize = Index(std::min(numberOf(request, "blockSize", double(options.blockSize)), 1e6));
  options.varianceTolerance = numberOf(request, "varianceTolerance", options.varianceTolerance);
  const auto window = readWindow(request);
  const bool withCovariance = flagOf(request, "covariance");
  const auto forecast = [&](Posterior& posterior) {
    Forecast result;
    if (window) {
      warnings.clear();
      std::optional<Window> own;
      Window& moving = &posterior == &model.posterior ? model.window() : own.emplace(posterior);
      result.latent = moving.latentAt(targets, targets.basis, *window, options, warnings);
    } else {
      result.latent = posterior.latentAt(targets, options);
      if (withCovariance) result.covariance = posterior.covarianceAt(targets, options);
    }
    return result;
  };
  if (!flagOf(request, "parameterUncertainty")) return forecast(model.posterior);
  return mixtureOf(model.posterior.problem, model.ensemble(fieldOf(request, "model")), forecast);
}

val covarianceFor(const Targets& targets, const Panels& lower) {
  const Indices& places = targets.placeOf;
  Matrix full(std::ssize(places), std::ssize(places));
  for (Index j = 0; j < full.cols(); ++j) {
    for (Index i = 0; i < full.rows(); ++i)
      full(i, j) = places[i] < 0 || places[j] < 0 ? kNaN : lower.symmetric(places[i], places[j]);
  }
  return toArray(full.data(), full.size());
}

val predictCall(const val& request) {
  Cached& model = cachedModel(fieldOf(request, "model"));
  const Posterior& posterior = model.posterior;
  if (flagOf(request, "covariance")) posterior.requireCovariance(numberOf(fieldOf(request, "targets"), "count"));
  TargetInput input = readTargets(fieldOf(request, "targets"));
  input.finestScale = posterior.problem.spec.kernel.shortestLengthScale(posterior.values);
  checkAtTargets(posterior, input);
  Targets targets(input, *posterior.problem.data);
  Warnings warnings;
  const auto [latent, covariance] = forecastOf(model, targets, request, warnings);
  if (flagOf(request, "noiseIsUncertain"))
    targets.sizes.setConstant(model.ensemble(fieldOf(request, "model")).meanOf(posterior.problem.spec.noise));

  const auto response = posterior.problem.responseAt(posterior.values, int(numberOf(request, "quadratureOrder", 0)));
  const auto column = [&](const Vector& values) {
    return targets.isWhole() ? toArray(values) : toArray(targets.forCaller(values));
  };
  if (!flagOf(request, "uncertainty")) {
    const Latent known{latent.mean, latent.variance.size() > 0 ? latent.variance : Vector::Zero(targets.size())};
    return objectOf(
        {{"mean", column(expectedValues(*response, known, targets.sizes))}, {"warnings", toArray(warnings)}});
  }

  const SummaryOptions options{numberOf(request, "level"), numberOf(request, "threshold"),
                               vectorOf(request, "conformalScores")};
  const Summary summary = summarise(*response, latent, targets.sizes, options);
  const auto distribution = [&](const Vector& mean, const Vector& variance, const Vector& lower, const Vector& upper) {
    return objectOf(
        {{"mean", column(mean)}, {"variance", column(variance)}, {"lower", column(lower)}, {"upper", column(upper)}});
  };
  val ofLatent = distribution(latent.mean, latent.variance, summary.latentLower, summary.latentUpper);
  val observation = distribution(summary.observationMean, summary.observationVariance, summary.observationLower,
                                 summary.observationUpper);
  val result = objectOf({{"mean", column(summary.mean)},
                         {"lower", column(summary.lower)},
                         {"upper", column(summary.upper)},
                         {"latent", ofLatent},
                         {"observation", observation},
                         {"warnings", toArray(warnings)}});
  if (flagOf(request, "covariance")) ofLatent.set("covariance", covarianceFor(targets, covariance));
  if (!std::isnan(options.threshold)) {
    result.set("exceedance", column(summary.exceedance));
    observation.set("exceedance", column(summary.observationExceedance));
  }
  return result;
}

val simulateCall(const val& request) {
  Posterior& posterior = cachedModel(fieldOf(request, "model")).posterior;
  const TargetInput input = readTargets(fieldOf(request, "targets"));
  checkAtTargets(posterior, input);
  const DrawOptions options{placeOf(request, "draws"), std::uint64_t(std::int64_t(numberOf(request, "seed"))),
                            std::uint64_t(numberOf(request, "firstDraw")),
                            DrawOptions::Scale(placeOf(request, "scale")), matrixOf(request, "normals")};
  return toArrays(simulate(posterior, Targets(input, *posterior.problem.data), options));
}

val normalsCall(const val& request) {
  Random random(std::int64_t(numberOf(request, "seed")));
  Vector normals(placeOf(request, "count"));
  for (double& value : normals) value = random.normal();
  return toArray(normals);
}

val krigingWeightsCall(const val& request) {
  Cached& model = cachedModel(fieldOf(request, "model"));
  const Data& data = *model.posterior.problem.data;
  const TargetInput input = readTargets(fieldOf(request, "targets"));
  const Targets target(input, data);
  const auto window = target.size() > 0 ? readWindow(request) : std::nullopt;
  const Indices rows = window ? model.window().neighborsOf(target.points.row(0), *window) : sequence(data.size());
  return toArray(krigingWeights(model.posterior, target, rows));
}

val kernelWeightsCall(const val& request) {
  return toArray(kernelWeights(cachedModel(fieldOf(request, "model")).posterior));
}

val scoresFor(const Posterior& posterior, const Latent& latent, const Indices& rows, const Vector& y,
              const Vector& sizes, const val& request, const Warnings& warnings) {
  const Latent own{entriesOf(latent.mean, rows), entriesOf(latent.variance, rows)};
  const Scores scores = scoreHeldOut(*posterior.problem.responseAt(posterior.values), own, y, entriesOf(sizes, rows),
                                     numberOf(request, "level"), std::int64_t(numberOf(request, "seed")));
  val result = objectOf({{"mean", toArray(scores.mean)},
                         {"variance", toArray(scores.variance)},
                         {"lower", toArray(scores.lower)},
                         {"upper", toArray(scores.upper)},
                         {"residual", toArray(scores.residual)},
                         {"zScore", toArray(scores.zScore)},
                         {"pit", toArray(scores.pit)},
                         {"warnings", toArray(warnings)}});
  for (const auto& [name, value] : scores.overall) result.set(name, value);
  val bins = val::array();
  for (int i = 0; const auto& [predicted, observed, count] : scores.reliability) {
    bins.set(i++, objectOf({{"predicted", val(predicted)}, {"observed", val(observed)}, {"count", val(count)}}));
  }
  if (!scores.reliability.empty()) result.set("reliability", bins);
  return result;
}

Indices readFolds(const val& folds, const Data& data, double seed) {
  if (const double count = numberOf(folds, "count"); count > 0)
    return randomFolds(data, Index(std::min(count, 1e9)), std::int64_t(seed));
  if (const double side = numberOf(folds, "side"); side > 0) return spatialFolds(data, side);
  const Vector labels = vectorOf(folds, "labels");
  return labels.size() > 0 ? labelledFolds(data, labels) : sequence(data.size());
}

val crossValidateCall(const val& request) {
  Cached& model = cachedModel(fieldOf(request, "model"));
  Posterior& posterior = model.posterior;
  const Data& data = *posterior.problem.data;
  if (data.size() < 2) fail(code::kInsufficientData, "Cross-validation needs at least two rows.");
  const Indices folds = readFolds(fieldOf(request, "folds"), data, numberOf(request, "seed"));
  Warnings warnings;
  const auto window = readWindow(request);
  const Latent latent = window
                            ? model.window().latentAt({data.points, {}, {}}, data.basis, *window, {}, warnings, &folds)
                            : heldOut(posterior, folds, warnings);
  const Vector& sizes = posterior.problem.spec.isGaussian() ? posterior.working().noise : data.sizes;
  return scoresFor(posterior, latent, data.rowOf, data.givenY, sizes, request, warnings);
}

val scoreCall(const val& request) {
  Cached& model = cachedModel(fieldOf(request, "model"));
  const TargetInput input = readTargets(fieldOf(request, "targets"));
  const Vector y = vectorOf(request, "y");
  checkAtTargets(model.posterior, input, y);
  const Targets targets(input, *model.posterior.problem.data);
  Warnings warnings;
  const Latent latent = forecastOf(model, targets, request, warnings).latent;
  return scoresFor(model.posterior, latent, targets.placeOf, y, targets.sizes, request, warnings);
}

}  // namespace

EMSCRIPTEN_BINDINGS(predicting) {
  emscripten::function("predict", &guarded<predictCall>);
  emscripten::function("simulate", &guarded<simulateCall>);
  emscripten::function("standardNormals", &guarded<normalsCall>);
  emscripten::function("krigingWeights", &guarded<krigingWeightsCall>);
  emscripten::function("kernelWeights", &guarded<kernelWeightsCall>);
  emscripten::function("crossValidate", &guarded<crossValidateCall>);
  emscripten::function("score", &guarded<scoreCall>);
}

}  // namespace kriglet
