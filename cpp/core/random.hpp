#pragma once

#include <boost/random/normal_distribution.hpp>
#include <boost/random/splitmix64.hpp>
#include <boost/random/uniform_01.hpp>
#include <cstdint>
#include <utility>

#include "core/types.hpp"

namespace kriglet {

// Seeded numbers that are the same on every platform. The streams of one seed are independent.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : engine_(Engine(Engine(seed)() + stream)()) {}

  double uniform() { return draw(boost::random::uniform_01<double>()); }
  double normal() { return draw(boost::random::normal_distribution<double>()); }

  // From any distribution of Boost.Random.
  template <class Distribution>
  typename Distribution::result_type draw(Distribution distribution) {
    return distribution(engine_);
  }

  Indices permutation(Index count) {
    Indices order = sequence(count);
    for (Index i = count - 1; i > 0; --i) std::swap(order[i], order[engine_() % (i + 1)]);
    return order;
  }

 private:
  using Engine = boost::random::splitmix64;
  Engine engine_;
};

}  // namespace kriglet
