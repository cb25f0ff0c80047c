// Quantiles and tail probabilities of a new count, for one target and for a whole map.
#pragma once

#include "likelihoods/likelihood.hpp"
#include "likelihoods/summary.hpp"

namespace kriglet {

// The least count whose distribution function reaches p. ∞ if that is beyond 10³⁰⁰.
double countQuantile(const Likelihood& likelihood, double p, Moments f, double size);

// The same at every target, far faster than one by one.
Vector countQuantiles(const Likelihood& likelihood, double p, const Latent& latent, const Vector& sizes);

// P(Y > threshold) at every target.
Vector countExceedances(const Likelihood& likelihood, double threshold, const Latent& latent, const Vector& sizes);

}  // namespace kriglet
