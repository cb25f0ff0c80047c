// A kernel is a tree of sums and products whose leaves are families. It is evaluated on batches of pairs of points.
#pragma once

#include <array>
#include <memory>
#include <span>

#include "core/parameters.hpp"

namespace kriglet {

inline constexpr Index kBatch = 256;
using Batch = std::array<double, kBatch>;

// An even number of pairs (a, b), at most kBatch.
struct Pairs {
  Index count = 0;
  std::span<const Batch> offsets;    // a − b, for each dimension
  const double* products = nullptr;  // a · b, if the kernel is not stationary
};

// For each parameter of the model, where ∂k/∂(its coordinate) is written; null if that is not wanted.
class Slopes {
 public:
  Slopes() = default;
  explicit Slopes(std::span<double* const> destinations) : destinations_(destinations) {}
  double* operator[](int parameter) const {
    return parameter != kAbsent && !destinations_.empty() ? destinations_[parameter] : nullptr;
  }

 private:
  std::span<double* const> destinations_;
};

class Kernel {
 public:
  virtual ~Kernel() = default;
  virtual void evaluate(const Pairs& pairs, double* covariance, Slopes slopes) const = 0;
  [[nodiscard]] virtual bool isStationary() const { return true; }
  // Whether k(a, ·) is close to a polynomial of low degree on a ball whose centre is at this distance from a.
  [[nodiscard]] virtual bool isSmoothOn(double /*distance*/, double /*radius*/) const { return false; }
};

using KernelPtr = std::unique_ptr<const Kernel>;

struct Family;

// A kernel's structure, with the places of its parameters.
struct KernelSpec {
  const Family* family = nullptr;  // null for a sum or a product
  bool isProduct = false;
  std::vector<KernelSpec> terms;

  int variance = kAbsent;
  Indices lengthScales;  // one, or one a dimension
  int shape = kAbsent;
  int angle = kAbsent;
  int ratio = kAbsent;

  [[nodiscard]] std::vector<const KernelSpec*> leaves() const;
  [[nodiscard]] double shortestLengthScale(const Vector& values) const;
  // Whether it has a variogram only, and its covariance is defined up to a constant.
  [[nodiscard]] bool isIntrinsic() const;
};

// Where the points lie.
struct Domain {
  Index dimensions = 1;
  double diameter = 0;
  bool onSphere = false;
};

// What a family is made from.
struct Leaf {
  const KernelSpec& spec;
  const Vector& values;
  const Domain& domain;

  [[nodiscard]] double variance() const { return values[spec.variance]; }
  [[nodiscard]] double shape() const { return values[spec.shape]; }
  [[nodiscard]] int lengthScalePlace(Index d) const { return spec.lengthScales[spec.lengthScales.size() > 1 ? d : 0]; }
};

// Refuses a kernel that is not valid on this domain or with these parameters.
void checkKernel(const KernelSpec& spec, const Parameters& parameters, const Domain& domain);

KernelPtr makeKernel(const KernelSpec& spec, const Vector& values, const Domain& domain);

// Refuses a value, start or bound outside (0, limit], or outside [0, limit] if 0 is allowed.
void checkRange(const Parameter& parameter, bool allowsZero, double limit = kInfinity);

}  // namespace kriglet
