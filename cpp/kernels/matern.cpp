#include "kernels/matern_table.hpp"
#include "linalg/elementary.hpp"

namespace kriglet {
namespace {

// 2^(1−ν)/Γ(ν) · z^ν K_ν(z), with z = √(2ν) r. At ν = ½, 3/2 and 5/2 that is a polynomial times exp(−z).
class Matern final : public Radial {
 public:
  explicit Matern(const Leaf& leaf) : Radial(leaf), nu_(leaf.shape()) {}

 private:
  void correlate(const Curve& c) const override {
    if (c.shapeSlope != nullptr || (nu_ != 0.5 && nu_ != 1.5 && nu_ != 2.5)) {
      if (!table_) table_ = MaternTable::of(nu_);
      return table_->correlate(c);
    }
    const double rate = std::sqrt(2 * nu_);
    Batch r, decay;
    scaledExpOfRoot(-rate, c.squares, r.data(), decay.data(), c.count);
    // ρ = (1 + a r + b r²) exp(−rate · r)
    const double a = nu_ > 1 ? rate : 0, b = nu_ > 2 ? 5.0 / 3 : 0;
    c.set(c.rho, [&](Index i) { return (1 + r[i] * (a + b * r[i])) * decay[i]; });
    c.set(c.slope, [&](Index i) { return r[i] * (rate - a + r[i] * (rate * a - 2 * b + rate * b * r[i])) * decay[i]; });
  }

  double nu_;
  mutable std::shared_ptr<MaternTable> table_;
};

}  // namespace

const Registration kMatern({.name = "matern",
                            .make = makeLeaf<Matern>,
                            .shape = {.name = "nu", .start = 1.2, .min = 0.05, .max = 50, .limit = 1e12}});

}  // namespace kriglet
