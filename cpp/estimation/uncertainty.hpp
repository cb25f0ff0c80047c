// The uncertainty of a fitted model's estimated parameters, which start at their estimates.
#pragma once

#include "inference/problem.hpp"

namespace kriglet {

// From the observed information, for each estimated parameter. NaN on a bound, or if the likelihood has no peak.
Vector standardErrors(const Problem& problem);

// Weighted values of the parameters that stand for their posterior.
struct Ensemble {
  std::vector<Vector> members;
  std::vector<double> weights;

  [[nodiscard]] double meanOf(int place) const;
};

// The prior is flat in the noise's standard deviation, and otherwise a wide normal in each coordinate. λ is held.
Ensemble ensembleOf(Problem problem);

}  // namespace kriglet
