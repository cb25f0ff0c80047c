#pragma once

#include "kernels/kernel.hpp"
#include "linalg/panels.hpp"

namespace kriglet {

// The covariance matrices of sets of points that differ little from one to the next, as a moving window's do. Only the
// pairs with a newcomer are evaluated. The result is the same to the last bit, whatever came before.
class SlidingCovariance {
 public:
  explicit SlidingCovariance(const Kernel& kernel) : kernel_(kernel) {}

  // As `fillCovariance`. `rows` names the points, in increasing order.
  void fill(const Indices& rows, const Points& points, const Vector& noise, Panels& lower);

 private:
  void admit(const Points& points);

  const Kernel& kernel_;
  Matrix kept_;  // by slot
  bool isKept_ = false;
  Indices rows_, slots_;  // of the last set

  Indices nextSlots_, newcomers_, freeSlots_;
  Points arrivals_;
  Panels cross_;
};

}  // namespace kriglet
