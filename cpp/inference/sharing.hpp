// A large fit spread over several instances of the module, which cannot wait for each other.
//
// Each runs the whole fit, which is deterministic. Passes over the data that are already done are read from a list. At
// the first long one that is not, an instance sums its own chunks and stops. The caller adds the joined chunks to the
// list and runs them all again. Chunks are always cut and added alike, so the result does not depend on the instances.
#pragma once

#include <memory>

#include "spatial/ordering.hpp"

namespace kriglet {

struct Sharing {
  std::vector<Matrix> passes;  // a column a chunk
  size_t next = 0;
  Index part = 0, parts = 1;                 // this instance sums the chunks part, part + parts, ...
  std::shared_ptr<const NeighborSets> sets;  // kept from one run to the next
};

// Thrown with the unfinished pass last in the list.
struct PassPending {};

}  // namespace kriglet
