// Simple kriging of some columns Z of values at the data. Universal kriging and simulation are written on this.
#pragma once

#include "linalg/cholesky.hpp"
#include "prediction/targets.hpp"

namespace kriglet {

// With k the covariances between a site and the data.
struct Smoothed {
  Matrix values;     // kᵀC⁻¹Z, a row a site
  Vector explained;  // kᵀC⁻¹k; empty if it was not asked for

  Smoothed(Index sites, Index columns, bool withVariance)
      : values(sites, columns), explained(withVariance ? sites : 0) {}
  void place(const Indices& rows, const Smoothed& part);
};

struct SmoothOptions {
  bool withVariance = true;
  Index blockSize = 32;  // sites at once
};

// What leave-one-out needs.
struct Precision {
  Vector diagonal;  // of C⁻¹
  Matrix solved;    // C⁻¹Z
};

// Conditions on one dense set of points.
class Conditioner {
 public:
  Conditioner(const Kernel& kernel, Points points, std::shared_ptr<const Cholesky> factor, const Matrix& columns);
  Conditioner(const Kernel& kernel, const Points& points, const Vector& noise, const Matrix& columns);

  [[nodiscard]] Smoothed smooth(const Sites& sites, SmoothOptions options) const;
  // The lower triangle of the points' covariance given these.
  [[nodiscard]] Panels covariance(const Points& targets) const;
  [[nodiscard]] Precision precision() const { return {factor->inverseDiagonal(), solved.transposed()}; }

  const Kernel& kernel;
  Points points;
  std::shared_ptr<const Cholesky> factor;
  Panels solved;   // a row for each column of C⁻¹Z
  Vector spreads;  // the root mean square of each column of Z
};

class Smoother {
 public:
  virtual ~Smoother() = default;
  [[nodiscard]] virtual Smoothed smooth(const Targets& targets, SmoothOptions options) = 0;
  [[nodiscard]] virtual Panels covariance(const Points& targets) = 0;
  [[nodiscard]] virtual Precision precision() = 0;
  // Held beyond the data and its factor.
  [[nodiscard]] virtual double bytes() const = 0;
};

}  // namespace kriglet
