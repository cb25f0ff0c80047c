#pragma once

#include "inference/gaussian_evidence.hpp"

namespace kriglet {

// Refuses exact inference that would not fit, if it holds this many triangles of n × n at once.
void requireExact(Index points, int triangles);

void factorCovariance(Cholesky& factor, const Kernel& kernel, const Points& points, const Vector& noise,
                      double leastJitter = 0);

// P = C⁻¹ − G Gᵀ from C⁻¹, where G = C⁻¹X · root.
void projectOffTrend(Panels& inverse, const Matrix& solvedBasis, const Gls& gls);

// tr(P ∂K) and ∂K α for each wanted parameter, and zeros for those that are not the kernel's.
// Each panel of ∂K is used as it is made, so none is stored.
struct KernelSlopes {
  Vector traces;
  Matrix products;
};
KernelSlopes kernelSlopes(const Kernel& kernel, const Points& points, const Panels& weights, const Vector& alpha,
                          const Indices& wanted, Index parameters);

// The average information ½ VᵀPV, where V holds ∂C α. It costs n², and Fisher's would cost n³.
Matrix averageInformation(const Cholesky& factor, const Matrix& products, const Matrix& solvedBasis, const Gls& gls);

class ExactEvidence final : public GaussianEvidence {
 public:
  explicit ExactEvidence(const Problem& problem);
  Solution solve(const Vector& values) override;

 private:
  Terms termsAt(const Kernel& kernel, double noiseVariance, const Matrix& columns, const Indices& wanted) override;

  Cholesky factor_;
};

}  // namespace kriglet
