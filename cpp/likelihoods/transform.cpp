#include <algorithm>

#include "core/error.hpp"
#include "likelihoods/gaussian.hpp"

namespace kriglet {

void Transform::check(double y, Index row) const {
  if (type == Type::none) return;
  if (y + shift < 0) {
    fail(code::kInvalidInput,
         "y[%td] is %.15g, but the transform takes no value below %.15g. Give it a shift above %.15g, or leave it out.",
         row, y, 0 - shift, -y);
  }
  if (y + shift == 0 && isLog()) {
    fail(
        code::kInvalidInput,
        "y[%td] is %.15g, and the logarithm of 0 is infinite. Add a shift, as in transform: { type: '%s', shift: %g }, "
        "or use transform: 'sqrt'.",
        row, y, type == Type::log ? "log" : "boxCox", shift + 1);
  }
}

double Transform::forward(double y) const {
  if (type == Type::none) return y;
  if (type == Type::sqrt) return std::sqrt(y + shift);
  const double logarithm = std::log(y + shift);
  return isLog() ? logarithm : std::expm1(lambda * logarithm) / lambda;
}

double Transform::inverse(double z) const {
  if (type == Type::none) return z;
  if (type == Type::sqrt) return square(std::max(z, 0.0)) - shift;
  return std::exp(isLog() ? z : std::log1p(std::max(lambda * z, -1.0)) / lambda) - shift;
}

double Transform::logSlope(double y, double floor) const {
  if (type == Type::none || (type == Type::boxCox && lambda == 1)) return 0;
  const double logarithm = std::log(y + shift == 0 ? floor : y + shift);
  if (type == Type::sqrt) return std::log(0.5) - logarithm / 2;
  return isLog() ? -logarithm : (lambda - 1) * logarithm;
}

// With L = log(y + shift) and x = λL: L² (x eˣ − eˣ + 1)/x², by its series where that cancels.
double Transform::lambdaSlope(double y) const {
  if (y + shift == 0) return 1 / square(lambda);
  const double logarithm = std::log(y + shift), x = lambda * logarithm;
  if (std::abs(x) > 0.01) return (x * std::exp(x) - std::expm1(x)) / square(lambda);
  return square(logarithm) * (1. / 2 + x * (1. / 3 + x * (1. / 8 + x * (1. / 30 + x * (1. / 144 + x / 840)))));
}

}  // namespace kriglet
