#pragma once

#include "kernels/radial.hpp"

namespace kriglet {

// The Matérn correlation at any ν, to about 10⁻¹³: piecewise polynomials in r², each fitted when it is first met.
// The bits of r² give its piece, so a value costs no logarithm, root or Bessel function.
class MaternTable {
 public:
  explicit MaternTable(double nu);

  // A table that was lately used is shared.
  static std::shared_ptr<MaternTable> of(double nu);

  void correlate(const Curve& curve);

 private:
  static constexpr int kTerms = 10;
  using Polynomial = std::array<double, kTerms>;
  struct Piece {
    Polynomial rho, shapeSlope;
  };

  const Piece& fit(int index);

  double nu_;
  Vector rates_, weights_, weightSlopes_;  // ρ(r) = Σ weight · exp(−rate · r²)
  std::vector<std::unique_ptr<Piece>> pieces_;
};

}  // namespace kriglet
