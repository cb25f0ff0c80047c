#pragma once

#include <span>

#include "core/types.hpp"

namespace kriglet {

// Arranges `rows` so that its first half lies below its second along the widest dimension, and returns that dimension.
Index bisect(const Points& points, std::span<int> rows);

}  // namespace kriglet
