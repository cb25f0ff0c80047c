// The kernels that have no length-scale.
#include <algorithm>

#include "kernels/radial.hpp"
#include "linalg/elementary.hpp"

namespace kriglet {
namespace {

class Nugget final : public Radial {
  using Radial::Radial;
  void correlate(const Curve& c) const override {
    c.set(c.rho, [&](Index i) { return c.squares[i] == 0 ? 1.0 : 0.0; });
  }
};

class Constant final : public Radial {
  using Radial::Radial;
  void correlate(const Curve& c) const override { std::fill_n(c.rho, c.count, 1); }
};

// a · b
class Linear final : public Kernel {
 public:
  explicit Linear(const Leaf& leaf) : place_(leaf.spec.variance), variance_(leaf.variance()) {}

  void evaluate(const Pairs& pairs, double* covariance, Slopes slopes) const override {
    for (Index i = 0; i < pairs.count; ++i) covariance[i] = variance_ * pairs.products[i];
    if (double* slope = slopes[place_]) std::copy_n(covariance, pairs.count, slope);
  }

  [[nodiscard]] bool isStationary() const override { return false; }
  [[nodiscard]] bool isSmoothOn(double /*distance*/, double /*radius*/) const override { return true; }

 private:
  int place_;
  double variance_;
};

// The variogram h^p, as the covariance A − h^p. With A = 2d R^p / (2 − p) that is positive definite on a ball of radius
// R. An unknown mean absorbs A, so neither predictions nor REML depend on it.
class Power final : public Radial {
 public:
  explicit Power(const Leaf& leaf) : Radial(leaf), power_(leaf.shape()) {
    // Anisotropy stretches the domain. A does not follow an estimated ratio, so it allows for the least.
    const double stretch = leaf.spec.ratio == kAbsent ? 1 : std::max(100.0, 1 / leaf.values[leaf.spec.ratio]);
    const double reach = stretch * leaf.domain.diameter;
    if (reach == 0) return;
    level_ = 2 * double(leaf.domain.dimensions) * std::pow(reach, power_) / (2 - power_);
    levelSlope_ = level_ * power_ * (std::log(reach) + 1 / (2 - power_));
  }

 private:
  void correlate(const Curve& c) const override {
    Batch logs, raised;
    logOf(c.squares, logs.data(), c.count);
    scaledExp(power_ / 2, logs.data(), raised.data(), c.count);
    for (Index i = 0; i < c.count; ++i) raised[i] = c.squares[i] > 0 ? raised[i] : 0;
    c.set(c.rho, [&](Index i) { return level_ - raised[i]; });
    c.set(c.slope, [&](Index i) { return power_ * raised[i]; });
    c.set(c.shapeSlope, [&](Index i) { return levelSlope_ - power_ / 2 * logs[i] * raised[i]; });
  }

  double power_, level_ = 0, levelSlope_ = 0;
};

}  // namespace

const Registration kNugget(
    {.name = "nugget", .make = makeLeaf<Nugget>, .scaling = Family::Scaling::none, .isNugget = true});
const Registration kConstant({.name = "constant", .make = makeLeaf<Constant>, .scaling = Family::Scaling::none});
const Registration kLinear(
    {.name = "linear", .make = makeLeaf<Linear>, .scaling = Family::Scaling::none, .isStationary = false});
const Registration kPower({.name = "power",
                           .make = makeLeaf<Power>,
                           .scaling = Family::Scaling::none,
                           .shape = {.name = "power", .start = 1, .min = 0.05, .max = 1.99, .limit = 1.9999},
                           .isIntrinsic = true});

}  // namespace kriglet
