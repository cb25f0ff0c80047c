#pragma once

#include "core/types.hpp"

namespace kriglet {

// Vecchia's ordering and conditioning sets (Guinness 2018).
struct NeighborSets {
  // Rows in max-min order: first the most central, then always the farthest from all before it.
  Indices order;
  // For the i-th of `order`, at i · width: the rows of the min(i, width) nearest earlier points, nearest first; then
  // −1.
  Indices neighbors;
  int width = 0;
};

NeighborSets findNeighborSets(const Points& points, int width);

}  // namespace kriglet
