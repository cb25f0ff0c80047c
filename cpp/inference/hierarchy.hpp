// The multi-resolution approximation (Katzfuss 2017), which is Vecchia's with nested conditioning sets. Space is halved
// again and again, and the two halves are independent given the knots on the cuts so far. Unlike nearest-neighbour
// conditioning, this stays sparse when noise is added, so Newton's steps and log |B| are exact for the approximate
// prior.
//
// In a leaf, f = A u + e: u holds the whitened knots on its path, and e has covariance R = K − A Aᵀ.
#pragma once

#include "inference/latent_system.hpp"

namespace kriglet {

class Hierarchy final : public LatentSystem {
 public:
  // Space is cut, and knots are spread, in `comparable` if that is given.
  Hierarchy(const Points& points, int neighbors, const Points& comparable = {});

  void setKernel(const Kernel& kernel) override;
  [[nodiscard]] Vector priorTimes(const Vector& vector) const override;
  void factor(const Vector& noise) override;
  [[nodiscard]] double logDeterminant() const override { return logDeterminant_; }
  [[nodiscard]] Matrix solve(const Matrix& columns) const override;
  [[nodiscard]] Vector inverseDiagonal() const override;

 private:
  struct Leaf {
    Indices rows;
    Matrix loadings;  // A
    Panels residual;  // R
    Cholesky factor;  // of R + diag(noise)
  };

  // One block of the Cholesky factor of u's posterior precision, I + Σ Aᵀ(R + noise)⁻¹A.
  struct Cut {
    Indices knots;
    Matrix root;      // of the inverse of its own block
    Matrix coupling;  // a row for each knot above it
  };

  // Nodes are numbered as in a heap: the cuts from 1, then the leaves.
  [[nodiscard]] bool isLeaf(Index node) const { return node >= std::ssize(leaves_); }
  [[nodiscard]] Indices knotsAbove(Index node) const;
  void split(const Points& points, Index node, std::span<int> rows);
  Panels eliminate(Index node, const Vector& noise);

  const Points& points_;
  Index knotsPerCut_;
  std::vector<Cut> cuts_;
  std::vector<Leaf> leaves_;
  double logDeterminant_ = 0;
};

}  // namespace kriglet
