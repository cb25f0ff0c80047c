#pragma once

#include "estimation/optimiser.hpp"
#include "inference/evidence.hpp"

namespace kriglet {

// The best maximum of the likelihood. Large data is searched on cheaper likelihoods first, so that the dear one is
// evaluated only a few times. Warns if the maximum is no better than white noise.
Optimum maximiseLikelihood(const Problem& problem, const Space& space, Evidence& evidence, Warnings& warnings);

}  // namespace kriglet
