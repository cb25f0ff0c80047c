#pragma once

#include "core/parameters.hpp"

namespace kriglet {

// An objective at a point. Derivatives are by the coordinates of the wanted parameters, in their order.
struct Evaluation {
  Vector values;
  double objective = -kInfinity;
  Vector gradient;
  Matrix information;  // an approximation to minus the Hessian
};

// Variances that scale the whole covariance together. An objective that knows the best common factor in closed form
// applies it, and so evaluates a better point than it was given at no cost.
struct Rescaling {
  Indices places;
  double least = 1, greatest = 1;

  // Applies the allowed factor nearest to `best`, and returns it.
  double apply(double best, Vector& values) const {
    const double factor = best > least ? std::min(best, greatest) : least;
    for (const int place : places) values[place] *= factor;
    return factor;
  }
};

// What the optimiser maximises: a log likelihood, or something in the same units.
class Objective {
 public:
  virtual ~Objective() = default;
  virtual Evaluation evaluate(const Vector& values, const Indices& wanted, const Rescaling& rescaling) = 0;
};

}  // namespace kriglet
