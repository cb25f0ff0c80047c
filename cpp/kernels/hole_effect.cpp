#include "kernels/radial.hpp"
#include "linalg/elementary.hpp"

namespace kriglet {
namespace {

// sin(r) / r
class HoleEffect final : public Radial {
  using Radial::Radial;
  void correlate(const Curve& c) const override {
    const Batch r = c.distances();
    Batch sines;
    sineOf(1 / std::numbers::pi, 0, r.data(), sines.data(), c.count);
    c.set(c.rho, [&](Index i) { return r[i] > 1e-9 ? sines[i] / r[i] : 1; });
    if (c.slope == nullptr) return;
    sineOf(1 / std::numbers::pi, 0.5, r.data(), sines.data(), c.count);
    c.set(c.slope, [&](Index i) { return c.rho[i] - sines[i]; });
  }

  [[nodiscard]] bool isSmoothBetween(double near, double far) const override { return far - near < 3; }
};

}  // namespace

const Registration kHoleEffect(
    {.name = "holeEffect", .make = makeLeaf<HoleEffect>, .maxDimensions = 3, .isRugged = true});

}  // namespace kriglet
