// Kernels of the form variance · ρ(r). Variance, length-scales and anisotropy are written here once.
#pragma once

#include "kernels/family.hpp"

namespace kriglet {

// A batch's correlation, and what its derivatives are made from.
struct Curve {
  Index count;
  const double* __restrict squares;  // r²
  double* __restrict rho;
  double* __restrict slope;       // −r ρ′(r); null if not wanted
  double* __restrict shapeSlope;  // ∂ρ/∂ log shape; null if not wanted

  [[nodiscard]] Batch distances() const {
    Batch r;
    for (Index i = 0; i < count; ++i) r[i] = std::sqrt(squares[i]);
    return r;
  }

  // out[i] = formula(i), if `out` is wanted.
  template <class Formula>
  void set(double* __restrict out, Formula formula) const {
    for (Index i = 0, end = out != nullptr ? count : 0; i < end; ++i) out[i] = formula(i);
  }
};

class Radial : public Kernel {
 public:
  explicit Radial(const Leaf& leaf);
  void evaluate(const Pairs& pairs, double* covariance, Slopes slopes) const final;
  [[nodiscard]] bool isSmoothOn(double distance, double radius) const final;

 private:
  virtual void correlate(const Curve& curve) const = 0;
  // Whether ρ is analytic, and does not oscillate, between two values of r.
  [[nodiscard]] virtual bool isSmoothBetween(double /*near*/, double /*far*/) const { return true; }

  void setGeometrySlopes(const Pairs& pairs, const Batch& squares, const Batch& slope, Slopes slopes) const;

  KernelSpec spec_;
  double variance_;
  Vector inverseScales_;  // along each axis; with anisotropy, the long and the short one
  double sine_ = 0, cosine_ = 1;
};

template <class Derived>
KernelPtr makeLeaf(const Leaf& leaf) {
  return std::make_unique<Derived>(leaf);
}

}  // namespace kriglet
