#include "estimation/stages.hpp"

#include <algorithm>

#include "core/progress.hpp"
#include "estimation/periods.hpp"
#include "estimation/search.hpp"
#include "inference/vecchia.hpp"
#include "kernels/family.hpp"
#include "linalg/small.hpp"

namespace kriglet {
namespace {

// Up to these sizes the search runs on the likelihood itself. Beyond, it runs on cheaper ones first.
constexpr Index kMostSearchedGaussian = 300, kMostSearchedLatent = 150;
constexpr Thinning kSketch = {.terms = 1500, .neighbors = 11};

// A gain over white noise below this is what chance gives one time in twenty: χ²₂(0.95)/2.
constexpr double kChanceGain = 3;

class Estimation {
 public:
  Estimation(const Problem& problem, const Space& space, Evidence& evidence)
      : problem_(problem),
        space_(space),
        evidence_(evidence),
        size_(problem.data->size()),
        periods_(likelyPeriods(problem, space)) {}

  Optimum run(Warnings& warnings) {
    const bool isGaussian = problem_.spec.isGaussian();
    const bool isSmall =
        size_ <= (isGaussian ? kMostSearchedGaussian : kMostSearchedLatent) * (periods_.empty() ? 1 : 2);
    Search search(evidence_, space_, isSmall ? 1e-6 : size_ <= 5000 ? 1e-3 : 1e-2, periods_);
    if (isSmall) {
      search.explore();
    } else {
      for (const Vector& start : isGaussian ? sketchedStarts() : latentStarts()) search.climbFrom(start);
    }
    reportProgress("fit", 0.9);

    // A weak signal can escape a sketch, and then the likelihood itself is searched.
    const std::optional<Evaluation> flat = withoutStructure(search.optima()[0].values);
    const auto gain = [&] { return flat ? search.optima()[0].objective - flat->objective : kInfinity; };
    if (size_ <= 2000 && gain() < 4 * kChanceGain) {
      if (!isSmall) search.explore();
      search.exploreEdges();
    }
    if (size_ <= 2000 && problem_.spec.inference == Inference::exact) search.polish();

    // A spike at each observation imitates noise. Among enough points to tell, it must beat white noise by AIC.
    Optimum best = search.optima()[0];
    if (gain() < 2 && flat->values.size() > 0) {
      const auto isCredible = [&](const Optimum& each) { return size_ < 100 || !isSpiky(each.values); };
      const auto credible = std::ranges::find_if(search.optima(), isCredible);
      const bool gains = credible != search.optima().end() && credible->objective > flat->objective + 1e-3;
      best = gains ? *credible : Optimum{flat->values, flat->objective, true, 0, {}};
    }
    best.evaluations = evaluations_ + search.evaluations();
    if (gain() < kChanceGain) {
      warnings.push_back({"no-structure",
                          "No spatial structure was found: the data is about as likely to be white "
                          "noise around its mean. Do not read detail into the map."});
    }
    return best;
  }

  // Maxima of thinned Vecchia likelihoods, each stage with more terms.
  std::vector<Vector> sketchedStarts() {
    auto* full = dynamic_cast<VecchiaEvidence*>(&evidence_);
    const auto sets = full != nullptr ? full->sets() : neighborSetsOf(problem_, 27);
    reportProgress("fit", 0.15);
    std::vector<Vector> starts = sketch(problem_, space_, sets);
    for (Index terms = 4000; terms == 4000 || 4 * terms < size_; terms *= 12) {
      if (full != nullptr && 2 * terms > size_) break;
      VecchiaEvidence thinned(problem_, sets, {.terms = terms});
      Search search(thinned, space_, 0.02 * std::max(1.0, double(size_) / double(terms)));
      for (const Vector& start : starts) search.climbFrom(start);
      starts = contenders(search, 4);
    }
    reportProgress("fit", 0.3);
    return starts;
  }

 private:
  [[nodiscard]] bool isSpiky(const Vector& values) const {
    const KernelSpec& leaf = *problem_.spec.kernel.leaves()[0];
    const double reach = leaf.family->isRugged ? 1.5 : 0.6;
    return leaf.lengthScales.size() == 1 && leaf.family->scaling == Family::Scaling::distance &&
           values[leaf.lengthScales[0]] < reach * space_.magnitudes.spacing &&
           (problem_.spec.noise == kAbsent || values[leaf.variance] > 0.3 * values[problem_.spec.noise]);
  }

