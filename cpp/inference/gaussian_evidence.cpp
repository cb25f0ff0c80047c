#include "inference/gaussian_evidence.hpp"

#include "linalg/small.hpp"

namespace kriglet {

void GaussianEvidence::prepareColumns(const Vector& values, bool withLambda) {
  const Data& data = *problem_.data;
  const Transform transform = problem_.transformAt(values);
  if (transform.lambda == lambda_ && columns_.cols() == 1 + data.trend.size() + withLambda) return;
  columns_ = sideBySide(problem_.workingAt(values).residual, data.basis);
  if (withLambda) columns_ = sideBySide(columns_, data.y.unaryExpr([&](double y) { return transform.lambdaSlope(y); }));
  logJacobian_ = problem_.logJacobian(transform);
  lambda_ = transform.lambda;
}

double GaussianEvidence::freedom() const {
  return double(problem_.data->size() - (problem_.spec.restricted ? problem_.data->trend.size() : 0));
}

// With C multiplied by `scale`.
double GaussianEvidence::logLikelihoodOf(const Terms& terms, double scale) const {
  const Data& data = *problem_.data;
  const double restriction = problem_.spec.restricted ? restrictionOf(terms.gls, data.trend) : 0;
  return logJacobian_ - (double(data.size()) * std::log(2 * std::numbers::pi) + terms.logDeterminant + restriction +
                         freedom() * std::log(scale) + terms.gls.quadratic / scale) /
                            2;
}

Evaluation GaussianEvidence::evaluate(const Vector& values, const Indices& wanted, const Rescaling& rescaling) {
  const bool withLambda = !wanted.empty() && wanted.back() == problem_.spec.lambda;
  prepareColumns(values, withLambda);
  const Terms terms = termsAt(*problem_.kernelAt(values), values[problem_.spec.noise], columns_, wanted);

  Evaluation result;
  result.values = values;
  const double scale = rescaling.apply(terms.gls.quadratic / freedom(), result.values);
  result.objective = logLikelihoodOf(terms, scale);
  if (wanted.empty()) return result;
  result.gradient = (terms.quadratics / scale - terms.traces) / 2;
  result.information = terms.information + terms.dataInformation / scale;
  if (withLambda) {
    // The Jacobian is (λ − 1) Σ log y, and that sum is minus the Jacobian of the logarithm.
    Transform logarithm = problem_.transformAt(values);
    logarithm.lambda = 0;
    result.gradient[result.gradient.size() - 1] -= problem_.logJacobian(logarithm);
  }
  return result;
}

Solution GaussianEvidence::solve(const Vector& values) {
  prepareColumns(values, false);
  const Terms terms = termsAt(*problem_.kernelAt(values), values[problem_.spec.noise], columns_, {});
  Solution solution;
  solution.working = problem_.workingAt(values);
  solution.gls = terms.gls;
  solution.logLikelihood = logLikelihoodOf(terms, 1);
  solution.jitter = terms.jitter;
  return solution;
}

}  // namespace kriglet
