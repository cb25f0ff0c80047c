#pragma once

#include <gtest/gtest.h>

#include "core/error.hpp"
#include "likelihoods/gaussian.hpp"
#include "likelihoods/likelihood.hpp"
#include "likelihoods/summary.hpp"

namespace kriglet::likelihood_tests {

// A binomial likelihood goes by the name of its link.
inline std::unique_ptr<Likelihood> named(const std::string& kind, double dispersion = 0.5) {
  const bool link = kind == "logit" || kind == "probit";
  return makeLikelihood({link ? "binomial" : kind, link ? kind : "", dispersion, 0});
}

inline constexpr const char* kKinds[] = {"logit", "probit", "poisson", "negativeBinomial"};

inline Vector vectorOf(std::initializer_list<double> values) {
  return Eigen::Map<const Vector>(values.begin(), std::ssize(values));
}

// The five-point difference.
template <class Function>
double slopeOf(Function function, double x, double h = 1e-3) {
  return (8 * (function(x + h) - function(x - h)) - (function(x + 2 * h) - function(x - 2 * h))) / (12 * h);
}

template <class Action>
testing::AssertionResult refuses(Action action, const std::string& words) {
  try {
    action();
  } catch (const Error& error) {
    if (std::string(error.what()).find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << error.what();
  }
  return testing::AssertionFailure() << "accepted";
}

}  // namespace kriglet::likelihood_tests
