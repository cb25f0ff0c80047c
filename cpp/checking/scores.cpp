#include "checking/scores.hpp"

#include <algorithm>
#include <array>

#include "likelihoods/gaussian.hpp"
#include "likelihoods/likelihood.hpp"
#include "likelihoods/special.hpp"

namespace kriglet {
namespace {

// The stream of the seed that randomises the PIT, apart from the one that deals folds.
constexpr std::uint64_t kPitStream = 0x504954;

struct TrialRow {
  double probability, successes, trials;
};

// The chance that a success was given a higher probability than a failure, ties counting half. NaN with one class.
double areaUnderRoc(std::vector<TrialRow> rows) {
  // A heap sort takes a fraction of std::sort's code.
  std::partial_sort(rows.begin(), rows.end(), rows.end(),
                    [](const TrialRow& a, const TrialRow& b) { return a.probability < b.probability; });
  double successes = 0, failures = 0, wins = 0;
  for (auto row = rows.begin(); row != rows.end();) {
    double tiedSuccesses = 0, tiedFailures = 0;
    const double probability = row->probability;
    do {
      tiedSuccesses += row->successes, tiedFailures += row->trials - row->successes;
      ++row;
    } while (row != rows.end() && row->probability == probability);
    wins += tiedSuccesses * (failures + tiedFailures / 2);
    successes += tiedSuccesses, failures += tiedFailures;
  }
  return wins / (successes * failures);
}

// Tenths of the probability scale that hold a trial.
std::vector<ReliabilityBin> reliabilityTable(const std::vector<TrialRow>& rows) {
  std::array<ReliabilityBin, 10> sums{};
  for (const auto& [probability, successes, trials] : rows) {
    ReliabilityBin& bin = sums[static_cast<int>(std::fmin(10 * probability, 9))];
    bin.predicted += probability * trials, bin.observed += successes, bin.count += trials;
  }
  std::vector<ReliabilityBin> table;
  for (const auto& [predicted, observed, count] : sums) {
    if (count > 0) table.push_back({predicted / count, observed / count, count});
  }
  return table;
}

void addTrialScores(const Response& response, const Latent& latent, const Vector& y, const Vector& trials,
                    Scores& scores) {
  std::vector<TrialRow> rows;
  double logLoss = 0, brier = 0, total = 0;
  for (Index i = 0; i < y.size(); ++i) {
    if (std::isnan(scores.mean[i])) continue;
    const Moments f{latent.mean[i], latent.variance[i]};
    const double p = response.expected(f, 1);
    for (const double outcome : {0, 1}) {
      const double count = outcome == 1 ? y[i] : trials[i] - y[i], chance = outcome == 1 ? p : 1 - p;
      if (count == 0) continue;
      // A small chance has lost its digits or underflowed.
      logLoss -= count * (chance > 1e-4 ? std::log(chance) : response.logPredictive(outcome, f, 1));
      brier += count * square(outcome - p);
    }
    total += trials[i];
    rows.push_back({p, y[i], trials[i]});
  }
  scores.reliability = reliabilityTable(rows);
  scores.overall.emplace_back("logLoss", logLoss / total);
  scores.overall.emplace_back("brier", brier / total);
  scores.overall.emplace_back("auc", areaUnderRoc(std::move(rows)));
}

}  // namespace

Scores scoreHeldOut(const Response& response, const Latent& latent, const Vector& y, const Vector& sizes, double level,
                    std::uint64_t seed) {
  Latent used = latent;
  for (Index i = 0; i < y.size(); ++i) {
    if (std::isnan(y[i] + sizes[i] + used.mean[i] + used.variance[i])) used.mean[i] = used.variance[i] = kNaN;
  }
  SummaryOptions options;
  options.level = level;
  Summary summary = summarise(response, used, sizes, options);
  Scores scores;
  scores.mean.swap(summary.observationMean), scores.variance.swap(summary.observationVariance);
  scores.lower.swap(summary.observationLower), scores.upper.swap(summary.observationUpper);
  // The means are NaN in exactly the rows that are left out.
  scores.residual = scores.zScore = scores.pit = used.mean;

  const auto* measurement = dynamic_cast<const Measurement*>(&response);
  Random random(seed, kPitStream);
  double count = 0, squared = 0, absolute = 0, covered = 0, squaredZ = 0, width = 0, logScore = 0, crps = 0;
  double logVariance = 0;
  for (Index i = 0; i < y.size(); ++i) {
    if (std::isnan(used.mean[i])) continue;
    const Moments f{used.mean[i], used.variance[i]};
    const double logDensity = response.logPredictive(y[i], f, sizes[i]);
    scores.residual[i] = y[i] - scores.mean[i];
    if (measurement != nullptr) {
      scores.zScore[i] = measurement->zScore(y[i], f, sizes[i]);
      scores.pit[i] = measurement->cdf(y[i], f, sizes[i]);
      crps += measurement->crps(y[i], f, sizes[i]);
    } else {
      scores.zScore[i] = scores.residual[i] / spread(scores.variance[i]);
      scores.pit[i] = std::min(response.cdf(y[i] - 1, f, sizes[i]) + random.uniform() * std::exp(logDensity), 1.0);
      logVariance += 2 * std::log(spread(scores.variance[i]));
    }
    count += 1, squared += square(scores.residual[i]), absolute += std::abs(scores.residual[i]);
    covered += scores.lower[i] <= y[i] && y[i] <= scores.upper[i] ? 1 : 0;
    squaredZ += square(scores.zScore[i]), width += scores.upper[i] - scores.lower[i], logScore += logDensity;
  }

  scores.overall = {{"rmse", std::sqrt(squared / count)}, {"mae", absolute / count},
                    {"coverage", covered / count},        {"meanSquaredZ", squaredZ / count},
                    {"intervalWidth", width / count},     {"logScore", logScore / count}};
  if (measurement != nullptr) {
    scores.overall.emplace_back("crps", crps / count);
  } else if (static_cast<const Likelihood&>(response).largest(1) == kInfinity) {
    scores.overall.emplace_back("dawidSebastiani", (squaredZ + logVariance) / count);
    scores.overall.emplace_back("dispersion", squaredZ / count);
  } else {
    addTrialScores(response, used, y, sizes, scores);
  }
  return scores;
}

}  // namespace kriglet