  std::vector<Vector> contenders(const Search& search, double reach) {
    evaluations_ += search.evaluations();
    std::vector<Vector> starts;
    for (const Optimum& optimum : search.optima()) {
      if (starts.empty() || optimum.objective > search.optima()[0].objective - reach) starts.push_back(optimum.values);
    }
    return starts;
  }

  std::vector<Vector> sketch(const Problem& problem, const Space& space, std::shared_ptr<const NeighborSets> sets) {
    VecchiaEvidence thinned(problem, std::move(sets), kSketch);
    Search search(thinned, space, 0.03 * std::max(1.0, double(size_) / double(kSketch.terms)), periods_);
    search.explore();
    return contenders(search, 4 + 0.005 * double(size_));
  }

  // From a Gaussian fit to the data on the latent scale, with the variance raised to match the likelihood's own noise.
  std::vector<Vector> latentStarts() {
    auto data = std::make_shared<Data>(problem_.data->subset(sequence(size_)));
    const auto likelihood = problem_.likelihoodAt(space_.typical);
    double ownNoise = 0;
    for (Index i = 0; i < size_; ++i) {
      const double guess = likelihood->guess(data->y[i], data->sizes[i]);
      ownNoise += 1 / (likelihood->at(data->y[i], data->sizes[i], guess).weight * double(size_));
      data->y[i] = guess;
    }
    ModelSpec spec = problem_.spec;
    spec.likelihood = {};
    spec.noise = int(spec.parameters.size());
    spec.parameters.push_back({.path = "noiseVariance", .estimated = true});
    if (spec.dispersion != kAbsent) spec.parameters[spec.dispersion].estimated = false;
    spec.dispersion = kAbsent;
    const Problem gaussian(data, spec);
    if (magnitudesOf(gaussian).variance == 0) return {space_.typical};

    std::vector<Vector> starts;
    for (const Vector& found : sketch(gaussian, spaceOf(gaussian), neighborSetsOf(gaussian, kSketch.neighbors))) {
      Vector start = found.head(space_.typical.size());
      if (problem_.spec.dispersion != kAbsent)
        start[problem_.spec.dispersion] = space_.typical[problem_.spec.dispersion];
      for (const KernelSpec* leaf : spec.kernel.leaves()) {
        if (!spec.parameters[leaf->variance].estimated) continue;
        const double raised = found[leaf->variance] * std::clamp(ownNoise / found[spec.noise], 1.0, 8.0);
        start[leaf->variance] = std::max(raised, 0.02 * space_.typical[leaf->variance]);
      }
      if (starts.size() < (size_ <= 2000 ? 2 : 1)) starts.push_back(start);
    }
    return starts;
  }

  // The model with its estimated variances at their least; nothing if it has none. Its values are empty if the noise
  // cannot take their place.
  std::optional<Evaluation> withoutStructure(Vector values) {
    const ModelSpec& spec = problem_.spec;
    const Data& data = *problem_.data;
    bool hasVariance = false;
    for (const KernelSpec* leaf : spec.kernel.leaves()) {
      const Parameter& variance = space_.spec.parameters[leaf->variance];
      if (variance.estimated && !leaf->family->isNugget) values[leaf->variance] = variance.min, hasVariance = true;
    }
    if (!hasVariance) return std::nullopt;
    if (!spec.isGaussian() || data.noise.minCoeff() < data.noise.maxCoeff())
      return attempt(evidence_, space_, values, false);

    const auto freedom = double(size_ - (spec.restricted ? data.trend.size() : 0));
    const double variance = problem_.workingAt(values).residual.squaredNorm() / freedom;
    double deviance = double(size_) * std::log(2 * std::numbers::pi) + freedom * (1 + std::log(variance));
    if (spec.restricted) {
      deviance += restrictionOf(
          Gls(double(size_) * Matrix::Identity(data.trend.size() + 1, data.trend.size() + 1), data.trend.size()),
          data.trend);
    }
    values[spec.noise] = variance;
    const bool isAllowed = space_.scales.size() == 2 && space_.scales[1] == spec.noise &&
                           !space_.spec.parameters[spec.noise].isOnBound(variance);
    return Evaluation{
        isAllowed ? values : Vector(), problem_.logJacobian(problem_.transformAt(values)) - deviance / 2, {}, {}};
  }

  const Problem& problem_;
  const Space& space_;
  Evidence& evidence_;
  Index size_;
  std::vector<double> periods_;
  int evaluations_ = 0;
};

}  // namespace

Optimum maximiseLikelihood(const Problem& problem, const Space& space, Evidence& evidence, Warnings& warnings) {
  return Estimation(problem, space, evidence).run(warnings);
}

}  // namespace kriglet
