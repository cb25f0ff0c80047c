// Correlations that are the exponential of a simple function of r.
#include "kernels/radial.hpp"
#include "linalg/elementary.hpp"

namespace kriglet {
namespace {

// exp(−r²/2)
class Rbf final : public Radial {
  using Radial::Radial;
  void correlate(const Curve& c) const override {
    scaledExp(-0.5, c.squares, c.rho, c.count);
    c.set(c.slope, [=](Index i) { return c.squares[i] * c.rho[i]; });
  }
};

// exp(−r)
class Exponential final : public Radial {
  using Radial::Radial;
  void correlate(const Curve& c) const override {
    Batch r;
    scaledExpOfRoot(-1, c.squares, r.data(), c.rho, c.count);
    c.set(c.slope, [&](Index i) { return r[i] * c.rho[i]; });
  }
};

// exp(−r^power)
class PoweredExponential final : public Radial {
 public:
  explicit PoweredExponential(const Leaf& leaf) : Radial(leaf), power_(leaf.shape()) {}

 private:
  void correlate(const Curve& c) const override {
    const double power = power_;
    Batch logs, raised;
    logOf(c.squares, logs.data(), c.count);
    scaledExp(power / 2, logs.data(), raised.data(), c.count);
    for (Index i = 0; i < c.count; ++i) raised[i] = c.squares[i] > 0 ? raised[i] : 0;
    scaledExp(-1, raised.data(), c.rho, c.count);
    c.set(c.slope, [&](Index i) { return power * raised[i] * c.rho[i]; });
    c.set(c.shapeSlope, [&](Index i) { return -power / 2 * logs[i] * raised[i] * c.rho[i]; });
  }

  double power_;
};

// (1 + r²/2α)^(−α)
class RationalQuadratic final : public Radial {
 public:
  explicit RationalQuadratic(const Leaf& leaf) : Radial(leaf), alpha_(leaf.shape()) {}

 private:
  void correlate(const Curve& c) const override {
    const double alpha = alpha_, scale = 0.5 / alpha;
    Batch base, logs;
    c.set(base.data(), [&](Index i) { return 1 + scale * c.squares[i]; });
    logOf(base.data(), logs.data(), c.count);
    // What rounding 1 + u lost, which a large α would magnify.
    for (Index i = 0; i < c.count; ++i) logs[i] += (scale * c.squares[i] - (base[i] - 1)) / base[i];
    scaledExp(-alpha, logs.data(), c.rho, c.count);
    c.set(c.slope, [&](Index i) { return c.squares[i] / base[i] * c.rho[i]; });
    c.set(c.shapeSlope, [&](Index i) { return (c.squares[i] / (2 * base[i]) - alpha * logs[i]) * c.rho[i]; });
  }

  double alpha_;
};

}  // namespace

const Registration kRbf({.name = "rbf", .make = makeLeaf<Rbf>});
const Registration kExponential({.name = "exponential", .make = makeLeaf<Exponential>});
const Registration kPoweredExponential({.name = "poweredExponential",
                                        .make = makeLeaf<PoweredExponential>,
                                        .shape = {.name = "power", .start = 1.4, .min = 0.05, .max = 2, .limit = 2}});
const Registration kRationalQuadratic({.name = "rationalQuadratic",
                                       .make = makeLeaf<RationalQuadratic>,
                                       .shape = {.name = "alpha", .start = 1, .min = 0.01, .max = 1e4}});

}  // namespace kriglet
