#pragma once

#include "inference/evidence.hpp"
#include "likelihoods/summary.hpp"
#include "prediction/smoother.hpp"

namespace kriglet {

struct LatentOptions : SmoothOptions {
  double varianceTolerance = 1e-6;
};

// The latent function given the data, at given parameters. Each costly part is made when it is first needed.
class Posterior {
 public:
  Posterior(Problem problem, Vector values, std::optional<Solution> solution = {});

  const Solution& solution();
  // The Gaussian observations. For Gaussian data this factors nothing.
  const Working& working();
  // [r, X], where r is the residual of the estimated mean.
  Matrix columns();

  Smoother& smoother();
  // For other columns than those above.
  std::unique_ptr<Smoother> smootherOf(const Matrix& columns);

  // Universal kriging: with u = x − XᵀC⁻¹k, the variance is k(0) − kᵀC⁻¹k + uᵀ Cov(β) u.
  Latent latentAt(const Targets& targets, const LatentOptions& options);
  // Its lower triangle, and the check that it fits in memory.
  Panels covarianceAt(const Targets& targets, const LatentOptions& options);
  void requireCovariance(double targets) const;

  [[nodiscard]] double bytes() const;

  const Problem problem;
  const Vector values;
  const KernelPtr kernel;

 private:
  Latent latentFrom(const Targets& targets, const Smoothed& smoothed, const LatentOptions& options);
  // The rows of u · root, whose products are the mean's part of the covariance.
  Matrix trendErrors(const Targets& targets, const Smoothed& smoothed);

  std::optional<Solution> solution_;
  std::optional<Working> working_;
  std::unique_ptr<Smoother> smoother_;
};

// Takes rounding off a posterior variance, and refuses one that is negative beyond `tolerance` of the prior's.
double checkedVariance(double variance, double prior, double tolerance);

}  // namespace kriglet
