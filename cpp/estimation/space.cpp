#include "estimation/space.hpp"

#include <algorithm>

#include "kernels/family.hpp"

namespace kriglet {
namespace {

// The rows are sorted by their first coordinate, which bounds the search on either side.
double medianSpacing(const Points& points) {
  const Index size = points.rows(), stride = size <= 2000 ? 1 : size / 200;
  std::vector<double> nearest;
  for (Index i = 0; i < size; i += stride) {
    double least = kInfinity;
    for (const Index step : {-1, 1}) {
      for (Index j = i + step; j >= 0 && j < size && square(points(j, 0) - points(i, 0)) < least; j += step) {
        double squares = 0;
        for (Index d = 0; d < points.cols(); ++d) squares += square(points(j, d) - points(i, d));
        if (squares > 0) least = std::min(least, squares);
      }
    }
    if (least < kInfinity) nearest.push_back(least);
  }
  if (nearest.empty()) return 1;
  return std::sqrt(nearest[ascending(Vector::Map(nearest.data(), std::ssize(nearest)))[nearest.size() / 2]]);
}

// With `standIn` for λ, if that is estimated. 0 if the mean explains the data to rounding.
double residualVariance(const Problem& problem, double standIn) {
  const Working working = problem.workingAt(valuesOf(problem.spec.parameters, standIn));
  const double variance = working.residual.squaredNorm() / double(std::max<Index>(working.residual.size(), 1));
  return variance > 1e-26 * (working.base.squaredNorm() + square(problem.data->offset)) ? variance : 0;
}

bool collectScales(const KernelSpec& spec, const Parameters& parameters, Indices& places) {
  if (spec.family != nullptr) {
    if (parameters[spec.variance].estimated) places.push_back(spec.variance);
    return parameters[spec.variance].estimated || parameters[spec.variance].value == 0;
  }
  for (const KernelSpec& term : spec.terms) {
    Indices own;
    const bool scales = collectScales(term, parameters, own);
    if (scales) places.insert(places.end(), own.begin(), own.end());
    if (scales == spec.isProduct) return scales;
  }
  return !spec.isProduct;
}

}  // namespace

Magnitudes magnitudesOf(const Problem& problem) {
  const Data& data = *problem.data;
  Magnitudes sizes;
  sizes.isLatent = !problem.spec.isGaussian();
  sizes.variance = sizes.leastVariance = sizes.greatestVariance = residualVariance(problem, 0.5);
  if (sizes.isLatent) sizes.variance = sizes.leastVariance = sizes.greatestVariance = std::max(sizes.variance, 1.0);
  if (problem.spec.lambda != kAbsent) {
    for (const double lambda : {0.01, 1.0}) {
      sizes.leastVariance = std::min(sizes.leastVariance, residualVariance(problem, lambda));
      sizes.greatestVariance = std::max(sizes.greatestVariance, residualVariance(problem, lambda));
    }
  }
  sizes.points = double(data.size());
  sizes.diameter = data.domain.diameter > 0 ? data.domain.diameter : 1;
  sizes.spacing = medianSpacing(data.points);
  sizes.meanSquare = std::max(data.points.squaredNorm() / sizes.points, 1e-100);
  sizes.spans = data.points.colwise().maxCoeff() - data.points.colwise().minCoeff();
  for (double& span : sizes.spans) span = span > 0 ? span : sizes.diameter;
  return sizes;
}

Space spaceOf(const Problem& problem) {
  Magnitudes sizes = magnitudesOf(problem);
  if (sizes.leastVariance == 0) {
    // Many equal values suggest that the data hardly varies. As many values as coefficients suggest nothing.
    const double level = problem.workingAt(valuesOf(problem.spec.parameters, 0.5)).base.squaredNorm();
    const bool hasSpare = problem.data->size() > problem.data->trend.size();
    const double variance = std::max(sizes.greatestVariance, (level > 0 ? level : 1) * (hasSpare ? 1e-20 : 1));
    sizes.variance = sizes.leastVariance = sizes.greatestVariance = variance;
    sizes.isDegenerate = true;
  }
  // Likewise one class, or all zeros, which an unknown mean explains by itself.
  const Data& data = *problem.data;
  const bool isAllPresent = !problem.spec.likelihood.link.empty() && data.y == data.sizes;
  if (sizes.isLatent && data.trend.size() > 0 && (data.y.maxCoeff() == 0 || isAllPresent)) sizes.isDegenerate = true;
  return {problem.spec, sizes, problem.spec.dispersion, problem.spec.lambda};
}

Space::Space(const CovarianceSpec& given, const Magnitudes& sizes, int dispersion, int lambda)
    : spec(given), magnitudes(sizes), free(estimatedOf(given.parameters)), typical(valuesOf(given.parameters)) {
  const auto leaves = spec.kernel.leaves();
  for (const KernelSpec* leaf : leaves) offerLeaf(*leaf, 1 / double(leaves.size()));
  using enum Parameter::Scale;
  offer(spec.noise, 0.2 * sizes.variance, 1e-8 * sizes.leastVariance, 100 * sizes.greatestVariance, vanishing);
  offer(dispersion, 0.2, 1e-6, 1e3, vanishing);
  offer(lambda, 0.5, 0, 1, plain, 1);
  findScales();
}

void Space::offer(int place, double start, double min, double max, Parameter::Scale scale, double limit) {
  if (place == kAbsent) return;
  Parameter& parameter = spec.parameters[place];
  parameter.scale = scale;
  if (!parameter.estimated) return;
  const bool isPositive = scale == Parameter::Scale::log || scale == Parameter::Scale::vanishing;
  const auto given = [&](double value) { return isPositive && value <= 0 ? kNaN : value; };
  // A default bound gives way to the caller's start, and keeps its distance from the caller's other bound.
  if (std::isnan(given(parameter.min))) {
    parameter.min = std::fmin(parameter.max <= min ? parameter.max / 1000 : min, given(parameter.value));
  }
  if (std::isnan(parameter.max)) {
    parameter.max = std::fmax(parameter.min >= max ? std::min(1000 * parameter.min, limit) : max, parameter.value);
  }
  if (!(given(parameter.max) >= parameter.min))
    fail(code::kInvalidParameter, "%s.max must be above 0.", parameter.path.c_str());
  typical[place] = parameter.clamped(start);
}

void Space::offerLeaf(const KernelSpec& leaf, double share) {
  using enum Parameter::Scale;
  const Magnitudes& sizes = magnitudes;
  const Family& family = *leaf.family;

  // The variance of a power or a linear kernel has the units of distance in it.
  double unit = 1, room = 1;
  if (family.isIntrinsic)
    unit = 1 / sizes.diameter, room = std::max(sizes.diameter, unit) * sizes.diameter / sizes.spacing;
  if (!family.isStationary) unit = 1 / sizes.meanSquare, room = 1 + sizes.meanSquare / square(sizes.diameter);
  offer(leaf.variance, share * sizes.variance * unit, 1e-8 * sizes.leastVariance * unit / room,
        (sizes.isLatent ? 1e3 : 1e5) * sizes.greatestVariance * unit * room, family.isNugget ? vanishing : log);

  for (size_t d = 0; d < leaf.lengthScales.size(); ++d) {
    if (family.scaling == Family::Scaling::relative) {
      offer(leaf.lengthScales[d], 1, 0.02, 100);
    } else if (leaf.lengthScales.size() == 1) {
      offer(leaf.lengthScales[d], sizes.diameter / 5, sizes.spacing / 10, 100 * sizes.diameter);
    } else {
      const double span = sizes.spans[Index(d)];
      offer(leaf.lengthScales[d], span * std::sqrt(double(sizes.spans.size())) / 5, span / (20 * sizes.points),
            1000 * span);
    }
  }
  if (family.shape.isPeriod) {
    offer(leaf.shape, sizes.diameter / 3, sizes.spacing, 10 * sizes.diameter);
  } else {
    offer(leaf.shape, family.shape.start, family.shape.min, family.shape.max, log, family.shape.limit);
  }
  offer(leaf.angle, 0, -kInfinity, kInfinity, radians);
  offer(leaf.ratio, 0.6, 0.01, 1, log, 1);
}

void Space::findScales() {
  scales.clear();
  const Parameter* noise = spec.noise != kAbsent ? &spec.parameters[spec.noise] : nullptr;
  if (noise == nullptr || (!noise->estimated && noise->value != 0) ||
      !collectScales(spec.kernel, spec.parameters, scales)) {
    scales.clear();
  } else if (noise->estimated) {
    scales.push_back(spec.noise);
  }
}

Space Space::holding(int place) const {
  Space held = *this;
  held.spec.parameters[place].estimated = false;
  std::erase(held.free, place);
  if (std::ranges::count(scales, place) > 0) held.scales.clear();
  return held;
}

Rescaling Space::rescalingAt(const Vector& values) const {
  Rescaling rescaling{scales, 0, kInfinity};
  for (const int place : scales) {
    const Parameter& parameter = spec.parameters[place];
    if (parameter.isOnBound(values[place])) return {};
    rescaling.least = std::max(rescaling.least, parameter.min / values[place]);
    rescaling.greatest = std::min(rescaling.greatest, parameter.max / values[place]);
  }
  return scales.empty() ? Rescaling{} : rescaling;
}

// What is within rounding of a bound goes onto it.
Vector Space::clamped(Vector values) const {
  for (const int place : free) {
    const Parameter& parameter = spec.parameters[place];
    values[place] = parameter.clamped(values[place]);
    for (const double bound : {parameter.min, parameter.max}) {
      if (std::abs(values[place] - bound) <= 1e-6 * std::abs(values[place])) values[place] = bound;
    }
  }
  return values;
}

double Space::distance(const Vector& a, const Vector& b) const {
  double greatest = 0;
  for (const int place : free) {
    const Parameter& parameter = spec.parameters[place];
    const double floor = parameter.scale == Parameter::Scale::vanishing ? 0.01 * typical[place] : 0;
    const double change = parameter.toCoordinate(a[place] + floor) - parameter.toCoordinate(b[place] + floor);
    greatest = std::max(greatest, std::abs(change));
  }
  return greatest;
}

void Space::warnOfBounds(const Vector& values, Warnings& warnings) const {
  for (const int place : free) {
    const Parameter& parameter = spec.parameters[place];
    if (!parameter.isOnBound(values[place])) continue;
    warnings.push_back(
        {"parameter-at-bound", text("%s ended on its %s bound, %g. Fix it, or move the bound.", parameter.path.c_str(),
                                    values[place] <= parameter.min ? "lower" : "upper", values[place])});
  }
}

}  // namespace kriglet
