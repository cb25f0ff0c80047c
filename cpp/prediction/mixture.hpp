#pragma once

#include <functional>

#include "estimation/uncertainty.hpp"
#include "prediction/posterior.hpp"

namespace kriglet {

// The latent function at some targets.
struct Forecast {
  Latent latent;
  Panels covariance;  // its lower triangle, if wanted
};

// The mean and covariance over an ensemble of parameters: the mean of the covariances plus the covariance of the means.
Forecast mixtureOf(const Problem& problem, const Ensemble& ensemble,
                   const std::function<Forecast(Posterior&)>& forecast);

}  // namespace kriglet
