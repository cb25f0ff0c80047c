#pragma once

#include "likelihoods/likelihood.hpp"

namespace kriglet {

// Successes in `size` trials, with the logit or the probit link. Bernoulli data has one trial.
std::unique_ptr<Likelihood> makeBinomial(const LikelihoodOptions& options);

}  // namespace kriglet
