#pragma once

#include "likelihoods/response.hpp"

namespace kriglet {

// z = y, log(y + shift), √(y + shift) or ((y + shift)^λ − 1)/λ.
struct Transform {
  enum class Type { none, log, sqrt, boxCox };
  Type type = Type::none;
  double lambda = 0;
  double shift = 0;

  [[nodiscard]] bool isLog() const { return type == Type::log || (type == Type::boxCox && lambda == 0); }

  // Refuses a value outside the domain, naming the caller's row and the remedy.
  void check(double y, Index row) const;

  [[nodiscard]] double forward(double y) const;
  // A z below the range gives −shift.
  [[nodiscard]] double inverse(double z) const;
  // log dz/dy. `floor` stands in for a y + shift of 0, where the slope is infinite.
  [[nodiscard]] double logSlope(double y, double floor) const;
  // Box–Cox: ∂z/∂λ.
  [[nodiscard]] double lambdaSlope(double y) const;
};

// A measurement: its transform is f plus Gaussian noise, whose variance is `size`.
class Measurement final : public Response {
 public:
  explicit Measurement(Transform transform, double floor = 0) : transform_(transform), floor_(floor) {}

  [[nodiscard]] const Transform& transform() const { return transform_; }

  [[nodiscard]] double inverseLink(double f, double size) const override;
  [[nodiscard]] double link(double value, double size) const override;
  [[nodiscard]] double expected(Moments f, double size) const override;
  [[nodiscard]] Moments observation(Moments f, double size) const override;
  [[nodiscard]] double cdf(double y, Moments f, double size) const override;
  [[nodiscard]] double quantile(double p, Moments f, double size) const override;
  [[nodiscard]] double logPredictive(double y, Moments f, double size) const override;
  [[nodiscard]] double draw(double f, double size, Random& random) const override;

  // The standardised residual, on the transformed scale.
  [[nodiscard]] double zScore(double y, Moments f, double size) const;
  // The continuous ranked probability score, on the data's scale.
  [[nodiscard]] double crps(double y, Moments f, double size) const;

 private:
  Transform transform_;
  double floor_;
};

}  // namespace kriglet
