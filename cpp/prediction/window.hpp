// Kriging in a moving window: from each target's own neighbours, with the mean estimated among them.
#pragma once

#include "kernels/sliding.hpp"
#include "prediction/posterior.hpp"
#include "spatial/neighbors.hpp"

namespace kriglet {

struct WindowOptions {
  int nearest = std::numeric_limits<int>::max();
  double maxDistance = kInfinity;
};

class Window {
 public:
  // `posterior` must outlive the window.
  explicit Window(Posterior& posterior);

  // With `folds`, the sites are the data's own, and each ignores the rows of its fold.
  Latent latentAt(const Sites& sites, const Matrix& basis, WindowOptions window, const LatentOptions& options,
                  Warnings& warnings, const Indices* folds = nullptr);

  // In increasing order.
  const Indices& neighborsOf(const Vector& point, WindowOptions window);

 private:
  void findOutsideFold(const Vector& point, WindowOptions window, const Indices& folds, int fold);
  void condition();
  [[nodiscard]] Moments krige(const Sites& sites, Index site, const Matrix& basis, double prior);

  Posterior& posterior_;
  const Data& data_;
  NeighborSearch search_;
  SlidingCovariance covariance_;
  bool estimatesMean_;  // not of presences or counts: a window of zeros cannot bound it, so the whole fit's is used

  // The present window, which is kept while the neighbours stay the same.
  Indices found_, rows_;
  Points points_;
  Vector noise_;
  Cholesky factor_;
  Panels whitened_;  // a row for each of [X, y], then X made orthonormal and y its residual; a dependent row is 0
  Matrix steps_;     // how: the multiples of each row that were taken from the later ones, and its length
  Panels cross_, products_;
  Vector errors_;
};

}  // namespace kriglet
