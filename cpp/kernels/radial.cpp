#include "kernels/radial.hpp"

#include <algorithm>

namespace kriglet {
namespace {

// Beyond this r² every correlation is 0, and no formula overflows before it.
constexpr double kFarthest = 1e60;

}  // namespace

Radial::Radial(const Leaf& leaf)
    : spec_(leaf.spec), variance_(leaf.variance()), inverseScales_(Vector::Ones(leaf.domain.dimensions)) {
  for (Index d = 0; d < inverseScales_.size() && !spec_.lengthScales.empty(); ++d) {
    inverseScales_[d] = 1 / leaf.values[leaf.lengthScalePlace(d)];
  }
  if (spec_.angle == kAbsent) return;
  inverseScales_[1] /= leaf.values[spec_.ratio];
  sine_ = std::sin(leaf.values[spec_.angle] * kRadiansPerDegree);
  cosine_ = std::cos(leaf.values[spec_.angle] * kRadiansPerDegree);
}

void Radial::evaluate(const Pairs& pairs, double* covariance, Slopes slopes) const {
  const Index count = pairs.count;
  Batch squares, slope;
  Pairs axes = pairs;
  std::array<Batch, 2> rotated;
  if (spec_.angle != kAbsent) {
    for (Index i = 0; i < count; ++i) {
      rotated[0][i] = pairs.offsets[0][i] * sine_ + pairs.offsets[1][i] * cosine_;
      rotated[1][i] = pairs.offsets[0][i] * cosine_ - pairs.offsets[1][i] * sine_;
    }
    axes.offsets = rotated;
  }

  // Two axes a pass, so that a map's distances take one.
  const Index dimensions = inverseScales_.size();
  for (Index d = 0; d < dimensions; d += 2) {
    const Batch &u = axes.offsets[d], &v = axes.offsets[std::min(d + 1, dimensions - 1)];
    const double a = inverseScales_[d], b = d + 1 < dimensions ? inverseScales_[d + 1] : 0;
    for (Index i = 0; i < count; ++i) {
      squares[i] = std::min((d == 0 ? 0 : squares[i]) + square(a * u[i]) + square(b * v[i]), kFarthest);
    }
  }

  const auto isWanted = [&](int place) { return slopes[place] != nullptr; };
  const bool wantsSlope =
      isWanted(spec_.angle) || isWanted(spec_.ratio) || std::ranges::any_of(spec_.lengthScales, isWanted);
  double* shapeSlope = slopes[spec_.shape];
  correlate({count, squares.data(), covariance, wantsSlope ? slope.data() : nullptr, shapeSlope});

  const double variance = variance_;
  for (double* values : {covariance, shapeSlope}) {
    for (Index i = 0, end = values != nullptr ? count : 0; i < end; ++i) values[i] *= variance;
  }
  if (isWanted(spec_.variance)) std::copy_n(covariance, count, slopes[spec_.variance]);
  if (wantsSlope) setGeometrySlopes(axes, squares, slope, slopes);
}

// ∂k = variance · (−r ρ′) · (−∂r² / 2r²), where r² = Σ u_d² over the scaled axes.
void Radial::setGeometrySlopes(const Pairs& pairs, const Batch& squares, const Batch& slope, Slopes slopes) const {
  const Index count = pairs.count;
  const auto setShare = [&](int place, Index first, Index second, double factor) {
    double* __restrict out = slopes[place];
    const Batch &u = pairs.offsets[first], &v = pairs.offsets[second];
    const double a = inverseScales_[first], b = inverseScales_[second], scale = factor * variance_;
    for (Index i = 0, end = out != nullptr ? count : 0; i < end; ++i) {
      out[i] = scale * slope[i] * ((a * u[i]) * (b * v[i]) / (squares[i] + 1e-300));
    }
  };
  if (spec_.lengthScales.size() > 1) {
    for (Index d = 0; d < inverseScales_.size(); ++d) setShare(spec_.lengthScales[d], d, d, 1);
  } else if (double* __restrict out = slopes[spec_.lengthScales.empty() ? kAbsent : spec_.lengthScales[0]]) {
    const double variance = variance_;
    for (Index i = 0; i < count; ++i) out[i] = variance * slope[i];
  }
  if (spec_.angle == kAbsent) return;
  const double ratio = inverseScales_[0] / inverseScales_[1];
  setShare(spec_.ratio, 1, 1, 1);
  setShare(spec_.angle, 0, 1, 1 / ratio - ratio);
}

// ρ may be singular at r = 0, and anisotropy brings that point closer in the complex plane.
bool Radial::isSmoothOn(double distance, double radius) const {
  const double least = inverseScales_.minCoeff(), greatest = inverseScales_.maxCoeff();
  return distance > radius * (1 + 1.5 * greatest / least) &&
         isSmoothBetween((distance - radius) * least, (distance + radius) * greatest);
}

}  // namespace kriglet
