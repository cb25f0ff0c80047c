// Evaluates a costly, smooth function of the latent mean and variance at many targets, by interpolation.
#pragma once

#include <span>

#include "likelihoods/response.hpp"

namespace kriglet {

struct LatentTarget {
  double mean;
  double rootSd;  // √σ, which spreads out the bend where σ falls below the observation's own scatter
  Index row;
};

class SmoothResult {
 public:
  virtual ~SmoothResult() = default;

  // The function to interpolate.
  [[nodiscard]] virtual double smooth(Moments f) const = 0;
  // The result, given that function to within `error`; NaN if that leaves it in doubt.
  [[nodiscard]] virtual double settle(double value, double error) const = 0;
  // The result without interpolation.
  [[nodiscard]] virtual double direct(Moments f) const = 0;
};

// Fits a Chebyshev patch to the box around the targets and settles those that its error allows. The rest are split in
// two and tried again, until they are so few that direct evaluation is cheaper. Overwrites `targets`.
void evaluateByPatches(const SmoothResult& result, std::span<LatentTarget> targets, Vector& out);

}  // namespace kriglet
