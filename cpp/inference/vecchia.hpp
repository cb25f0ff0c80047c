// Vecchia's approximation: the density is a product of terms, each a point given its nearest earlier ones.
// One pass gives the likelihood, its gradient and Fisher's information (Guinness 2021).
#pragma once

#include "inference/gaussian_evidence.hpp"
#include "spatial/ordering.hpp"

namespace kriglet {

std::shared_ptr<const NeighborSets> neighborSetsOf(const Problem& problem, int neighbors);

// A cheaper estimate of the same likelihood, to search with.
struct Thinning {
  Index terms = std::numeric_limits<Index>::max();  // about this many are summed, weighted to stand for all
  int neighbors = std::numeric_limits<int>::max();  // at most this many of each point's
};

class VecchiaEvidence final : public GaussianEvidence {
 public:
  VecchiaEvidence(const Problem& problem, std::shared_ptr<const NeighborSets> sets, Thinning thinning = {});

  [[nodiscard]] const std::shared_ptr<const NeighborSets>& sets() const { return sets_; }

 private:
  struct Term {
    int position;  // in the ordering
    float weight;
  };

  Terms termsAt(const Kernel& kernel, double noiseVariance, const Matrix& columns, const Indices& wanted) override;

  // The totals of each chunk of terms.
  Matrix sumChunks(const Kernel& kernel, double noiseVariance, const Matrix& columns, const Indices& wanted);

  std::shared_ptr<const NeighborSets> sets_;
  int neighbors_;
  std::vector<Term> terms_;
};

}  // namespace kriglet
