#pragma once

#include "inference/problem.hpp"
#include "linalg/cholesky.hpp"

namespace kriglet {

// Adds up Vecchia's terms. Below, C is the covariance that they imply, and Z the columns.
class VecchiaSums {
 public:
  VecchiaSums(const Problem& problem, const Kernel& kernel, double noiseVariance, const Matrix& columns,
              Indices wanted);

  void add(int row, std::span<const int> neighbors, double weight);

  double logDeterminant = 0;
  double jitter = 0;
  Matrix gram;                         // ZᵀC⁻¹Z
  Vector traces;                       // tr(C⁻¹ ∂C)
  std::vector<Matrix> halfQuadratics;  // H, with H + Hᵀ = ZᵀC⁻¹ ∂C C⁻¹Z
  Matrix information;

 private:
  void gather(int row, std::span<const int> neighbors);
  void addSlopes(double weight);

  const Data& data_;
  const Kernel& kernel_;
  double noiseVariance_;
  int noisePlace_;
  const Matrix& columns_;
  Indices wanted_;

  // One term's small system, the point itself last.
  Points points_;
  Vector noise_, inverseRow_, product_;
  Panels whitened_, unit_, changes_, products_;
  std::vector<Panels> slopes_;
  std::vector<double*> destinations_;
  Cholesky factor_;
};

}  // namespace kriglet
