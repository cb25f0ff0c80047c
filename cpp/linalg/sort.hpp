#pragma once

#include "core/types.hpp"

namespace kriglet {

// Sorts distinct numbers. A few dozen are placed by counting the smaller ones, which has no branch to mispredict.
void sortDistinct(Indices& values);

}  // namespace kriglet
