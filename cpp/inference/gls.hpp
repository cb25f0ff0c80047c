#pragma once

#include "core/types.hpp"

namespace kriglet {

// Generalised least squares of y on X.
struct Gls {
  Gls() = default;
  // `gram` is ZᵀC⁻¹Z, where Z = [y, X, ...] and X has `terms` columns. `ridge` is added to XᵀC⁻¹X's diagonal.
  Gls(const Matrix& gram, Index terms, double ridge = 0);

  // w such that Z w is the residual r, for a Z of this many columns.
  [[nodiscard]] Vector residualWeights(Index columns) const;

  Vector coefficients;
  Matrix root;                // root · rootᵀ is the coefficients' covariance
  double quadratic = 0;       // rᵀC⁻¹r
  double logDeterminant = 0;  // log |XᵀC⁻¹X|
};

}  // namespace kriglet
