#include "kernels/kernel.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "kernels/family.hpp"

namespace kriglet {
namespace {

Indices placesIn(const KernelSpec& spec) {
  Indices places;
  for (const KernelSpec* leaf : spec.leaves()) {
    places.insert(places.end(), leaf->lengthScales.begin(), leaf->lengthScales.end());
    for (const int place : {leaf->variance, leaf->shape, leaf->angle, leaf->ratio}) places.push_back(place);
  }
  return places;
}

// A sum or a product.
class Combination final : public Kernel {
 public:
  Combination(const KernelSpec& spec, const Vector& values, const Domain& domain) : isProduct_(spec.isProduct) {
    for (const KernelSpec& term : spec.terms) terms_.push_back({makeKernel(term, values, domain), placesIn(term)});
  }

  void evaluate(const Pairs& pairs, double* covariance, Slopes slopes) const override {
    terms_[0].kernel->evaluate(pairs, covariance, slopes);
    Batch term;
    for (size_t t = 1; t < terms_.size(); ++t) {
      terms_[t].kernel->evaluate(pairs, term.data(), slopes);
      if (!isProduct_) {
        for (Index i = 0; i < pairs.count; ++i) covariance[i] += term[i];
        continue;
      }
      // ∂(uv) = v ∂u + u ∂v
      for (size_t other = 0; other <= t; ++other) {
        for (const int place : terms_[other].places) {
          if (slopes[place] != nullptr) multiply(slopes[place], other == t ? covariance : term.data(), pairs.count);
        }
      }
      multiply(covariance, term.data(), pairs.count);
    }
  }

  [[nodiscard]] bool isStationary() const override {
    return std::ranges::all_of(terms_, [](const Term& term) { return term.kernel->isStationary(); });
  }

  [[nodiscard]] bool isSmoothOn(double distance, double radius) const override {
    return std::ranges::all_of(terms_, [&](const Term& term) { return term.kernel->isSmoothOn(distance, radius); });
  }

 private:
  struct Term {
    KernelPtr kernel;
    Indices places;
  };

  static void multiply(double* values, const double* factors, Index count) {
    for (Index i = 0; i < count; ++i) values[i] *= factors[i];
  }

  bool isProduct_;
  std::vector<Term> terms_;
};

void checkGeometry(const KernelSpec& leaf, const Domain& domain) {
  const char* name = leaf.family->name;
  const int dimensions = int(domain.dimensions), scales = int(leaf.lengthScales.size());
  if (dimensions > leaf.family->maxDimensions) {
    fail(code::kInvalidParameter, "The %s kernel is not valid in %d dimensions, only in up to %d. Try 'matern'.", name,
         dimensions, leaf.family->maxDimensions);
  }
  const bool isRotated = leaf.angle != kAbsent;
  if (domain.onSphere && (isRotated || scales > 1)) {
    fail(code::kInvalidParameter,
         "With 'lonlat' a kernel has one lengthScale and no anisotropy. Project the coordinates to use either.");
  }
  if (scales > 1 && scales != dimensions) {
    fail(code::kInvalidParameter, "The %s kernel's lengthScale has %d entries, but the points have %d dimensions.",
         name, scales, dimensions);
  }
  if (isRotated && (dimensions != 2 || scales > 1 || leaf.family->scaling == Family::Scaling::relative)) {
    fail(code::kInvalidParameter,
         "The %s kernel cannot take anisotropy here: that needs two dimensions and one lengthScale that is a distance.",
         name);
  }
}

}  // namespace

std::vector<const KernelSpec*> KernelSpec::leaves() const {
  if (family != nullptr) return {this};
  std::vector<const KernelSpec*> all;
  for (const KernelSpec& term : terms) std::ranges::copy(term.leaves(), std::back_inserter(all));
  return all;
}

double KernelSpec::shortestLengthScale(const Vector& values) const {
  double shortest = kInfinity;
  for (const KernelSpec* leaf : leaves()) {
    const double unit = leaf->family->shape.isPeriod ? values[leaf->shape] / 4
                        : leaf->ratio != kAbsent     ? values[leaf->ratio]
                                                     : 1;
    for (const int place : leaf->lengthScales) shortest = std::min(shortest, unit * values[place]);
  }
  return shortest;
}

bool KernelSpec::isIntrinsic() const {
  return family != nullptr ? family->isIntrinsic : std::ranges::any_of(terms, &KernelSpec::isIntrinsic);
}

void checkRange(const Parameter& parameter, bool allowsZero, double limit) {
  for (const double value : {parameter.value, parameter.min, parameter.max}) {
    // A lower bound of 0 stands for the default one.
    const bool isOpenBound = value == parameter.min && value != parameter.value && value != parameter.max;
    if (value < 0 || (value == 0 && !allowsZero && !isOpenBound) || value > limit) {
      fail(code::kInvalidParameter, "%s must be %s 0%s, not %g.", parameter.path.c_str(),
           allowsZero ? "at least" : "above", limit < kInfinity ? text(" and at most %g", limit).c_str() : "", value);
    }
  }
}

void checkKernel(const KernelSpec& spec, const Parameters& parameters, const Domain& domain) {
  if (spec.isProduct && spec.isIntrinsic()) {
    fail(code::kInvalidParameter, "A power variogram has no covariance, so it cannot be a term of a product.");
  }
  for (const KernelSpec& term : spec.terms) checkKernel(term, parameters, domain);
  if (spec.family == nullptr) return;
  checkGeometry(spec, domain);
  checkRange(parameters[spec.variance], true);
  for (const int place : spec.lengthScales) checkRange(parameters[place], false);
  if (spec.shape != kAbsent) checkRange(parameters[spec.shape], false, spec.family->shape.limit);
  if (spec.ratio != kAbsent) checkRange(parameters[spec.ratio], false, 1);
}

KernelPtr makeKernel(const KernelSpec& spec, const Vector& values, const Domain& domain) {
  if (spec.family != nullptr) return spec.family->make({spec, values, domain});
  return std::make_unique<Combination>(spec, values, domain);
}

}  // namespace kriglet
