#pragma once

#include "inference/evidence.hpp"

namespace kriglet {

// Laplace's approximation to the evidence, for any likelihood but the Gaussian.
std::unique_ptr<Evidence> makeLaplace(const Problem& problem);

}  // namespace kriglet
