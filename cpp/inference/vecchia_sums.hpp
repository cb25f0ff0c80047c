#pragma once

#include "inference/problem.hpp"
#include "linalg/cholesky.hpp"

namespace kriglet {

// Sums over Vecchia's terms, as views of one array. C is the covariance that the terms imply, and Z the columns.
struct VecchiaTotals {
  static Index sizeFor(Index columns, Index parameters) {
    return 2 + parameters * (1 + parameters) + square(columns) * (1 + parameters);
  }
  VecchiaTotals(double* numbers, Index columns, Index parameters);

  double& jitter;  // the greatest, not a sum
  double& logDeterminant;
  Vector::MapType traces;  // tr(C⁻¹ ∂C)
  Matrix::MapType information;
  Matrix::MapType gram;            // ZᵀC⁻¹Z
  Matrix::MapType halfQuadratics;  // side by side, each H with H + Hᵀ = ZᵀC⁻¹ ∂C C⁻¹Z
};

// Adds terms to the totals.
class VecchiaSums {
 public:
  VecchiaSums(const Problem& problem, const Kernel& kernel, double noiseVariance, const Matrix& columns, Indices wanted,
              double* totals);

  void add(int row, std::span<const int> neighbors, double weight);

 private:
  void gather(int row, std::span<const int> neighbors);
  void addSlopes(double weight);

  VecchiaTotals totals_;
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
