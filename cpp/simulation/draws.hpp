#pragma once

#include <cstdint>

#include "prediction/posterior.hpp"

namespace kriglet {

struct DrawOptions {
  enum class Scale { latent, mean, observation };
  Index count = 1;
  std::uint64_t seed = 0;
  std::uint64_t first = 0;  // each draw has random streams of its own, so a run can be made in parts
  Scale scale = Scale::latent;
  Matrix normals;  // if given: a row for each of the caller's targets, and a column a draw
};

// Joint draws from the posterior: a row for each of the caller's targets, and a column a draw.
Matrix simulate(Posterior& posterior, const Targets& targets, const DrawOptions& options);

}  // namespace kriglet
