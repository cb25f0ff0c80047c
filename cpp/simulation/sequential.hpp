#pragma once

#include "kernels/kernel.hpp"

namespace kriglet {

// Turns standard normals, a row a point and a column a draw, into draws from the prior. In max-min order, each point is
// drawn given its nearest earlier ones: Vecchia's approximation. Nearness is that of the points times `metric`.
void drawSequentially(const Kernel& kernel, const Points& points, const Matrix& metric, Matrix& field);

}  // namespace kriglet
