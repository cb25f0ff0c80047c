#include "variogram/dictionary.hpp"

#include <algorithm>

#include "kernels/family.hpp"
#include "variogram/curves.hpp"

namespace kriglet {

// With r = distance / range, each package's exponential and Gaussian correlations, and the argument of its K_ν:
//   gstat         exp(−r)    exp(−r²)        r
//   PyKrige       exp(−3r)   exp(−(7r/4)²)
//   GSTools       exp(−r)    exp(−πr²/4)     √ν r
//   scikit-gstat  exp(−3r)   exp(−4r²)       4√ν r
//   kriging.js    exp(−3r)   exp(−3r²)
double lengthScalePerRange(const std::string& convention, const std::string& model, double nu) {
  struct Rates {
    const char* name;
    double exponential, gaussian, matern;
  };
  const std::array<Rates, 5> all = {{{"gstat", 1, 1, 1},
                                     {"pykrige", 3, 49.0 / 16, kNaN},
                                     {"gstools", 1, std::numbers::pi / 4, std::sqrt(nu)},
                                     {"scikit-gstat", 3, 4, 4 * std::sqrt(nu)},
                                     {"kriging.js", 3, 3, kNaN}}};
  const Rates& rates = *std::ranges::find(all, convention, &Rates::name);
  if (model == "exponential") return 1 / rates.exponential;
  if (model == "gaussian") return 1 / std::sqrt(2 * rates.gaussian);
  if (model == "spherical") return 1;
  if (std::isnan(rates.matern)) fail(code::kInvalidOption, "The convention '%s' has no Matérn model.", rates.name);
  return std::sqrt(2 * nu) / rates.matern;
}

// Bisection in log r for ρ(r) = 0.05.
double practicalRangeFactor(const std::string& family, double nu) {
  if (family == "spherical") return 1;
  CovarianceSpec spec;
  spec.parameters = {{.path = "", .value = 1}, {.path = "", .value = 0}, {.path = "nu", .value = nu}};
  spec.kernel.family = findFamily(family);
  spec.kernel.variance = 0, spec.kernel.lengthScales = {0}, spec.noise = 1;
  spec.kernel.shape = family == "matern" ? 2 : kAbsent;
  double low = 1e-18, high = 10;
  for (int round = 0; round < 58; ++round) {
    const double middle = std::sqrt(low * high);
    (covarianceAt(spec, Vector::Constant(1, middle))[0] > 0.05 ? low : high) = middle;
  }
  return high;
}

}  // namespace kriglet
