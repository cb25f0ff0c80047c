#pragma once

#include "estimation/optimiser.hpp"
#include "inference/evidence.hpp"

namespace kriglet {

struct Fit {
  Parameters parameters;  // with the bounds that were used
  Optimum optimum;
  std::optional<Solution> solution;
  Warnings warnings;
};

// Maximises the likelihood over the estimated parameters. Without `solves`, the model is not factored at the result.
Fit fit(const Problem& problem, bool solves = true);

Space spaceOf(const Problem& problem);

}  // namespace kriglet
