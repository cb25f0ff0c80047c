// Polynomial correlations that are 0 from r = 1 on. Each is valid in up to three dimensions.
#include "kernels/radial.hpp"

namespace kriglet {
namespace {

struct Spherical {
  static double rho(double r) { return square(1 - r) * (1 + 0.5 * r); }
  static double slope(double r) { return 1.5 * r * (1 - r * r); }
};

struct Cubic {
  static double rho(double r) { return square(square(1 - r)) * (1 + r * (4 + r * (3 + 0.75 * r))); }
  static double slope(double r) { return r * r * square(1 - r) * (1 - r) * (14 + r * (15.75 + 5.25 * r)); }
};

struct Wendland {
  static double rho(double r) { return square(square(1 - r)) * (1 + 4 * r); }
  static double slope(double r) { return 20 * r * r * square(1 - r) * (1 - r); }
};

template <class Polynomial>
class Compact final : public Radial {
  using Radial::Radial;
  void correlate(const Curve& c) const override {
    const Batch r = c.distances();
    c.set(c.rho, [&](Index i) { return Polynomial::rho(std::min(r[i], 1.0)); });
    c.set(c.slope, [&](Index i) { return Polynomial::slope(std::min(r[i], 1.0)); });
  }

  [[nodiscard]] bool isSmoothBetween(double near, double far) const override { return far < 1 || near > 1; }
};

template <class Polynomial>
constexpr Family compactFamily(const char* name) {
  return {.name = name, .make = makeLeaf<Compact<Polynomial>>, .maxDimensions = 3, .isRugged = true};
}

}  // namespace

const Registration kSpherical(compactFamily<Spherical>("spherical"));
const Registration kCubic(compactFamily<Cubic>("cubic"));
const Registration kWendland(compactFamily<Wendland>("wendland"));

}  // namespace kriglet
