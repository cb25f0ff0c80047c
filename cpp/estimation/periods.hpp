#pragma once

#include "estimation/space.hpp"

namespace kriglet {

// Starts for an estimated period: the highest peaks of the periodogram along the widest coordinate, and multiples of
// the first, which may be a harmonic. None if the kernel has no period to estimate.
std::vector<double> likelyPeriods(const Problem& problem, const Space& space);

}  // namespace kriglet
