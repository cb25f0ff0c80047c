#pragma once

#include <functional>

#include "core/objective.hpp"

namespace kriglet {

// A function's gradient and observed information, by central differences in the wanted coordinates.
Evaluation byDifferences(const std::function<double(const Vector&)>& function, const Vector& values,
                         const Indices& wanted, const Parameters& parameters);

}  // namespace kriglet
