#pragma once

#include <optional>
#include <string>

#include "core/types.hpp"
#include "spatial/sphere.hpp"

namespace kriglet {

struct TrendOptions {
  int degree = 0;       // of the polynomial in the coordinates; −1 for a known mean
  double offset = 0;    // the known mean
  bool lonLat = false;  // of the coordinates
  std::vector<std::string> covariateNames;
};

// The unknown part of the mean, as a basis whose columns are orthogonal over the data, with mean square 1.
class Trend {
 public:
  Trend() = default;
  // Refuses terms that the data cannot tell apart.
  Trend(const TrendOptions& options, const Matrix& coordinates, const Matrix& covariates);

  [[nodiscard]] Index size() const { return std::ssize(names_); }
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] Matrix basisAt(const Matrix& coordinates, const Matrix& covariates) const;

  // T, upper triangular, such that the basis is the caller's terms times T: it takes coefficients to their units.
  [[nodiscard]] const Matrix& toCallerUnits() const { return toCallerUnits_; }

 private:
  // A term is the product of two variables, of which variable 0 is the constant 1.
  struct Term {
    Index first, second;
  };

  [[nodiscard]] Matrix variablesAt(const Matrix& coordinates, const Matrix& covariates) const;
  [[nodiscard]] Matrix centredTerms(Matrix variables) const;
  [[nodiscard]] Matrix expansion() const;
  void listTerms(Index axes, const std::vector<std::string>& covariateNames);
  void orthonormalise(Matrix columns);

  int degree_ = -1;
  std::optional<Arc> arc_;
  std::vector<Term> terms_;
  std::vector<std::string> names_;
  Vector centres_;
  Matrix toBasis_, toCallerUnits_;
};

}  // namespace kriglet
