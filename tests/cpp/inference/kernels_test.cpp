#include <boost/math/special_functions/bessel.hpp>

#include "inference/plain.hpp"
#include "kernels/matern_table.hpp"

namespace kriglet::inference_tests {
namespace {

KernelPtr kernelOf(const Term& term, Index dimensions = 2) {
  const ModelSpec spec = specOf({.kernel = term});
  return makeKernel(spec.kernel, valuesOf(spec.parameters), {dimensions, 1.5});
}

double correlationAt(const Term& term, const Vector& offset) {
  return covariancesOf(*kernelOf(term, offset.size()), offset.transpose(), Points::Zero(1, offset.size()))[0] /
         kVariance;
}

// 2^(1−ν)/Γ(ν) · z^(ν + extra) K_(ν − extra)(z): the correlation, or with `extra` = 1 its −r ρ′.
double besselMatern(double nu, double r, double extra = 0) {
  const double z = std::sqrt(2 * nu) * r;
  return std::pow(2, 1 - nu) / std::tgamma(nu) * std::pow(z, nu + extra) * boost::math::cyl_bessel_k(nu - extra, z);
}

TEST(Kernels, FollowTheirFormulas) {
  for (const double r : {1e-4, 0.3, 0.99, 1.7, 9.0}) {
    const double s = std::min(r, 1.0);
    const std::vector<std::pair<const char*, double>> formulas = {
        {"rbf", std::exp(-r * r / 2)},
        {"exponential", std::exp(-r)},
        {"matern", besselMatern(1.3, r)},
        {"spherical", 1 - 1.5 * s + 0.5 * std::pow(s, 3)},
        {"cubic", 1 - 7 * s * s + 8.75 * std::pow(s, 3) - 3.5 * std::pow(s, 5) + 0.75 * std::pow(s, 7)},
        {"wendland", std::pow(1 - s, 4) * (1 + 4 * s)},
        {"holeEffect", std::sin(r) / r},
        {"poweredExponential", std::exp(-std::pow(r, 1.3))},
        {"rationalQuadratic", std::pow(1 + r * r / 2.6, -1.3)},
        {"periodic", std::exp(-2 * square(std::sin(std::numbers::pi * 0.4 * r / 1.3) / 0.4))},
        {"nugget", 0},
        {"constant", 1}};
    const Vector offset = Vector::Constant(1, 0.4 * r);
    for (const auto& [type, expected] : formulas) {
      EXPECT_NEAR(correlationAt({.type = type}, offset), expected, 1e-12) << type << " at " << r;
      EXPECT_NEAR(correlationAt({.type = type}, Vector::Zero(1)), 1, 1e-15) << type;
    }
    for (const double nu : {0.5, 1.5, 2.5}) {
      EXPECT_NEAR(correlationAt({.type = "matern", .shape = nu}, offset), besselMatern(nu, r), 1e-14);
    }
    EXPECT_NEAR(correlationAt({.type = "power"}, Vector::Zero(1)) - correlationAt({.type = "power"}, offset),
                std::pow(0.4 * r, 1.3), 1e-13);
  }
}

TEST(Kernels, StretchEachAxisAndTurnClockwiseFromNorth) {
  EXPECT_NEAR(correlationAt({.type = "exponential", .lengthScales = {1, 2, 3}}, Vector{{2, 6, 18}}), std::exp(-7),
              1e-15);
  const Term rotated{.type = "exponential", .lengthScales = {1}, .isRotated = true};
  const double east = std::sin(kAngle * kRadiansPerDegree), north = std::cos(kAngle * kRadiansPerDegree);
  EXPECT_NEAR(correlationAt(rotated, Vector{{east, north}}), std::exp(-1), 1e-15);
  EXPECT_NEAR(correlationAt(rotated, Vector{{north, -east}}), std::exp(-1 / kRatio), 1e-15);
}

TEST(Kernels, FillPanelsAsTheyDoSinglePairs) {
  const Points points = uniformMatrix(19, 2, 1), many = uniformMatrix(kBatch + 3, 2, 2);
  for (const Term& term : everyKernel()) {
    SCOPED_TRACE(nameOf(term));
    const KernelPtr kernel = kernelOf(term);
    Panels lower(19, 19, Panels::Shape::lower), cross;
    fillCovariance(*kernel, points, {}, lower);
    EXPECT_TRUE(isClose(mirrored(lower), covarianceBetween(*kernel, points, points), 1e-14));
    EXPECT_TRUE(isClose(variancesAt(*kernel, points), mirrored(lower).diagonal(), 1e-14));
    for (const Index count : {1, 5}) {
      fillCross(*kernel, points, 14, count, many, cross);
      EXPECT_TRUE(isClose(cross.transposed(), covarianceBetween(*kernel, many, points.middleRows(14, count)), 1e-14));
    }
  }
}

TEST(MaternTable, AgreesWithBoostsBesselFunction) {
  Batch squares{}, rho{}, slope{}, shapeSlope{};
  const Index count = 120;
  for (Index i = 0; i < count; ++i) squares[i] = 1e-8 * std::pow(1.24, i);
  for (const double nu : {0.05, 0.3, 0.5, 1.0, 1.5, 2.2, 7.0, 50.0}) {
    MaternTable::of(nu)->correlate({count, squares.data(), rho.data(), slope.data(), shapeSlope.data()});
    for (Index i = 0; i < count; ++i) {
      const double r = std::sqrt(squares[i]), step = 1e-4;
      const double change = besselMatern(nu * std::exp(step), r) - besselMatern(nu * std::exp(-step), r);
      EXPECT_NEAR(rho[i], besselMatern(nu, r), 1e-12) << nu << " at " << r;
      EXPECT_NEAR(slope[i], besselMatern(nu, r, 1), 1e-9) << nu << " at " << r;
      EXPECT_NEAR(shapeSlope[i], change / (2 * step), 1e-8) << nu << " at " << r;
    }
  }
}

}  // namespace
}  // namespace kriglet::inference_tests
