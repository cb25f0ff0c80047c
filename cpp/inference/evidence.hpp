#pragma once

#include "core/objective.hpp"
#include "inference/gls.hpp"
#include "inference/problem.hpp"
#include "linalg/cholesky.hpp"

namespace kriglet {

// A model at given parameters: all that prediction starts from.
struct Solution {
  Working working;
  Gls gls;
  double logLikelihood = 0;
  double jitter = 0;
  std::shared_ptr<const Cholesky> factor;  // of K + diag(noise), if inference is exact
  Vector mode;                             // of the latent values, by Laplace's method
  Warnings warnings;
};

// An inference method: the log likelihood of the parameters, with its gradient and curvature.
class Evidence : public Objective {
 public:
  // The result depends on the values alone, not on earlier evaluations.
  virtual Solution solve(const Vector& values) = 0;
};

// `problem` must outlive the result. Refuses a problem that is too large for its method.
std::unique_ptr<Evidence> makeEvidence(const Problem& problem);

void warnOfJitter(double jitter, Warnings& warnings);

// What REML adds to −2 × the log likelihood: log |XᵀC⁻¹X| − p log 2π, with X in the caller's units.
double restrictionOf(const Gls& gls, const Trend& trend);

}  // namespace kriglet
