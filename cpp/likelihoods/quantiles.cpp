#include "likelihoods/quantiles.hpp"

#include <map>

#include "likelihoods/patches.hpp"
#include "likelihoods/special.hpp"

namespace kriglet {
namespace {

// An interpolant with this bound on its error is as good as the quadrature that it was made from.
constexpr double kSettledError = 1e-8;

constexpr double kRoughTolerance = 1e-4;

// The distribution function is smooth in a real count k between −1 and the largest, n. The quantile is the ceiling of
// the k at which it equals p, sought on the scale u = log(k + 1), or log((k + 1)/(n − k)), where it is nearly normal.
class CountQuantile final : public SmoothResult {
 public:
  CountQuantile(const Likelihood& likelihood, double p, double size)
      : likelihood_(likelihood), z_(normalQuantile(p)), size_(size), largest_(likelihood.largest(size)) {}

  [[nodiscard]] double smooth(Moments f) const override { return solve(f, false); }
  [[nodiscard]] double direct(Moments f) const override { return solve(f, true); }

  [[nodiscard]] double settle(double u, double error) const override {
    if (error < kSettledError) return wholeCount(u);
    const double low = wholeCount(u - error);
    return low == wholeCount(u + error) ? low : kNaN;
  }

 private:
  // The search goes this far in u beyond the extreme counts, and no higher than 10³⁰⁰.
  static constexpr double kMargin = 20, kHighest = 690;

  [[nodiscard]] bool bounded() const { return largest_ < kInfinity; }
  [[nodiscard]] double position(double k) const { return std::log(bounded() ? (k + 1) / (largest_ - k) : k + 1); }
  [[nodiscard]] double count(double u) const { return (bounded() ? (largest_ + 1) * logistic(u) : std::exp(u)) - 1; }

  [[nodiscard]] double wholeCount(double u) const {
    if (u > kHighest - 1) return largest_;
    const double k = std::ceil(count(u));
    return k <= 0 ? 0 : std::min(k, largest_);
  }

  // Φ⁻¹(cdf) − Φ⁻¹(p), from the tail that is small at the root.
  [[nodiscard]] double gap(double k, Moments f, double tolerance) const {
    const double z = normalQuantileOfLog(likelihood_.logTail(k, z_ > 0, f, size_, tolerance));
    return (z_ > 0 ? -z : z) - z_;
  }

  // The secant method within a bracket. Gives the root u, or if `whole` tries only whole counts and gives the quantile.
  [[nodiscard]] double solve(Moments f, bool whole) const {
    // To begin with, the count's own scatter is taken as normal on the latent scale.
    const auto typical = [&](double latent) {
      const double mean = likelihood_.inverseLink(latent, size_);
      return bounded() ? mean * (largest_ - 1) : std::min(mean, 1e290);
    };
    const double centre = typical(f.mean) + 0.5;
    const double scatter = 1 / likelihood_.at(centre, size_, likelihood_.guess(centre, size_)).weight;
    double slope = 1 / std::sqrt(f.variance + scatter), u = position(typical(f.mean + z_ / slope));

    double low = position(0) - kMargin, high = bounded() ? -low : kHighest;
    double tooFew = -1, enough = largest_, lastU = kNaN, lastGap = kNaN;
    for (int iteration = 0; iteration < 200 && high - low > 1e-14 * (1 + std::abs(low)); ++iteration) {
      if (!(u > low && u < high) && !(whole && iteration < 10 && std::isfinite(u))) u = (low + high) / 2;
      double k = count(std::min(u, high));
      if (whole) k = std::max(tooFew + 1, std::min(std::ceil(k), enough - 1)), u = position(k);
      // A rough integral does away from the root, which is where the first try and most whole counts are.
      const bool rough = iteration == 0 || (whole && k < 1e5);
      double miss = rough ? gap(k, f, kRoughTolerance) : 0;
      if (std::abs(miss) < 10 * kRoughTolerance) miss = gap(k, f, kFineTolerance);
      const double secant = (miss - lastGap) / (u - lastU);
      (miss < 0 ? low : high) = u;
      (miss < 0 ? tooFew : enough) = k;
      if (whole && enough - tooFew <= 1) return enough;
      if (secant > 0 && secant < kInfinity) slope = secant;
      lastU = u, lastGap = miss;
      u -= std::isfinite(miss) ? miss / slope : std::copysign(1 << std::min(iteration, 10), miss);
      if (iteration > 0 && std::abs(miss) < 1e-8 && (!whole || k > 1e11)) return whole ? wholeCount(u) : u;
      if (iteration >= 10 && iteration % 2 == 0) u = (low + high) / 2;
    }
    return whole ? wholeCount(high) : high;
  }

  const Likelihood& likelihood_;
  double z_, size_, largest_;
};

// Interpolated as Φ⁻¹ of the probability, which is nearly linear in the latent mean.
class CountExceedance final : public SmoothResult {
 public:
  CountExceedance(const Likelihood& likelihood, double threshold, double size)
      : likelihood_(likelihood), count_(std::floor(threshold)), size_(size) {}

  [[nodiscard]] double smooth(Moments f) const override {
    const double logUpper = likelihood_.logTail(count_, true, f, size_);
    return logUpper < -0.1 ? normalQuantileOfLog(logUpper)
                           : -normalQuantileOfLog(likelihood_.logTail(count_, false, f, size_));
  }

  [[nodiscard]] double direct(Moments f) const override {
    return std::exp(likelihood_.logTail(count_, true, f, size_));
  }

  [[nodiscard]] double settle(double z, double error) const override {
    return error * normalDensity(std::max(std::abs(z) - error, 0.0)) < kSettledError ? normalCdf(z) : kNaN;
  }

 private:
  const Likelihood& likelihood_;
  double count_, size_;
};

// Targets by their size, without those that are missing. An exposure only moves the latent mean.
std::map<double, std::vector<LatentTarget>> groupBySize(const Likelihood& likelihood, const Latent& latent,
                                                        const Vector& sizes) {
  std::map<double, std::vector<LatentTarget>> groups;
  const bool exposures = likelihood.largest(1) == kInfinity;
  for (Index i = 0; i < sizes.size(); ++i) {
    const LatentTarget target{latent.mean[i] + (exposures ? std::log(sizes[i]) : 0),
                              std::sqrt(std::sqrt(latent.variance[i])), i};
    if (!std::isnan(target.mean + target.rootSd + sizes[i])) groups[exposures ? 1 : sizes[i]].push_back(target);
  }
  return groups;
}

}  // namespace

double countQuantile(const Likelihood& likelihood, double p, Moments f, double size) {
  if (std::isnan(p + f.mean + f.variance + size)) return kNaN;
  if (p <= 0 || p >= 1) return p <= 0 ? 0 : likelihood.largest(size);
  return CountQuantile(likelihood, p, size).direct(f);
}

Vector countQuantiles(const Likelihood& likelihood, double p, const Latent& latent, const Vector& sizes) {
  Vector quantiles = Vector::Constant(sizes.size(), kNaN);
  for (auto& [size, targets] : groupBySize(likelihood, latent, sizes)) {
    evaluateByPatches(CountQuantile(likelihood, p, size), targets, quantiles);
  }
  return quantiles;
}

Vector countExceedances(const Likelihood& likelihood, double threshold, const Latent& latent, const Vector& sizes) {
  Vector exceedances = Vector::Constant(sizes.size(), kNaN);
  for (auto& [size, targets] : groupBySize(likelihood, latent, sizes)) {
    evaluateByPatches(CountExceedance(likelihood, threshold, size), targets, exceedances);
  }
  return exceedances;
}

}  // namespace kriglet
