#include "inference/problem.hpp"

#include <algorithm>

#include "linalg/small.hpp"

namespace kriglet {
namespace {

// 'auto' is exact up to these sizes, at which a fit takes a second or two.
Index mostExactPoints(const ModelSpec& spec) {
  const bool estimates = !estimatedOf(spec.parameters).empty();
  return spec.isGaussian() ? (estimates ? 2000 : 5000) : (estimates ? 1500 : 2500);
}

}  // namespace

void CovarianceSpec::check(const Domain& domain) const {
  checkKernel(kernel, parameters, domain);
  if (noise != kAbsent) checkRange(parameters[noise], true);
}

Merging ModelSpec::merging() const {
  if (!isGaussian()) return Merging::none;
  return !parameters[noise].estimated && parameters[noise].value == 0 ? Merging::all : Merging::noiseless;
}

Problem::Problem(std::shared_ptr<const Data> shared, ModelSpec given)
    : data(std::move(shared)), spec(std::move(given)) {
  spec.check(data->domain);
  if (spec.dispersion != kAbsent) checkRange(spec.parameters[spec.dispersion], false);
  if (spec.lambda != kAbsent) checkRange(spec.parameters[spec.lambda], true, 1);
  const bool hasIntercept = data->trend.size() > 0 && data->trend.names()[0] == "intercept";
  if (spec.kernel.isIntrinsic() && !(spec.isGaussian() && hasIntercept && spec.restricted)) {
    fail(code::kInvalidOption,
         "A power variogram has no covariance, so it needs Gaussian data, an unknown mean and estimator: 'reml'.");
  }
  checkResponses();
  if (spec.inference == Inference::automatic) {
    spec.inference = data->size() <= mostExactPoints(spec) ? Inference::exact : Inference::vecchia;
  }
}

void Problem::checkResponses() const {
  if (spec.isGaussian() && spec.transform.type == Transform::Type::none) return;
  const Vector values = valuesOf(spec.parameters, 1);
  const Transform transform = transformAt(values);
  const auto likelihood = spec.isGaussian() ? nullptr : likelihoodAt(values);
  for (Index i = 0; i < data->givenY.size(); ++i) {
    if (data->rowOf[i] < 0) continue;
    likelihood ? likelihood->check(data->givenY[i], data->sizes[data->rowOf[i]], i)
               : transform.check(data->givenY[i], i);
  }
}

KernelPtr Problem::kernelAt(const Vector& values) const { return makeKernel(spec.kernel, values, data->domain); }

Transform Problem::transformAt(const Vector& values) const {
  Transform transform = spec.transform;
  if (spec.lambda != kAbsent) transform.lambda = values[spec.lambda];
  return transform;
}

std::unique_ptr<Likelihood> Problem::likelihoodAt(const Vector& values, int quadratureOrder) const {
  LikelihoodOptions options = spec.likelihood;
  if (spec.dispersion != kAbsent) options.dispersion = values[spec.dispersion];
  options.quadratureOrder = quadratureOrder;
  return makeLikelihood(options);
}

std::unique_ptr<Response> Problem::responseAt(const Vector& values, int quadratureOrder) const {
  if (!spec.isGaussian()) return likelihoodAt(values, quadratureOrder);
  return std::make_unique<Measurement>(transformAt(values), zeroStandIn());
}

Points Problem::comparablePoints() const {
  // A length-scale for each dimension says that their units differ, so nearness is measured in each one's spread.
  Points points = data->points;
  if (std::ranges::any_of(spec.kernel.leaves(), [](auto leaf) { return leaf->lengthScales.size() > 1; })) {
    for (Index d = 0; d < points.cols(); ++d) {
      if (const double span = points.col(d).maxCoeff() - points.col(d).minCoeff(); span > 0) points.col(d) /= span;
    }
  }
  return points;
}

// A zero has no density under a root. It is scored as half the least positive value, as if rounded down from that.
double Problem::zeroStandIn() const {
  double least = kInfinity;
  for (Index i = 0; i < data->size() && spec.transform.type != Transform::Type::none; ++i) {
    if (const double value = data->y[i] + spec.transform.shift; value > 0) least = std::min(least, value);
  }
  return least < kInfinity ? least / 2 : 1;
}

double Problem::logJacobian(const Transform& transform) const {
  if (transform.type == Transform::Type::none) return 0;
  const double floor = zeroStandIn();
  double sum = 0;
  for (const double y : data->y) sum += transform.logSlope(y, floor);
  // REML's density is of n − p contrasts. With the whole Jacobian, λ would depend on the data's units.
  return spec.restricted && sum != 0 ? sum * double(data->size() - data->trend.size()) / double(data->size()) : sum;
}

Working Problem::workingAt(const Vector& values) const {
  Working working{.residual = data->y, .base = {}, .noise = data->noise};
  if (spec.isGaussian()) {
    const Transform transform = transformAt(values);
    for (double& value : working.residual) value = transform.forward(value);
    working.noise *= values[spec.noise];
  } else {
    const auto likelihood = likelihoodAt(values);
    for (Index i = 0; i < data->size(); ++i) working.residual[i] = likelihood->guess(data->y[i], data->sizes[i]);
  }
  working.residual.array() -= data->offset;
  working.base = data->leastSquares(working.residual);
  working.residual -= times(data->basis, working.base);
  return working;
}

}  // namespace kriglet
