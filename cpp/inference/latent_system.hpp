#pragma once

#include "inference/problem.hpp"
#include "linalg/cholesky.hpp"

namespace kriglet {

// What Laplace's method asks of the prior covariance K, and of C = K + diag(noise).
// With noise = 1/W, C is B = I + W^½ K W^½ but for a scaling of rows and columns, which Cholesky does not feel.
class LatentSystem {
 public:
  virtual ~LatentSystem() = default;
  virtual void setKernel(const Kernel& kernel) = 0;
  [[nodiscard]] virtual Vector priorTimes(const Vector& vector) const = 0;

  virtual void factor(const Vector& noise) = 0;
  [[nodiscard]] virtual double logDeterminant() const = 0;
  [[nodiscard]] virtual Matrix solve(const Matrix& columns) const = 0;
  [[nodiscard]] virtual Vector inverseDiagonal() const = 0;
};

class DenseSystem final : public LatentSystem {
 public:
  explicit DenseSystem(const Points& points);

  void setKernel(const Kernel& kernel) override;
  [[nodiscard]] Vector priorTimes(const Vector& vector) const override;
  void factor(const Vector& noise) override;
  [[nodiscard]] double logDeterminant() const override { return cholesky.logDeterminant(); }
  [[nodiscard]] Matrix solve(const Matrix& columns) const override { return cholesky.solve(columns); }
  [[nodiscard]] Vector inverseDiagonal() const override { return cholesky.inverseDiagonal(); }

  Cholesky cholesky;

 private:
  const Points& points_;
  Panels prior_;
};

}  // namespace kriglet
