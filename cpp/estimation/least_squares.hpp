#pragma once

#include "core/objective.hpp"
#include "inference/problem.hpp"
#include "variogram/empirical.hpp"

namespace kriglet {

enum class Weighting { cressie, pairsOverDistance, pairs, equal };

// −(m/2) log S, where S is the weighted sum of squares over m bins. That is a Gaussian profile likelihood, so the
// optimiser's tolerances mean the same as for the others, and its Newton steps are Gauss–Newton's.
class LeastSquares final : public Objective {
 public:
  // The arguments must outlive it.
  LeastSquares(const CovarianceSpec& spec, const EmpiricalVariogram& bins, Weighting weighting);

  Evaluation evaluate(const Vector& values, const Indices& wanted, const Rescaling& rescaling) override;
  [[nodiscard]] double sumOfSquares() const { return sumOfSquares_; }  // at the last evaluation

 private:
  const CovarianceSpec& spec_;
  const EmpiricalVariogram& bins_;
  bool isRelative_;
  Vector roots_;  // of the weights
  double sumOfSquares_ = 0;
};

struct VariogramFit {
  Vector values;
  double objective;
  bool converged;
  Warnings warnings;
};

VariogramFit fitVariogram(const CovarianceSpec& spec, const EmpiricalVariogram& bins, Weighting weighting);

}  // namespace kriglet
