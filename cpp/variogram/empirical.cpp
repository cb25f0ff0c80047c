#include "variogram/empirical.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/error.hpp"
#include "variogram/pairs.hpp"

namespace kriglet {
namespace {

using simd::Lanes;

// The edges of equal bins. As in gstat, a distance is in bin ⌈distance / width⌉, whichever way the quotient rounds.
Vector equalBoundaries(double cutoff, int bins) {
  const double width = cutoff / bins;
  Vector edges = Vector::Zero(bins + 1);
  for (int k = 1; k < bins; ++k) {
    edges[k] = std::nextafter(k * width, kInfinity);
    while (edges[k] / width > k) edges[k] = std::nextafter(edges[k], 0.0);
  }
  edges[bins] = cutoff;
  return edges;
}

// Sums over pairs, by distance. They go first into narrow, equal slots, which a multiplication finds and successive
// pairs seldom share. Only a pair whose slot holds an edge has its bin searched for.
class PairHistogram {
 public:
  PairHistogram(Vector edges, Index points)
      : edges_(std::move(edges)),
        bins_(edges_.size() + 1),
        slots_(std::clamp<Index>(points, 256, 2048)),
        lastSlot_(static_cast<double>(slots_.size() - 1)),
        slotsPerUnit_((lastSlot_ - 1) / edges_[edges_.size() - 1]) {
    for (const double edge : edges_) slots_[slotsOf(simd::splat(edge))[0]].pairs = kHoldsEdge;
    if (edges_[0] <= 0) edges_[0] = -1;  // so that the first bin takes distance 0
  }

  void add(double distance, double term, double pairs) {
    const int slot = slotsOf(simd::splat(distance))[0];
    Totals& totals = slots_[slot].pairs == kHoldsEdge ? bins_[binOf(distance)] : slots_[slot];
    totals.sums += Lanes{distance * pairs, term};
    totals.pairs += static_cast<std::int64_t>(pairs);
  }

  // Adds `count` pairs, given the distances and terms of the k-th and the next. Each batch is measured before any of it
  // is added, so that no store waits for its address behind a square root.
  template <class Measure>
  void addAll(int count, Measure measure) {
    constexpr int kBatch = 256;
    std::array<Lanes, kBatch> sums;
    std::array<int, kBatch> slots;
    Totals* const totals = slots_.data();
    for (int start = 0; start < count; start += kBatch) {
      const int size = std::min(kBatch, count - start);
      for (int k = 0; k < size; k += 2) {
        const auto [distances, terms] = measure(start + k);
        sums[k] = Lanes{distances[0], terms[0]};
        sums[k + 1] = Lanes{distances[1], terms[1]};
        const auto two = slotsOf(distances);
        std::memcpy(&slots[k], &two, 2 * sizeof(int));
      }
      for (int k = 0; k < size; ++k) {
        Totals* total = &totals[slots[k]];
        if (total->pairs == kHoldsEdge) [[unlikely]]
          total = &bins_[binOf(sums[k][0])];
        total->sums += sums[k];
        ++total->pairs;
      }
    }
  }

  EmpiricalVariogram finish(bool robust) {
    for (size_t slot = 0; slot < slots_.size(); ++slot) {
      if (slots_[slot].pairs <= 0) continue;
      Totals& bin = bins_[binOf(slot / slotsPerUnit_)];
      bin.sums += slots_[slot].sums;
      bin.pairs += slots_[slot].pairs;
    }
    bins_.front().pairs = bins_.back().pairs = 0;
    std::erase_if(bins_, [](const Totals& bin) { return bin.pairs == 0; });
    const Index count = std::ssize(bins_);
    EmpiricalVariogram result{Vector(count), Vector(count), Vector(count)};
    for (Index k = 0; k < count; ++k) {
      const double pairs = result.pairs[k] = static_cast<double>(bins_[k].pairs);
      const Lanes means = bins_[k].sums / pairs;
      result.distance[k] = means[0];
      result.gamma[k] = (robust ? square(square(means[1])) / (0.457 + 0.494 / pairs) : means[1]) / 2;
    }
    return result;
  }

 private:
  static constexpr std::int64_t kHoldsEdge = -1;

  struct Totals {
    Lanes sums{};
    std::int64_t pairs = 0;
  };

  using Slots = int __attribute__((vector_size(16)));

  // In the first two lanes.
  Slots slotsOf(Lanes distances) const {
    constexpr double kRounder = 0x1p52;  // adding it leaves the nearest whole number in the low bits
    const auto bits = std::bit_cast<Slots>(simd::min(simd::splat(lastSlot_), distances * slotsPerUnit_) + kRounder);
    return __builtin_shufflevector(bits, bits, 0, 2, 0, 2);
  }

  Index binOf(double distance) const {
    return std::lower_bound(edges_.begin(), edges_.end(), distance) - edges_.begin();
  }

  Vector edges_;
  std::vector<Totals> bins_;  // the first and last take the pairs outside the edges
  std::vector<Totals> slots_;
  double lastSlot_, slotsPerUnit_;
};

// What a pair adds: its squared difference or, for Cressie and Hawkins, the root of the absolute difference.
Lanes termsOf(Lanes differences, bool robust) {
  return robust ? simd::sqrt(simd::max(differences, -differences)) : square(differences);
}

void addAllDirections(const PairWalk& walk, const Vector& values, bool robust, PairHistogram& histogram) {
  const KdTree& tree = walk.tree();
  Vector ordered = Vector::Zero(values.size() + 1);
  for (Index i = 0; i < values.size(); ++i) ordered[i] = values[tree.rows[i]];
  std::vector<double> point(tree.points.cols());
  walk.forEachRun([&](int i, int begin, int end) {
    tree.copyPoint(i, point.data());
    const double value = ordered[i];
    histogram.addAll(end - begin, [&](int k) {
      return std::pair{simd::sqrt(tree.toPoints(begin + k, point.data())),
                       termsOf(simd::load(&ordered[begin + k]) - value, robust)};
    });
  });
}

}  // namespace

EmpiricalVariogram empiricalVariogram(const Points& points, const Vector& values, const PairFilter& filter,
                                      const Binning& binning) {
  const Index edges = binning.boundaries.size();
  requireMemory(64.0 * binning.bins, text("A variogram with %d bins", binning.bins), "Use fewer bins.");
  const Sites sites(points, values);
  PairFilter resolved = filter;
  if (edges > 0) resolved.cutoff = binning.boundaries[edges - 1];
  resolved = resolveFilter(sites, resolved);
  PairHistogram histogram(edges > 0 ? binning.boundaries : equalBoundaries(resolved.cutoff, binning.bins),
                          points.rows());

  const bool allDirections = std::isnan(filter.direction);
  if (!binning.robust && (!allDirections || 2 * sites.points.rows() < points.rows())) {
    // Squared differences can be summed a site at a time, however many rows it has.
    const auto add = [&](int a, int b, double distance, auto) {
      histogram.add(distance, sites.squares(a, b), sites.pairs(a, b));
    };
    for (int site = 0; site < sites.points.rows(); ++site) add(site, site, 0, nullptr);
    PairWalk(sites.points, resolved).forEachPair(add);
  } else if (allDirections) {
    addAllDirections(PairWalk(points, resolved), values, binning.robust, histogram);
  } else {
    PairWalk(points, resolved).forEachPair([&](int a, int b, double distance, auto) {
      histogram.add(distance, std::sqrt(std::abs(values[a] - values[b])), 1);
    });
  }
  return histogram.finish(binning.robust);
}

}  // namespace kriglet
