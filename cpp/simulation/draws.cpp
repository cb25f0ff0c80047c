#include "simulation/draws.hpp"

#include "linalg/products.hpp"
#include "linalg/small.hpp"
#include "prediction/patches.hpp"
#include "simulation/sequential.hpp"

namespace kriglet {
namespace {

constexpr Index kMostDenseTargets = 1600;

// What a draw's random numbers are for.
enum Stream : std::uint8_t { kAtTargets, kAtData, kOfResponses, kStreams };

Random streamOf(const DrawOptions& options, Index draw, Stream stream) {
  return Random(options.seed, (options.first + draw) * kStreams + stream);
}

Matrix normalsOf(const DrawOptions& options, Index rows, Stream stream) {
  Matrix normals(rows, options.count);
  for (Index draw = 0; draw < options.count; ++draw) {
    Random random = streamOf(options, draw, stream);
    for (double& value : normals.col(draw)) value = random.normal();
  }
  return normals;
}

// L z. A fixed jitter keeps the draws continuous in the parameters.
Matrix denseErrors(Posterior& posterior, const Targets& targets, const Matrix& normals) {
  const Panels covariance = posterior.covarianceAt(targets, {});
  const Vector prior = targets.priorVariances(*posterior.kernel);
  Cholesky factor;
  factor.factor(targets.size(), [&](Panels& lower) {
    lower = covariance;
    for (Index i = 0; i < prior.size(); ++i) lower(i, i) += (1e-11 + factor.jitter()) * prior[i] + 1e-100;
  });
  Panels rows;
  rows.assignTransposed(normals);
  Matrix errors = productOf(factor.lower(), rows);
  for (Index i = 0; i < errors.rows(); ++i) errors.row(i) *= covariance(i, i) > 0 ? 1 : 0;
  return errors;
}

// Conditioning by kriging (Matheron's rule): the error of kriging a draw from the prior is a draw of the error.
Matrix krigedErrors(Posterior& posterior, const Targets& targets, const Matrix& normals, const DrawOptions& options) {
  const Data& data = *posterior.problem.data;
  const Index size = data.size(), terms = data.trend.size();
  const Matrix extra = normalsOf(options, 2 * size + terms, kAtData);
  Points points(size + targets.size(), targets.points.cols());
  points << data.points, targets.points;
  Matrix field(points.rows(), options.count);
  field << extra.topRows(size), normals;
  drawSequentially(*posterior.kernel, points, metricOf(posterior.problem.spec.kernel, posterior.values, points.cols()),
                   field);
  if (size == 0) return field;

  const Vector deviations = posterior.solution().working.noise.cwiseSqrt();
  const Matrix observed = field.topRows(size) + deviations.asDiagonal() * extra.middleRows(size, size);
  const Matrix smoothed = posterior.smootherOf(sideBySide(observed, data.basis))->smooth(targets, {false}).values;
  const Matrix ofMean = times(posterior.solution().gls.root, extra.bottomRows(terms));
  return field.bottomRows(targets.size()) - smoothed.leftCols(options.count) +
         times(targets.basis - smoothed.rightCols(terms), ofMean);
}

}  // namespace

Matrix simulate(Posterior& posterior, const Targets& targets, const DrawOptions& options) {
  // A power variogram's stand-in covariance holds only on the domain, which must then take in the targets.
  if (const Problem& problem = posterior.problem; problem.spec.kernel.isIntrinsic() && targets.size() > 0) {
    const double reach = (targets.points.rowwise() - problem.data->points.row(0)).rowwise().norm().maxCoeff();
    if (reach > problem.data->domain.diameter) {
      auto data = std::make_shared<Data>(*problem.data);
      data->domain.diameter = 2 * reach;
      Posterior wider({data, problem.spec}, posterior.values);
      return simulate(wider, targets, options);
    }
  }
  const auto callerRows = Index(targets.placeOf.size());
  const double points = double(callerRows) + double(posterior.problem.data->size());
  requireMemory((48 * double(options.count) + 250) * points,
                text("%d draws at %d targets", int(options.count), int(callerRows)),
                "Use fewer targets, or make the draws in parts with firstDraw.");
  Indices complete;
  for (int i = 0; i < callerRows; ++i) {
    if (targets.placeOf[i] >= 0) complete.push_back(i);
  }
  const Matrix normals =
      rowsOf(options.normals.size() > 0 ? options.normals : normalsOf(options, callerRows, kAtTargets), complete);
  Matrix draws = targets.size() <= kMostDenseTargets ? denseErrors(posterior, targets, normals)
                                                     : krigedErrors(posterior, targets, normals, options);
  const Vector mean = posterior.latentAt(targets, {{false}}).mean;

  const auto response = posterior.problem.responseAt(posterior.values);
  Matrix result(callerRows, options.count);
  for (Index draw = 0; draw < options.count; ++draw) {
    Vector values = draws.col(draw) + mean;
    Random random = streamOf(options, draw, kOfResponses);
    for (Index i = 0; i < values.size() && options.scale != DrawOptions::Scale::latent; ++i) {
      values[i] = options.scale == DrawOptions::Scale::mean ? response->inverseLink(values[i], targets.sizes[i])
                                                            : response->draw(values[i], targets.sizes[i], random);
    }
    result.col(draw) = targets.forCaller(values);
  }
  return result;
}

}  // namespace kriglet
