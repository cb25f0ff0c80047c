#pragma once

#include "inference/evidence.hpp"

namespace kriglet {

// ML, REML, transforms and the best common scale, written once on what a method finds out about C = K + diag(noise).
class GaussianEvidence : public Evidence {
 public:
  explicit GaussianEvidence(const Problem& problem) : problem_(problem) {}

  Evaluation evaluate(const Vector& values, const Indices& wanted, const Rescaling& rescaling) final;
  Solution solve(const Vector& values) override;

 protected:
  // With α = C⁻¹r, and P = C⁻¹ for ML or its projection off X for REML. The vectors have an entry a wanted parameter.
  // For λ, ∂C α stands for −2 ∂y/∂λ.
  struct Terms {
    Gls gls;
    double logDeterminant = 0;
    double jitter = 0;
    Vector traces;           // tr(P ∂C)
    Vector quadratics;       // αᵀ ∂C α
    Matrix information;      // its part that no common scale changes
    Matrix dataInformation;  // its part that falls in proportion
  };

  // `columns` is [y, X], and then ∂y/∂λ if λ is wanted.
  virtual Terms termsAt(const Kernel& kernel, double noiseVariance, const Matrix& columns, const Indices& wanted) = 0;

  const Problem& problem_;

 private:
  void prepareColumns(const Vector& values, bool withLambda);
  [[nodiscard]] double freedom() const;
  [[nodiscard]] double logLikelihoodOf(const Terms& terms, double scale) const;

  Matrix columns_;
  double lambda_ = kNaN;
  double logJacobian_ = 0;
};

}  // namespace kriglet
