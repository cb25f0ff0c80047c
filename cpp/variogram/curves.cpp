#include "variogram/curves.hpp"

#include "kernels/family.hpp"
#include "kernels/matrices.hpp"

namespace kriglet {
namespace {

// With C(0) last.
Vector covariancesAlong(const CovarianceSpec& spec, const Vector& distances, double direction) {
  requireStationary(spec.kernel);
  const Vector values = valuesOf(spec.parameters);
  Domain domain{std::isnan(direction) ? 1 : 2};
  for (const KernelSpec* leaf : spec.kernel.leaves()) {
    domain.dimensions =
        std::max({domain.dimensions, Index(leaf->lengthScales.size()), Index(leaf->angle != kAbsent ? 2 : 1)});
    if (leaf->angle != kAbsent && std::isnan(direction)) direction = values[leaf->angle];
  }
  spec.check(domain);

  const Index count = distances.size();
  Points offsets = Points::Zero(count + 1, domain.dimensions);
  for (Index i = 0; i < count; ++i) {
    if (distances[i] < 0)
      fail(code::kInvalidInput, "distances[%d] is %g, and a distance cannot be negative.", int(i), distances[i]);
    offsets(i, 0) = std::isnan(distances[i]) ? 0 : distances[i];
  }
  if (!std::isnan(direction)) {
    offsets.col(1) = offsets.col(0) * std::cos(direction * kRadiansPerDegree);
    offsets.col(0) *= std::sin(direction * kRadiansPerDegree);
  }
  Vector covariances =
      covariancesOf(*makeKernel(spec.kernel, values, domain), offsets, Points::Zero(count + 1, domain.dimensions));
  covariances[count] += values[spec.noise];
  for (Index i = 0; i < count; ++i) {
    if (!(distances[i] > 0)) covariances[i] = distances[i] == 0 ? covariances[count] : kNaN;
  }
  return covariances;
}

}  // namespace

void requireStationary(const KernelSpec& spec) {
  for (const KernelSpec* leaf : spec.leaves()) {
    if (leaf->family->isStationary) continue;
    fail(code::kInvalidParameter,
         "The %s kernel is no function of distance, so it has no variogram. For a linear "
         "variogram use { type: 'power', power: 1 }.",
         leaf->family->name);
  }
}

Vector semivarianceAt(const CovarianceSpec& spec, const Vector& distances, double direction) {
  const Vector covariances = covariancesAlong(spec, distances, direction);
  return covariances[distances.size()] - covariances.head(distances.size()).array();
}

Vector covarianceAt(const CovarianceSpec& spec, const Vector& distances, double direction) {
  if (spec.kernel.isIntrinsic())
    fail(code::kInvalidParameter, "A power variogram has no covariance. Use semivariance.");
  return covariancesAlong(spec, distances, direction).head(distances.size());
}

}  // namespace kriglet
