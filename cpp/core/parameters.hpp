#pragma once

#include <numbers>
#include <string>

#include "core/types.hpp"

namespace kriglet {

inline constexpr double kRadiansPerDegree = std::numbers::pi / 180;

// A model's parameters stand in one list, and everything else refers to them by their place in it.
struct Parameter {
  // The coordinate in which derivatives are taken and steps are made. None depends on the data's units.
  enum class Scale {
    log,
    vanishing,  // log too, but the likelihood is smooth down to 0, so a step multiplies by 1 + Δ and not by exp Δ
    radians,
    plain
  };

  std::string path;
  bool estimated = false;
  double value = kNaN;  // if estimated, the start: NaN leaves that to the search
  double min = kNaN;    // NaN: the default
  double max = kNaN;
  Scale scale = Scale::log;

  [[nodiscard]] double toCoordinate(double x) const {
    if (scale == Scale::radians) return x * kRadiansPerDegree;
    return scale == Scale::plain ? x : std::log(x);
  }

  [[nodiscard]] double fromCoordinate(double t) const {
    if (scale == Scale::radians) return t / kRadiansPerDegree;
    return scale == Scale::plain ? t : std::exp(t);
  }

  // Where a step leads from x, and the step that leads from x to a target.
  [[nodiscard]] double moved(double x, double step) const {
    return scale == Scale::vanishing ? x * (1 + step) : fromCoordinate(toCoordinate(x) + step);
  }

  [[nodiscard]] double stepTo(double x, double target) const {
    return scale == Scale::vanishing ? target / x - 1 : toCoordinate(target) - toCoordinate(x);
  }

  [[nodiscard]] double clamped(double x) const { return std::min(std::max(x, min), max); }
  [[nodiscard]] bool isOnBound(double x) const { return x <= min || x >= max; }
};

using Parameters = std::vector<Parameter>;

// The place of a parameter that a model lacks.
inline constexpr int kAbsent = -1;

inline Vector valuesOf(const Parameters& parameters) {
  Vector values(std::ssize(parameters));
  for (Index i = 0; i < values.size(); ++i) values[i] = parameters[i].value;
  return values;
}

// With a stand-in for each one that is estimated.
inline Vector valuesOf(const Parameters& parameters, double standIn) {
  Vector values = valuesOf(parameters);
  for (Index i = 0; i < values.size(); ++i) values[i] = parameters[i].estimated ? standIn : values[i];
  return values;
}

inline Indices estimatedOf(const Parameters& parameters) {
  Indices places;
  for (int i = 0; i < std::ssize(parameters); ++i) {
    if (parameters[i].estimated) places.push_back(i);
  }
  return places;
}

}  // namespace kriglet
