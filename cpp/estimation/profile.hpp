// The likelihood about a fitted model, whose estimated parameters start at their estimates.
#pragma once

#include "inference/problem.hpp"

namespace kriglet {

struct Profile {
  Vector values, logLikelihood;
  double lower = 0, upper = 0;
  Warnings warnings;
};

// With empty `values`, 21 across the interval and a little beyond.
Profile profile(Problem problem, int place, const Vector& values, double level);

// A row for each of `x` and a column for each of `y`.
Matrix likelihoodSurface(const Problem& problem, int xPlace, const Vector& x, int yPlace, const Vector& y,
                         bool optimises);

}  // namespace kriglet
