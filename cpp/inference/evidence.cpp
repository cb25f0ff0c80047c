#include "inference/evidence.hpp"

#include "inference/exact.hpp"
#include "inference/laplace.hpp"
#include "inference/vecchia.hpp"

namespace kriglet {

std::unique_ptr<Evidence> makeEvidence(const Problem& problem) {
  if (!problem.spec.isGaussian()) return makeLaplace(problem);
  if (problem.spec.inference == Inference::exact) return std::make_unique<ExactEvidence>(problem);
  return std::make_unique<VecchiaEvidence>(problem, neighborSetsOf(problem, problem.spec.neighbors));
}

void warnOfJitter(double jitter, Warnings& warnings) {
  if (jitter == 0) return;
  warnings.push_back(
      {"jitter", text("The covariance matrix is singular to rounding, so %g of its diagonal was added as "
                      "jitter. Some noise, or a rougher kernel, would avoid that.",
                      jitter)});
}

double restrictionOf(const Gls& gls, const Trend& trend) {
  double sum = gls.logDeterminant;
  for (Index t = 0; t < trend.size(); ++t) {
    sum -= std::log(2 * std::numbers::pi) + 2 * std::log(trend.toCallerUnits()(t, t));
  }
  return sum;
}

}  // namespace kriglet
