#pragma once

// Small models and their data, described by value.
#include "inference/evidence.hpp"
#include "kernels/family.hpp"
#include "matrices.hpp"

namespace kriglet::inference_tests {

// A family, or a "sum" or "product" of terms.
struct Term {
  std::string type;
  std::vector<Term> terms;
  std::vector<double> lengthScales = {0.4};
  double shape = 1.3;
  bool isRotated = false;
};

inline constexpr double kVariance = 1.7, kAngle = 25, kRatio = 0.6;

struct Case {
  Term kernel = {.type = "matern", .shape = 1.5};
  int degree = 0;  // −1 for a known mean
  bool restricted = false;
  bool boxCox = false;
  LikelihoodOptions likelihood;
  Inference inference = Inference::exact;
  int neighbors = 30;
  Index size = 13;
  Index dimensions = 2;
  double noise = 0.2;
};

// Every registered family, so that a new one is tested without being named here; and each way to build on them.
std::vector<Term> everyKernel();
std::string nameOf(const Term& term);

ModelSpec specOf(const Case& given);
// A wave with noise on the unit cube, whose rows have their own noise variances or sizes.
Problem problemOf(const Case& given);

inline Vector valuesIn(const Problem& problem) { return valuesOf(problem.spec.parameters); }

// The objective and its gradient in every parameter.
inline Evaluation evaluationOf(const Problem& problem) {
  return makeEvidence(problem)->evaluate(valuesIn(problem), sequence(std::ssize(problem.spec.parameters)), {});
}

// By central differences in each parameter's coordinate.
template <class Function>
Vector differencesOf(Function function, const Parameters& parameters, double step) {
  const Vector values = valuesOf(parameters);
  Vector slopes(values.size());
  for (Index k = 0; k < values.size(); ++k) {
    Vector above = values, below = values;
    above[k] = parameters[k].moved(values[k], step), below[k] = parameters[k].moved(values[k], -step);
    slopes[k] = (function(above) - function(below)) / (2 * step);
  }
  return slopes;
}

}  // namespace kriglet::inference_tests
