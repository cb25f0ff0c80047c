// Newton's method within bounds and a trust region. The curvature is the objective's information, corrected by the
// last few changes of gradient, so that steps are good from the first and converge fast at the end.
#pragma once

#include "estimation/space.hpp"

namespace kriglet {

struct Optimum {
  Vector values;
  double objective = -kInfinity;
  bool converged = false;
  int evaluations = 0;
  std::vector<Evaluation> trace;  // the accepted points
};

struct OptimiserOptions {
  // It stops when the next step promises less than this, and takes that step without evaluating it.
  double tolerance = 1e-6;
  // It gives up when it heads for one of these and is no better.
  std::span<const Optimum> known = {};
};

Optimum maximise(Objective& objective, const Space& space, const Vector& start, const OptimiserOptions& options = {});

// The objective with the space's rescaling; −∞ where it cannot be computed.
Evaluation attempt(Objective& objective, const Space& space, const Vector& values, bool withSlopes);

}  // namespace kriglet
