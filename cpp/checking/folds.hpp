// A fold, numbered from 0, for each row of the data.
#pragma once

#include <cstdint>

#include "inference/data.hpp"

namespace kriglet {

Indices randomFolds(const Data& data, Index count, std::uint64_t seed);

// From a number for each of the caller's rows.
Indices labelledFolds(const Data& data, const Vector& labels);

// The cells of a square lattice that starts at the data's least coordinates.
Indices spatialFolds(const Data& data, double side);

}  // namespace kriglet
