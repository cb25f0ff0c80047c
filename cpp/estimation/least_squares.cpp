#include "estimation/least_squares.hpp"

#include "estimation/search.hpp"
#include "kernels/matrices.hpp"
#include "linalg/small.hpp"
#include "variogram/curves.hpp"

namespace kriglet {

LeastSquares::LeastSquares(const CovarianceSpec& spec, const EmpiricalVariogram& bins, Weighting weighting)
    : spec_(spec), bins_(bins), isRelative_(weighting == Weighting::cressie), roots_(bins.pairs.cwiseSqrt()) {
  if (weighting == Weighting::equal) roots_.setOnes();
  for (Index i = 0; i < roots_.size(); ++i) {
    // As in gstat, a bin at distance 0 is left out where its weight would be infinite.
    if (weighting == Weighting::pairsOverDistance) roots_[i] *= bins.distance[i] > 0 ? 1 / bins.distance[i] : 0;
    if (isRelative_ && bins.distance[i] == 0 && spec.parameters[spec.noise].value == 0) roots_[i] = 0;
  }
}

Evaluation LeastSquares::evaluate(const Vector& values, const Indices& wanted, const Rescaling& rescaling) {
  const Index bins = roots_.size(), count = std::ssize(wanted);
  Points offsets = Points::Zero(bins + 1, 1);
  offsets.topRows(bins) = bins_.distance;
  Matrix slopes = Matrix::Zero(padded(bins + 1), count);
  std::vector<double*> destinations(values.size());
  for (Index k = 0; k < count; ++k) destinations[wanted[k]] = slopes.col(k).data();
  const Vector covariances =
      covariancesOf(*makeKernel(spec_.kernel, values, {}), offsets, Points::Zero(bins + 1, 1), destinations);
  Vector gamma = (values[spec_.noise] + (covariances[bins] - covariances.head(bins).array())).max(1e-100);

  // A residual is a − b, where a common scale multiplies b, or under Cressie's weights divides a.
  const Vector observed = roots_.cwiseProduct(isRelative_ ? bins_.gamma.cwiseQuotient(gamma) : bins_.gamma);
  const Vector modelled = isRelative_ ? roots_ : Vector(roots_.cwiseProduct(gamma));
  Evaluation result;
  result.values = values;
  const double overlap = observed.dot(modelled);
  const double scale =
      rescaling.apply(isRelative_ ? observed.squaredNorm() / overlap : overlap / modelled.squaredNorm(), result.values);
  const Vector residuals = isRelative_ ? Vector(observed / scale - modelled) : Vector(observed - modelled * scale);
  sumOfSquares_ = residuals.squaredNorm();
  const double total = sumOfSquares_ + 1e-22 * (isRelative_ ? modelled : observed).squaredNorm() + 1e-300;
  result.objective = -double(bins) / 2 * std::log(total);

  // Minus the residuals' derivatives.
  Matrix jacobian(bins, count);
  for (Index k = 0; k < count; ++k) {
    for (Index i = 0; i < bins; ++i) {
      const double change = wanted[k] == spec_.noise ? values[spec_.noise] : slopes(bins, k) - slopes(i, k);
      jacobian(i, k) = change * (isRelative_ ? observed[i] / (scale * gamma[i]) : roots_[i] * scale);
    }
  }
  result.gradient = crossProduct(jacobian, residuals) * (double(bins) / total);
  result.information = crossProduct(jacobian, jacobian) * (double(bins) / total);
  return result;
}

VariogramFit fitVariogram(const CovarianceSpec& spec, const EmpiricalVariogram& bins, Weighting weighting) {
  spec.check({});
  requireStationary(spec.kernel);
  const Index count = bins.distance.size();
  if (count == 0 || bins.distance.maxCoeff() == 0) {
    fail(code::kInsufficientData, "The variogram has no bins at a distance above 0, so there is nothing to fit.");
  }
  Magnitudes sizes;
  const bool isConstant = bins.gamma.maxCoeff() == 0;
  sizes.variance = sizes.leastVariance = sizes.greatestVariance = isConstant ? 1e-20 : bins.gamma.maxCoeff();
  sizes.diameter = 2 * bins.distance.maxCoeff();
  sizes.spacing = (bins.distance.array() > 0).select(bins.distance, kInfinity).minCoeff() / 2;
  sizes.points = double(count);
  const Space space(spec, sizes);
  LeastSquares objective(spec, bins, weighting);

  VariogramFit result{space.typical, 0, true, {}};
  if (count < std::ssize(space.free)) {
    result.warnings.push_back({"few-points", text("%d bins cannot settle %d parameters. Use more bins, or fix some.",
                                                  int(count), int(space.free.size()))});
  }
  if (isConstant) {
    result.warnings.push_back({"constant-data", "The variogram is 0 everywhere, so no covariance can be estimated."});
  } else if (!space.free.empty()) {
    Search search(objective, space, 1e-8,
                  {sizes.diameter / 2, sizes.diameter / 4, sizes.diameter / 6, sizes.diameter / 10});
    search.explore();
    search.exploreEdges();
    search.polish();
    result.values = search.optima()[0].values;
    result.converged = search.optima()[0].converged;
    space.warnOfBounds(result.values, result.warnings);
    if (!result.converged) result.warnings.push_back({"not-converged", "The least-squares minimum was not reached."});
  }
  objective.evaluate(result.values, {}, {});
  result.objective = objective.sumOfSquares();

  CovarianceSpec fitted = spec;
  for (Index i = 0; i < result.values.size(); ++i) fitted.parameters[i].value = result.values[i];
  const Vector curve = semivarianceAt(fitted, bins.distance.cwiseMax(sizes.spacing));
  if (!isConstant && !space.free.empty() && count > 1 && curve.minCoeff() > 0.95 * curve.maxCoeff()) {
    result.warnings.push_back({"no-structure", "No spatial structure was found: the fitted variogram is flat."});
  }
  return result;
}

}  // namespace kriglet
