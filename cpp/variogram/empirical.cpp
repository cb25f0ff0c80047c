#include "variogram/empirical.hpp"

#include <algorithm>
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
        slots_(std::clamp<Index>(4 * points, 256, 4096)),
        lastSlot_(static_cast<double>(slots_.size() - 1)),
        slotsPerUnit_((lastSlot_ - 1) / edges_[edges_.size() - 1]) {
    for (const double edge : edges_)
      slots_[slotsOf(simd::splat(std::max(edge, 0.0)), slotsPerUnit_, lastSlot_)[0]].pairs = kHoldsEdge;
    if (edges_[0] <= 0) edges_[0] = -kInfinity;  // so that the first bin takes distance 0
  }

  // Adds pairs at one distance, given the sum of their terms.
  void add(double distance, double terms, double pairs) {
    Totals& totals = totalsOf(slots_[slotsOf(simd::splat(distance), slotsPerUnit_, lastSlot_)[0]], distance);
    totals.add(distance * pairs, terms, static_cast<std::int64_t>(pairs));
  }

  // Adds the pairs `begin` to `end`. measure(j) gives the distances and terms of pairs j and j + 1.
  template <class Measure>
  void addRun(int begin, int end, Measure measure) {
    // Copies, which the stores below cannot be thought to change.
    Totals* const slots = slots_.data();
    const double slotsPerUnit = slotsPerUnit_, lastSlot = lastSlot_;
    int j = begin;
    for (; j + 1 < end; j += 2) {
      const auto [distances, terms] = measure(j);
      const Slots found = slotsOf(distances, slotsPerUnit, lastSlot);
      totalsOf(slots[found[0]], distances[0]).add(distances[0], terms[0], 1);
      totalsOf(slots[found[2]], distances[1]).add(distances[1], terms[1], 1);
    }
    if (j >= end) return;
    const auto [distances, terms] = measure(j);
    add(distances[0], terms[0], 1);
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

    void add(double distances, double terms, std::int64_t count) {
      pairs += count;
      sums += Lanes{distances, terms};
    }
  };

  using Slots = int __attribute__((vector_size(16)));

  // In lanes 0 and 2: adding 2⁵² leaves the nearest whole number in a double's low bits.
  static Slots slotsOf(Lanes distances, double slotsPerUnit, double lastSlot) {
    return std::bit_cast<Slots>(simd::min(simd::splat(lastSlot), distances * slotsPerUnit) + 0x1p52);
  }

  Totals& totalsOf(Totals& slot, double distance) {
    if (slot.pairs >= 0) [[likely]]
      return slot;
    return bins_[binOf(distance)];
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
  const Index rest = std::max<Index>(tree.points.cols() - 2, 0), stride = tree.points.rows();
  // The values, then at least two coordinates.
  Matrix table = Matrix::Zero(stride, 3 + rest);
  for (Index i = 0; i < values.size(); ++i) table(i, 0) = values[tree.rows[i]];
  table.middleCols(1, tree.points.cols()) = tree.points;
  const auto addRuns = [&](auto moreAxes, auto isRobust) {
    walk.forEachRun([&](int i, int begin, int end) {
      const double *z = table.data(), *x = z + stride, *y = x + stride;
      histogram.addRun(begin, end, [=, zi = z[i], xi = x[i], yi = y[i]](int j) {
        Lanes squared = square(simd::load(x + j) - xi) + square(simd::load(y + j) - yi);
        for (int k = 1; k <= moreAxes; ++k) squared += square(simd::load(y + k * stride + j) - y[k * stride + i]);
        return std::pair{simd::sqrt(squared), termsOf(simd::load(z + j) - zi, isRobust)};
      });
    });
  };
  // The usual cases take up to a quarter less time when compiled apart.
  if (rest == 0 && !robust) return addRuns(std::integral_constant<int, 0>(), std::false_type());
  if (rest == 1 && !robust) return addRuns(std::integral_constant<int, 1>(), std::false_type());
  addRuns(rest, robust);
}

}  // namespace

EmpiricalVariogram empiricalVariogram(const Points& points, const Vector& values, const PairFilter& filter,
                                      const Binning& binning) {
  const Index edges = binning.boundaries.size();
  requireMemory(64.0 * binning.bins, text("A variogram with %d bins", binning.bins), "Use fewer bins.");
  const PairSites sites(points, values);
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
