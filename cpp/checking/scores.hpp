#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "likelihoods/summary.hpp"

namespace kriglet {

struct ReliabilityBin {
  double predicted, observed, count;
};

// The fields of `CrossValidation` in web/lib/types/checking.ts.
struct Scores {
  Vector mean, variance, lower, upper, residual, zScore, pit;
  std::vector<std::pair<const char*, double>> overall;  // by public name: those that apply to the response
  std::vector<ReliabilityBin> reliability;
};

// Scores observations against predictions that did not see them. Rows with NaN hold NaN and are not counted.
Scores scoreHeldOut(const Response& response, const Latent& latent, const Vector& y, const Vector& sizes, double level,
                    std::uint64_t seed);

}  // namespace kriglet
