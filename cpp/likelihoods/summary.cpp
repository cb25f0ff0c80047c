#include "likelihoods/summary.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "likelihoods/gaussian.hpp"
#include "likelihoods/quantiles.hpp"
#include "likelihoods/special.hpp"

namespace kriglet {
namespace {

// The ⌈(n + 1) · level⌉-th smallest |z| of n, which a new exchangeable |z| stays within with that probability.
double conformalMultiplier(const Vector& scores, double level) {
  std::vector<double> sizes;
  for (const double z : scores) {
    if (!std::isnan(z)) sizes.push_back(std::abs(z));
  }
  // Keeps a product that is whole but for rounding from moving up a rank.
  level *= 1 - 1e-14;
  const auto rank = static_cast<Index>(std::ceil((std::ssize(sizes) + 1) * level));
  if (rank > std::ssize(sizes)) {
    fail(code::kInsufficientData,
         "conformal has %zu z-scores, but an interval at level %.10g needs at least %.0f. Lower the level, or "
         "cross-validate more rows.",
         sizes.size(), level, std::ceil(level / (1 - level)));
  }
  std::sort(sizes.begin(), sizes.end());
  return sizes[rank - 1];
}

// mean ∓ multiplier · √variance.
void normalInterval(const Vector& mean, const Vector& variance, double multiplier, Vector& lower, Vector& upper) {
  const Index count = mean.size();
  lower.resize(count), upper.resize(count);
  const double *centres = mean.data(), *variances = variance.data();
  double *lows = lower.data(), *highs = upper.data();
  for (Index i = 0; i < count; ++i) {
    const double centre = centres[i], reach = multiplier * std::sqrt(variances[i]);
    lows[i] = centre - reach, highs[i] = centre + reach;
  }
}

Vector inverseLinks(const Response& response, Vector values, const Vector& sizes) {
  for (Index i = 0; i < values.size(); ++i) values[i] = response.inverseLink(values[i], sizes[i]);
  return values;
}

// P(inverse link > threshold) for normal values with these moments.
Vector normalExceedances(const Response& response, const Vector& mean, const Vector& variance, const Vector& sizes,
                         double threshold) {
  Vector exceedances(mean.size());
  double size = kNaN, limit = kNaN;
  for (Index i = 0; i < mean.size(); ++i) {
    if (sizes[i] != size) size = sizes[i], limit = response.link(threshold, size);
    const double margin = mean[i] - limit;
    exceedances[i] = margin == 0 && variance[i] == 0 ? 0 : normalCdf(margin / spread(variance[i]));
  }
  return exceedances;
}

void addObservationMoments(const Response& response, const Latent& latent, const Vector& sizes, Summary& summary) {
  summary.observationMean.resize(sizes.size()), summary.observationVariance.resize(sizes.size());
  for (Index i = 0; i < sizes.size(); ++i) {
    const Moments moments = response.observation({latent.mean[i], latent.variance[i]}, sizes[i]);
    summary.observationMean[i] = moments.mean, summary.observationVariance[i] = moments.variance;
  }
}

bool isIdentity(const Response& response) {
  const auto* measurement = dynamic_cast<const Measurement*>(&response);
  return measurement != nullptr && measurement->transform().type == Transform::Type::none;
}

void addMeasurements(const Response& response, const Latent& latent, const Vector& noise, const SummaryOptions& options,
                     double z, Summary& summary) {
  if (options.conformalScores.size() > 0) z = conformalMultiplier(options.conformalScores, options.level);
  Vector variance = latent.variance + noise;
  normalInterval(latent.mean, variance, z, summary.observationLower, summary.observationUpper);
  if (!std::isnan(options.threshold)) {
    summary.observationExceedance = normalExceedances(response, latent.mean, variance, noise, options.threshold);
  }
  summary.mean = expectedValues(response, latent, noise);
  if (isIdentity(response)) {
    summary.observationMean = latent.mean, summary.observationVariance = std::move(variance);
    return;
  }
  addObservationMoments(response, latent, noise, summary);
  summary.observationLower = inverseLinks(response, std::move(summary.observationLower), noise);
  summary.observationUpper = inverseLinks(response, std::move(summary.observationUpper), noise);
}

// With one trial the probability is the whole distribution.
void addSingleTrials(double tail, double threshold, Summary& summary) {
  summary.observationLower = summary.observationUpper = summary.mean;
  if (!std::isnan(threshold)) summary.observationExceedance = summary.mean;
  for (Index i = 0; i < summary.mean.size(); ++i) {
    const double p = summary.mean[i];
    if (std::isnan(p)) continue;
    summary.observationLower[i] = 1 - p < tail ? 1 : 0, summary.observationUpper[i] = p > tail ? 1 : 0;
    if (threshold < 0 || threshold >= 1) summary.observationExceedance[i] = threshold < 0 ? 1 : 0;
  }
}

void addCounts(const Likelihood& likelihood, const Latent& latent, const Vector& sizes, const SummaryOptions& options,
               Summary& summary) {
  if (options.conformalScores.size() > 0) {
    fail(code::kInvalidOption,
         "conformal intervals are for Gaussian data. Leave conformal out for classes and counts.");
  }
  addObservationMoments(likelihood, latent, sizes, summary);
  summary.mean = summary.observationMean;
  const double tail = (1 - options.level) / 2;
  if (likelihood.largest(1) == 1) {
    if (std::none_of(sizes.begin(), sizes.end(), [](double trials) { return trials > 1; })) {
      return addSingleTrials(tail, options.threshold, summary);
    }
    for (Index i = 0; i < sizes.size(); ++i) summary.mean[i] /= sizes[i];
  }
  summary.observationLower = countQuantiles(likelihood, tail, latent, sizes);
  summary.observationUpper = countQuantiles(likelihood, 1 - tail, latent, sizes);
  if (!std::isnan(options.threshold)) {
    summary.observationExceedance = countExceedances(likelihood, options.threshold, latent, sizes);
  }
}

}  // namespace

Vector expectedValues(const Response& response, const Latent& latent, const Vector& sizes) {
  Vector values = latent.mean;
  if (isIdentity(response)) return values;
  for (Index i = 0; i < values.size(); ++i) values[i] = response.expected({values[i], latent.variance[i]}, sizes[i]);
  return values;
}

Summary summarise(const Response& response, const Latent& latent, const Vector& sizes, const SummaryOptions& options) {
  Summary summary;
  const double z = -normalQuantile((1 - options.level) / 2);
  normalInterval(latent.mean, latent.variance, z, summary.latentLower, summary.latentUpper);
  const bool identity = isIdentity(response);
  summary.lower = identity ? summary.latentLower : inverseLinks(response, summary.latentLower, sizes);
  summary.upper = identity ? summary.latentUpper : inverseLinks(response, summary.latentUpper, sizes);
  if (!std::isnan(options.threshold)) {
    summary.exceedance = normalExceedances(response, latent.mean, latent.variance, sizes, options.threshold);
  }
  if (const auto* likelihood = dynamic_cast<const Likelihood*>(&response)) {
    addCounts(*likelihood, latent, sizes, options, summary);
  } else {
    addMeasurements(response, latent, sizes, options, z, summary);
  }
  return summary;
}

}  // namespace kriglet
