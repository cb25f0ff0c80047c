#pragma once

#include <string_view>

#include "kernels/kernel.hpp"

namespace kriglet {

// All that the library needs to know of a kind of kernel. TypeScript reads its names from here.
struct Family {
  enum class Scaling { none, distance, relative };

  // The family's own parameter, if it has one.
  struct Shape {
    const char* name = "";
    double start = 1, min = 0, max = 0;  // when it is estimated
    double limit = kInfinity;            // the greatest valid value
    bool isPeriod = false;               // a distance, whose start and bounds come from the data
  };

  const char* name;
  KernelPtr (*make)(const Leaf&);
  Scaling scaling = Scaling::distance;  // what lengthScale is
  Shape shape = {};
  int maxDimensions = std::numeric_limits<int>::max();
  bool isRugged = false;  // its likelihood has many maxima along the length-scale
  bool isIntrinsic = false;
  bool isNugget = false;
  bool isStationary = true;
};

// A constant of this type, in the family's own file, adds it to the library.
class Registration {
 public:
  explicit Registration(const Family& family);

 private:
  Family family_;
};

std::span<const Family* const> families();
const Family* findFamily(std::string_view name);

}  // namespace kriglet
