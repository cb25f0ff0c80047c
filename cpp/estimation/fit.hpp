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
// It may change the problem's `neighbors` and `corrected`, if the spec allows.
Fit fit(Problem& problem, bool solves = true);

}  // namespace kriglet
