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

// The prior is flat in the log of the total variance and in the root of the noise's share of it, times a wide normal
// near the estimate in each coordinate but the noise's. λ is held.
Ensemble ensembleOf(Problem problem);

}  // namespace kriglet
