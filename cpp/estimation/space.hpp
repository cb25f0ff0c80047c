#pragma once

#include "core/objective.hpp"
#include "inference/problem.hpp"

namespace kriglet {

// The sizes in the data from which default starts and bounds follow, so that units never matter.
struct Magnitudes {
  double variance = 1;
  double leastVariance = 1, greatestVariance = 1;  // over the values that λ may take
  double diameter = 1;
  double spacing = 1;     // the median distance to the nearest other site
  double meanSquare = 1;  // of the coordinates
  Vector spans;           // of each coordinate
  double points = 0;
  bool isLatent = false;
  bool isDegenerate = false;  // the mean explains the data to rounding, and `variance` is made up
};

Magnitudes magnitudesOf(const Problem& problem);

// Where the optimiser may go.
struct Space {
  // Fills in the bounds that the caller left out.
  Space(const CovarianceSpec& spec, const Magnitudes& magnitudes, int dispersion = kAbsent, int lambda = kAbsent);

  // With a parameter held where it is given.
  [[nodiscard]] Space holding(int place) const;

  [[nodiscard]] Rescaling rescalingAt(const Vector& values) const;
  [[nodiscard]] Vector clamped(Vector values) const;
  // The greatest difference in any coordinate, with differences in a small noise counting little.
  [[nodiscard]] double distance(const Vector& a, const Vector& b) const;

  // Names each parameter that ended on a bound.
  void warnOfBounds(const Vector& values, Warnings& warnings) const;

  CovarianceSpec spec;
  Magnitudes magnitudes;
  Indices free;
  Indices scales;  // variances that scale the whole covariance together; none if a fixed one prevents that
  Vector typical;  // a plausible value of every parameter, whatever start the caller gave

 private:
  void offer(int place, double start, double min, double max, Parameter::Scale scale = Parameter::Scale::log,
             double limit = kInfinity);
  void offerLeaf(const KernelSpec& leaf, double share);
  void findScales();
};

Space spaceOf(const Problem& problem);

}  // namespace kriglet
