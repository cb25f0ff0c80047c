#include <algorithm>

#include "kernels/radial.hpp"
#include "linalg/elementary.hpp"

namespace kriglet {
namespace {

// exp(−2 Σ_d sin²(π h_d / period) / lengthScale_d²)
class Periodic final : public Kernel {
 public:
  explicit Periodic(const Leaf& leaf) : spec_(leaf.spec), variance_(leaf.variance()), period_(leaf.shape()) {
    for (Index d = 0; d < leaf.domain.dimensions; ++d) {
      axes_.push_back({leaf.lengthScalePlace(d), 2 / square(leaf.values[leaf.lengthScalePlace(d)])});
    }
  }

  void evaluate(const Pairs& pairs, double* covariance, Slopes slopes) const override {
    const Index count = pairs.count;
    // The slopes first gather the derivatives of log k.
    forEachSlope(slopes, [&](double* slope) { std::fill_n(slope, count, 0); });
    Batch exponent{}, sines;
    for (size_t d = 0; d < axes_.size(); ++d) {
      const auto [place, weight] = axes_[d];
      const Batch& h = pairs.offsets[d];
      sineOf(1 / period_, 0, h.data(), sines.data(), count);
      for (Index i = 0; i < count; ++i) exponent[i] += weight * square(sines[i]);
      if (double* slope = slopes[place]) {
        for (Index i = 0; i < count; ++i) slope[i] += 2 * weight * square(sines[i]);
      }
      if (double* slope = slopes[spec_.shape]) {
        sineOf(2 / period_, 0, h.data(), sines.data(), count);
        const double factor = weight * std::numbers::pi / period_;
        for (Index i = 0; i < count; ++i) slope[i] += factor * h[i] * sines[i];
      }
    }
    scaledExp(-1, exponent.data(), exponent.data(), count);
    for (Index i = 0; i < count; ++i) covariance[i] = variance_ * exponent[i];
    forEachSlope(slopes, [&](double* slope) {
      for (Index i = 0; i < count; ++i) slope[i] *= covariance[i];
    });
    if (double* slope = slopes[spec_.variance]) std::copy_n(covariance, count, slope);
  }

 private:
  struct Axis {
    int place;
    double weight;
  };

  template <class Action>
  void forEachSlope(Slopes slopes, Action action) const {
    if (slopes[spec_.shape] != nullptr) action(slopes[spec_.shape]);
    for (const int place : spec_.lengthScales) {
      if (slopes[place] != nullptr) action(slopes[place]);
    }
  }

  KernelSpec spec_;
  double variance_, period_;
  std::vector<Axis> axes_;
};

}  // namespace

const Registration kPeriodic({.name = "periodic",
                              .make = makeLeaf<Periodic>,
                              .scaling = Family::Scaling::relative,
                              .shape = {.name = "period", .isPeriod = true}});

}  // namespace kriglet
