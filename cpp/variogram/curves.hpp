// A model's covariance and semivariance as functions of distance.
#pragma once

#include "inference/problem.hpp"

namespace kriglet {

// `direction` is in degrees clockwise from north. NaN takes the long axis, or the first of several length-scales.
// γ(0) = 0, and C(0) includes the noise.
Vector semivarianceAt(const CovarianceSpec& spec, const Vector& distances, double direction = kNaN);
Vector covarianceAt(const CovarianceSpec& spec, const Vector& distances, double direction = kNaN);

// Refuses a kernel that is no function of separation.
void requireStationary(const KernelSpec& spec);

}  // namespace kriglet
