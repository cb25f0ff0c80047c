#pragma once

#include "core/error.hpp"
#include "likelihoods/counts.hpp"
#include "likelihoods/special.hpp"

namespace kriglet {

// With shape r = 1/dispersion and p = μ/(r + μ): P(y) = r/(y + r) · C(y + r, y) pʸ (1 − p)ʳ.
class NegativeBinomial final : public Counts {
 public:
  explicit NegativeBinomial(double dispersion) : Counts(dispersion), shape_(1 / dispersion) {
    if (!(shape_ > 0 && shape_ < kInfinity)) {
      fail(code::kInvalidParameter, "likelihood.dispersion is %g, but must be positive. For none, use 'poisson'.",
           dispersion);
    }
  }

  [[nodiscard]] double constant(double y, double /*exposure*/) const override {
    return factorialRemainder(y + shape_) - factorialRemainder(y) - factorialRemainder(shape_) - std::log1p(y / shape_);
  }

  [[nodiscard]] LogDensity at(double y, double exposure, double f) const override {
    return logisticTerms(y, shape_, f - link(shape_, exposure));
  }

  // ∂ log P / ∂r = ψ(y + r) − ψ(r) + log(1 − p) − u, with u = (y − μ)/(r + μ). It is of order 1/r², and is regrouped
  // into terms of that order.
  [[nodiscard]] DispersionSlopes dispersionSlopes(double y, double exposure, double f) const override {
    const double logOdds = f - link(shape_, exposure), p = logistic(logOdds), score = at(y, exposure, f).score;
    const double u = score / shape_;
    const double logRatio = u > -0.5 ? std::log1p(u) : std::log1p(y / shape_) + logisticTerms(0, 1, logOdds).value;
    return {-shape_ * (digammaRemainder(y + shape_) - digammaRemainder(shape_) + (logRatio - u)), -score * p,
            y / (y + shape_) - 2 * p};
  }

 private:
  double shape_;
};

}  // namespace kriglet
