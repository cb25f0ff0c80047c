#include "kernels/family.hpp"

#include <algorithm>

namespace kriglet {

extern const Family kRbf, kExponential, kMatern, kSpherical, kCubic, kWendland, kHoleEffect, kPoweredExponential,
    kRationalQuadratic, kPeriodic, kNugget, kConstant, kLinear, kPower;

std::span<const Family* const> families() {
  static constexpr std::array kAll = {&kRbf,
                                      &kExponential,
                                      &kMatern,
                                      &kSpherical,
                                      &kCubic,
                                      &kWendland,
                                      &kHoleEffect,
                                      &kPeriodic,
                                      &kPoweredExponential,
                                      &kRationalQuadratic,
                                      &kNugget,
                                      &kConstant,
                                      &kLinear,
                                      &kPower};
  return kAll;
}

const Family* findFamily(std::string_view name) {
  const auto found = std::ranges::find(families(), name, &Family::name);
  return found == families().end() ? nullptr : *found;
}

}  // namespace kriglet
