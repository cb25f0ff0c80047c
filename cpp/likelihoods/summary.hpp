// From the latent mean and variance at each target to what `predict` returns. NaN at a target stays NaN.
#pragma once

#include "likelihoods/response.hpp"

namespace kriglet {

struct Latent {
  Vector mean;
  Vector variance;
};

struct SummaryOptions {
  double level = 0.95;
  double threshold = kNaN;  // on the data's scale; NaN for no exceedance
  // Cross-validated z-scores (NaN skipped). If given, their size sets the observation's interval: Measurement only.
  Vector conformalScores;
};

struct Summary {
  Vector mean, lower, upper, exceedance;
  Vector latentLower, latentUpper;
  Vector observationMean, observationVariance, observationLower, observationUpper, observationExceedance;
};

// `sizes` has an entry a target. Counts cost less a target the more targets there are in one call.
Vector expectedValues(const Response& response, const Latent& latent, const Vector& sizes);
Summary summarise(const Response& response, const Latent& latent, const Vector& sizes, const SummaryOptions& options);

}  // namespace kriglet
