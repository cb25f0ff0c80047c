#pragma once

#include "likelihoods/likelihood.hpp"

namespace kriglet {

// What likelihoods of counts share: a mean μ = exposure · exp(f), and a variance μ + dispersion · μ².
class Counts : public Likelihood {
 public:
  explicit Counts(double dispersion) : dispersion_(dispersion) {}

  void check(double y, double exposure, Index row) const final;
  [[nodiscard]] double guess(double y, double exposure) const final;
  [[nodiscard]] double largest(double /*exposure*/) const final { return kInfinity; }
  [[nodiscard]] double inverseLink(double f, double exposure) const final;
  [[nodiscard]] double link(double rate, double exposure) const final;
  [[nodiscard]] double expected(Moments f, double exposure) const final;
  [[nodiscard]] Moments observation(Moments f, double exposure) const final;
  [[nodiscard]] double draw(double f, double exposure, Random& random) const final;

 protected:
  [[nodiscard]] Threshold threshold(double y, double exposure) const final;

 private:
  double dispersion_;
};

}  // namespace kriglet
