// Longitude and latitude. Distances are chords, so a kernel that is valid in three dimensions is valid on the sphere.
#pragma once

#include "core/types.hpp"

namespace kriglet {

inline constexpr double kEarthRadius = 6371.0088;

// Refuses a latitude beyond ±90°. `name` is the argument's, and `firstRow` the caller's row of the first point.
void checkLatitudes(const Matrix& lonLat, const char* name, Index firstRow = 0);

// Km from the Earth's centre, z towards the north pole. Equal places give equal rows, however they are written.
Points onSphere(const Matrix& lonLat);

// The arc of the equator that holds all these longitudes: its middle, as near their own numbers as can be, and its
// width.
struct Arc {
  double middle, width;
};
Arc enclosingArc(const Vector& longitudes);

}  // namespace kriglet
