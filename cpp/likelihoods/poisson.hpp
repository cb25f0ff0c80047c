#pragma once

#include "likelihoods/counts.hpp"
#include "likelihoods/special.hpp"

namespace kriglet {

class Poisson final : public Counts {
 public:
  Poisson() : Counts(0) {}

  [[nodiscard]] double constant(double y, double /*exposure*/) const override { return -factorialRemainder(y); }

  // y log(μ/y) + y − μ. Near its maximum the terms cancel, so there it is written in log(μ/y) alone.
  [[nodiscard]] LogDensity at(double y, double exposure, double f) const override {
    const double offset = y > 0 ? f - link(y, exposure) : 0;
    if (y > 0 && std::abs(offset) < 1) {
      const double growth = std::expm1(offset);
      return {y * (offset - growth), -y * growth, y + y * growth, 1};
    }
    const double rate = inverseLink(f, exposure);
    return {rate == kInfinity ? -rate : y * (offset + 1) - rate, y - rate, rate, 1};
  }

  [[nodiscard]] LogDensity averaged(double y, double exposure, Moments f) const override {
    LogDensity terms = at(y, exposure, f.mean + f.variance / 2);
    terms.value -= y * f.variance / 2;
    return terms;
  }
};

}  // namespace kriglet
