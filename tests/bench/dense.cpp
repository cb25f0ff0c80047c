// The rate of the product kernel on data in cache, and of the dense algebra at n = 2,000 beside it.
#include <chrono>
#include <cstdio>

#include "linalg/cholesky.hpp"
#include "linalg/tile.hpp"

namespace {

// The best of several runs, in GFLOP/s.
template <class Work>
double rateOf(double flops, const Work& work) {
  double best = 0;
  for (int run = 0; run < 8; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::max(best,
                    flops / std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

[[gnu::noinline]] void multiply(kriglet::Panels& panels) {
  const kriglet::Tile tile = kriglet::tileProduct(panels.at(0), panels.at(1), panels.columns());
  for (int c = 0; c < 4; ++c) tile[c].store(panels.at(2, c));
}

}  // namespace

int main() {
  using namespace kriglet;
  constexpr Index kDepth = 400, kRepeats = 200000, kSize = 2000;
  Panels panels(12, kDepth), rows(512, kSize);
  panels.setZero(), rows.setZero();
  const double ceiling = rateOf(32.0 * kDepth * kRepeats, [&] {
    for (Index repeat = 0; repeat < kRepeats; ++repeat) multiply(panels);
  });
  Cholesky factor;
  const auto fill = [](Panels& lower) {
    std::fill_n(lower.at(0), lower.size(), 0.5);
    for (Index i = 0; i < kSize; ++i) lower(i, i) = 1;
  };
  const auto print = [&](const char* name, double rate) {
    std::printf("%s: %.1f GFLOP/s, %.0f%%\n", name, rate, 100 * rate / ceiling);
  };
  const double cube = std::pow(kSize, 3);
  print("product kernel", ceiling);
  print("Cholesky", rateOf(cube / 3, [&] { factor.factor(kSize, fill); }));
  print("triangular solves", rateOf(512.0 * kSize * kSize, [&] { factor.whiten(rows); }));
  print("inverse", rateOf(2 * cube / 3, [&] { rows = factor.inverse(); }));
}
