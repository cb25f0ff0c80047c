#include "estimation/search.hpp"

#include <algorithm>

#include "kernels/family.hpp"

namespace kriglet {
namespace {

// A peak of the scan is climbed if it is within this much of the best maximum so far, or of the best peak.
constexpr double kWorthClimbing = 4;

// A later maximum replaces an earlier one only if it is better by this much, so rounding never decides.
constexpr double kImprovement = 1e-4;

}  // namespace

Search::Search(Objective& objective, const Space& space, double tolerance, std::vector<double> periods)
    : objective_(objective), space_(space), tolerance_(tolerance), periods_(std::move(periods)) {
  for (const KernelSpec* leaf : space.spec.kernel.leaves()) {
    std::ranges::copy(lengthScalesOf(*leaf), std::back_inserter(lengthScales_));
    if (space.scales.empty() && space.spec.parameters[leaf->variance].estimated) levels_.push_back(leaf->variance);
  }
  if (space.spec.noise != kAbsent && space.spec.parameters[space.spec.noise].estimated) levels_ = {space.spec.noise};
}

Evaluation Search::sample(const Vector& values) {
  ++evaluations_;
  return attempt(objective_, space_, space_.clamped(values), false);
}

void Search::climbFrom(const Vector& start) {
  Optimum found = maximise(objective_, space_, start, {tolerance_, optima_});
  evaluations_ += found.evaluations;
  const auto worse = std::ranges::find_if(
      optima_, [&](const Optimum& known) { return known.objective + kImprovement < found.objective; });
  const bool isNew = std::ranges::none_of(
      optima_, [&](const Optimum& known) { return space_.distance(known.values, found.values) < 0.35; });
  if (worse == optima_.begin() || (found.converged && isNew)) optima_.insert(worse, std::move(found));
}

// Those that are estimated, and are distances.
Indices Search::lengthScalesOf(const KernelSpec& leaf) const {
  Indices places = leaf.family->scaling == Family::Scaling::distance ? leaf.lengthScales : Indices();
  std::erase_if(places, [&](int place) { return !space_.spec.parameters[place].estimated; });
  return places;
}

// Points to scan about, which differ in what the scan does not vary: which term is the long one, periods and angles.
std::vector<Vector> Search::variants() const {
  const Parameters& parameters = space_.spec.parameters;
  std::vector<Vector> all = {space_.typical};
  const auto leaves = space_.spec.kernel.leaves();
  std::vector<Indices> scaled;
  for (const KernelSpec* leaf : leaves) {
    if (!lengthScalesOf(*leaf).empty()) scaled.push_back(lengthScalesOf(*leaf));
  }
  const auto staggered = [&](double factor) {
    Vector values = space_.typical;
    for (size_t t = 0; t < scaled.size(); ++t) {
      for (const int place : scaled[t]) values[place] *= std::pow(factor, double(t) / double(scaled.size() - 1) - 0.5);
    }
    return values;
  };
  if (scaled.size() > 1) all = {staggered(1.0 / 8), staggered(8)};

  const auto branch = [&](int place, const std::vector<double>& choices) {
    if (place == kAbsent || !parameters[place].estimated || choices.empty()) return;
    const size_t before = all.size();
    const bool isGiven = !std::isnan(parameters[place].value);
    for (size_t v = 0; v < before; ++v) {
      all[v][place] = isGiven ? parameters[place].value : choices[0];
      for (size_t c = 1; c < choices.size() && !isGiven && all.size() < 24; ++c)
        all.emplace_back(Vector(all[v]))[place] = choices[c];
    }
  };
  std::vector<double> periods = periods_;
  for (const KernelSpec* leaf : leaves) {
    branch(leaf->angle, {0, 45, 90, 135});
    if (!leaf->family->shape.isPeriod || periods.empty()) continue;
    branch(leaf->shape, periods);
    std::ranges::rotate(periods, periods.begin() + 1);
  }
  return all;
}

// A lattice of all the length-scales together, from the diameter to the spacing, against the share of noise.
void Search::scan(const Vector& base, std::vector<Evaluation>& peaks) {
  const std::vector<double> factors = levels_.empty() ? std::vector{1.0} : std::vector{0.15, 4.0};
  const double span = std::clamp(0.7 * space_.magnitudes.diameter / space_.magnitudes.spacing, 4.0, 1e5);
  const Index steps = lengthScales_.empty() ? 1 : std::min<Index>(2 + Index(std::log(span) / std::log(2.6)), 10);
  std::vector<Evaluation> samples;
  Matrix heights = Matrix::Constant(steps + 2, std::ssize(factors) + 2, -kInfinity);
  for (Index i = 0; i < steps; ++i) {
    for (Index j = 0; j < std::ssize(factors); ++j) {
      samples.push_back(
          sample(adjusted(base, 3.5 * std::pow(span, -double(i) / double(std::max<Index>(steps - 1, 1))), factors[j])));
      heights(i + 1, j + 1) = samples.back().objective;
    }
  }
  for (Index k = 0; k < std::ssize(samples); ++k) {
    const Index i = 1 + k / std::ssize(factors), j = 1 + k % std::ssize(factors);
    if (heights(i, j) >= std::max({heights(i - 1, j), heights(i + 1, j), heights(i, j - 1), heights(i, j + 1)})) {
      peaks.push_back(std::move(samples[k]));
    }
  }
}

void Search::explore() {
  std::vector<Evaluation> peaks;
  for (const Vector& base : variants()) scan(base, peaks);
  Vector depths(std::ssize(peaks));
  for (Index k = 0; k < depths.size(); ++k) depths[k] = -peaks[k].objective;
  const Indices order = ascending(depths);

  Vector given = peaks[order[0]].values;
  bool hasStart = false;
  for (const int place : space_.free) {
    const double start = space_.spec.parameters[place].value;
    if (!std::isnan(start)) given[place] = start, hasStart = true;
  }
  if (hasStart) climbFrom(given);

  // With more parameters than the scan varies, its heights say less, and more peaks are climbed.
  const Index extra = std::max<Index>(std::ssize(space_.free) - 3, 0);
  for (Index k = 0; k < std::min(std::ssize(peaks), 4 + std::min<Index>(extra, 3)); ++k) {
    const double reach = kWorthClimbing + 0.05 * double(extra) * space_.magnitudes.points;
    if (k > 0 && depths[order[k]] > depths[order[0]] + reach) break;
    climbFrom(peaks[order[k]].values);
  }

  // Fine structure with little noise and coarse structure with more are often both maxima, close together.
  const Vector best = optima_[0].values;
  const int noise = space_.spec.noise;
  if (levels_ == Indices{noise} && best[noise] < 0.05 * space_.typical[noise]) {
    const double toTypical = space_.typical[noise] / best[noise];
    probe({adjusted(best, 1.4, 0.2 * toTypical), adjusted(best, 2, 0.8 * toTypical)}, kWorthClimbing);
  }
  probe({adjusted(best, 0.55, 0.2), adjusted(best, 0.3, 0.01)}, kWorthClimbing);
}

void Search::exploreEdges() {
  const Magnitudes& sizes = space_.magnitudes;
  const double spacing = 5 * sizes.spacing / sizes.diameter;
  for (const double noise : {0.001, 5.0}) {
    std::vector<Vector> line;
    for (const double share : {0.12, 0.22, 0.4, 0.7}) line.push_back(adjusted(space_.typical, share * spacing, noise));
    probe(line, 2);
  }
  probe({adjusted(space_.typical, 0.3, 60), adjusted(space_.typical, 1.5, 100), adjusted(space_.typical, 20, 100)}, 2);
}

Vector Search::adjusted(Vector values, double lengthFactor, double noiseFactor) const {
  for (const int place : lengthScales_) values[place] *= lengthFactor;
  for (const int place : levels_)
    values[place] *= place == space_.spec.noise ? noiseFactor : 1 / std::sqrt(noiseFactor);
  return values;
}

void Search::probe(const std::vector<Vector>& candidates, double reach) {
  if (lengthScales_.empty()) return;
  Evaluation highest;
  for (const Vector& values : candidates) {
    if (Evaluation found = sample(values); found.objective > highest.objective) highest = std::move(found);
  }
  if (highest.objective > optima_[0].objective - reach) climbFrom(highest.values);
}

void Search::polish() {
  for (const KernelSpec* leaf : space_.spec.kernel.leaves()) {
    if (!leaf->family->isRugged || lengthScalesOf(*leaf).empty()) continue;
    // The data fixes the variogram's slope, so the variance moves with the range.
    const Vector centre = optima_[0].values;
    const double best = optima_[0].objective;
    std::vector<Evaluation> line;
    for (int step = -10; step <= 14; ++step) {
      Vector values = centre;
      for (const int place : lengthScalesOf(*leaf)) values[place] *= std::pow(1.1, step);
      if (space_.spec.parameters[leaf->variance].estimated) values[leaf->variance] *= std::pow(1.1, 0.8 * step);
      line.push_back(sample(values));
    }
    for (size_t k = 0; k < line.size(); ++k) {
      const double around =
          std::max(line[k == 0 ? 1 : k - 1].objective, line[k + 1 == line.size() ? k - 1 : k + 1].objective);
      if (k == 10 || line[k].objective < std::max(around, best - 1.5)) continue;
      Optimum found = maximise(objective_, space_, line[k].values, {tolerance_});
      evaluations_ += found.evaluations;
      if (found.objective > optima_[0].objective + kImprovement) optima_.insert(optima_.begin(), std::move(found));
    }
  }
}

}  // namespace kriglet
