#include "spatial/sphere.hpp"

#include "core/error.hpp"
#include "core/parameters.hpp"

namespace kriglet {
namespace {

// In [−180, 180).
double wrapped(double longitude) { return longitude - 360 * std::floor((longitude + 180) / 360); }

}  // namespace

void checkLatitudes(const Matrix& lonLat, const char* name, Index firstRow) {
  if (lonLat.cols() != 2) {
    fail(code::kInvalidInput, "With 'lonlat', %s needs two coordinates, longitude then latitude, and it has %d.", name,
         int(lonLat.cols()));
  }
  for (Index i = 0; i < lonLat.rows(); ++i) {
    if (std::abs(lonLat(i, 1)) > 90) {
      fail(code::kInvalidInput,
           "%s[%d] has latitude %g, beyond ±90°. Are the columns swapped? Longitude comes first, then latitude.", name,
           int(firstRow + i), lonLat(i, 1));
    }
  }
}

Points onSphere(const Matrix& lonLat) {
  Points points(lonLat.rows(), 3);
  for (Index i = 0; i < points.rows(); ++i) {
    const double longitude = wrapped(lonLat(i, 0)) * kRadiansPerDegree, latitude = lonLat(i, 1) * kRadiansPerDegree;
    const double parallel = std::abs(lonLat(i, 1)) == 90 ? 0 : kEarthRadius * std::cos(latitude);
    points(i, 0) = parallel * std::cos(longitude);
    points(i, 1) = parallel * std::sin(longitude);
    points(i, 2) = kEarthRadius * std::sin(latitude);
  }
  return points;
}

Arc enclosingArc(const Vector& longitudes) {
  const Vector given = longitudes.unaryExpr(&wrapped), sorted = entriesOf(given, ascending(given));
  double west = sorted[0], gap = sorted[0] + 360 - sorted[sorted.size() - 1];
  for (Index i = 1; i < sorted.size(); ++i) {
    if (sorted[i] - sorted[i - 1] > gap) gap = sorted[i] - sorted[i - 1], west = sorted[i];
  }
  const double middle = west + (360 - gap) / 2, largest = longitudes.maxCoeff();
  return {largest + wrapped(middle - largest), 360 - gap};
}

}  // namespace kriglet
