// Finds the best of an objective's maxima, by climbing from the peaks of a coarse scan.
#pragma once

#include "estimation/optimiser.hpp"

namespace kriglet {

class Search {
 public:
  // `periods` are the likely values of an estimated period.
  Search(Objective& objective, const Space& space, double tolerance, std::vector<double> periods = {});

  // Climbs from the caller's starts, if there are any, and from the scan's peaks.
  void explore();
  // For a weak signal, whose likelihood has shallow maxima at the edges: below the spacing, and faint but long.
  void exploreEdges();
  void climbFrom(const Vector& start);
  // Where the objective ripples along a length-scale, looks for a higher ripple near the best maximum.
  void polish();

  // The distinct maxima, the best first.
  [[nodiscard]] const std::vector<Optimum>& optima() const { return optima_; }
  [[nodiscard]] int evaluations() const { return evaluations_; }

 private:
  [[nodiscard]] std::vector<Vector> variants() const;
  [[nodiscard]] Indices lengthScalesOf(const KernelSpec& leaf) const;
  void scan(const Vector& base, std::vector<Evaluation>& peaks);
  [[nodiscard]] Vector adjusted(Vector values, double lengthFactor, double noiseFactor) const;
  // Climbs from the highest of the candidates, if it is within `reach` of the best maximum.
  void probe(const std::vector<Vector>& candidates, double reach);
  Evaluation sample(const Vector& values);

  Objective& objective_;
  const Space& space_;
  double tolerance_;
  std::vector<double> periods_;
  Indices lengthScales_;
  Indices levels_;  // what sets the share of noise: itself, or else the variances that rescaling does not settle
  std::vector<Optimum> optima_;
  int evaluations_ = 0;
};

}  // namespace kriglet
