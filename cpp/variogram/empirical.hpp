// Semivariances of pairs of observations. The points are complete rows; the values are residuals of the trend.
#pragma once

#include "core/types.hpp"

namespace kriglet {

struct PairFilter {
  double cutoff = kNaN;     // NaN: 0.33333 of the bounding box's diagonal
  double direction = kNaN;  // degrees clockwise from north; NaN: all directions
  double tolerance = 22.5;
  bool onSphere = false;  // the points are in km from the Earth's centre, with z towards the north pole
};

struct Binning {
  int bins = 15;
  Vector boundaries;    // if given, in place of `bins` and the cutoff
  bool robust = false;  // Cressie and Hawkins's estimator
};

// An entry a non-empty bin.
struct EmpiricalVariogram {
  Vector distance, gamma, pairs;
};

// An entry a pair, with first < second.
struct VariogramCloud {
  Vector distance, gamma;
  Indices first, second;
};

// (2 bins + 1)² cells of east and north separation, the northern row first, out to ±reach. An empty cell holds NaN.
struct VariogramMap {
  double reach;
  Vector gamma, pairs;
};

EmpiricalVariogram empiricalVariogram(const Points& points, const Vector& values, const PairFilter& filter,
                                      const Binning& binning);
VariogramCloud variogramCloud(const Points& points, const Vector& values, const PairFilter& filter);
VariogramMap variogramMap(const Points& points, const Vector& values, const PairFilter& filter, int bins);

}  // namespace kriglet
