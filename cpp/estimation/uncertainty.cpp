#include "estimation/uncertainty.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "estimation/optimiser.hpp"
#include "inference/evidence.hpp"
#include "linalg/small.hpp"

namespace kriglet {
namespace {

// Beyond this many points the posterior is close enough to normal for sigma points, and sampling is dear.
constexpr Index kMostSampledPoints = 400;
constexpr double kPriorDeviation = 2;
constexpr double kProposalWidening = 1.35;

// The kernel's estimated variances that are not nuggets.
Indices signalsOf(const Space& space) {
  Indices places;
  for (const KernelSpec* leaf : space.spec.kernel.leaves()) {
    const Parameter& variance = space.spec.parameters[leaf->variance];
    if (variance.estimated && variance.scale != Parameter::Scale::vanishing) places.push_back(leaf->variance);
  }
  return places;
}

// Their sum, in the units of the data's variance.
double signalAt(const Space& space, const Vector& values) {
  double sum = 0;
  for (const int place : signalsOf(space)) sum += values[place] / space.typical[place];
  return sum * space.magnitudes.variance / double(space.spec.kernel.leaves().size());
}

// The noise that is not estimated. That of presences and counts is taken to be as large as their variation.
double givenNoiseOf(const Space& space) {
  if (space.magnitudes.isLatent) return space.magnitudes.variance;
  const Parameter& noise = space.spec.parameters[space.spec.noise];
  return noise.estimated ? 0 : noise.value;
}

// The estimates, unless they say that there is no signal: then the faint one that the data could still hide.
Vector centreOf(const Space& space, Vector values) {
  const Indices signals = signalsOf(space);
  const auto hasVanished = [&](int place) { return values[place] < 1e-6 * space.typical[place]; };
  if (signals.empty() || !std::ranges::all_of(signals, hasVanished)) return space.clamped(values);
  for (const int place : space.free) {
    if (space.spec.parameters[place].scale != Parameter::Scale::vanishing) values[place] = space.typical[place];
  }
  for (const int place : signals) values[place] /= std::sqrt(space.magnitudes.points);
  return space.clamped(values);
}

// A normal distribution of the free parameters, in their coordinates; or in its square root, for a noise.
class Proposal {
 public:
  Proposal(const Space& space, const Evaluation& peak)
      : space_(space), peak_(peak.values), mean_(std::ssize(space.free)) {
    Matrix precision = peak.information;
    for (Index k = 0; k < mean_.size(); ++k) {
      const double value = peak_[space.free[k]];
      mean_[k] = isRoot(k) ? std::sqrt(value) : parameter(k).toCoordinate(value);
      if (isRoot(k)) {
        // One standard error up, which is of the right size at 0 too.
        const double error =
            std::min(1 / std::sqrt(std::abs(precision(k, k))), 100 * space.typical[space.free[k]] / value);
        const double stretch = error / (std::sqrt(value * (1 + error)) - mean_[k]);
        precision.row(k) *= stretch, precision.col(k) *= stretch;
        precision(k, k) += 0.01 / space.typical[space.free[k]];
      } else {
        precision(k, k) += 2 / square(kPriorDeviation);
      }
    }
    centre_ = mean_;
    // The data seldom rules out a long length-scale, and each one claims to know more: the prior leans the other way.
    for (const KernelSpec* leaf : space.spec.kernel.leaves()) {
      for (Index k = 0; k < centre_.size(); ++k)
        if (std::ranges::count(leaf->lengthScales, space.free[k]) > 0) centre_[k] -= kPriorDeviation;
    }
    root_ = inverseRoot(precision).value_or(
        Matrix(precision.diagonal().cwiseAbs().cwiseSqrt().cwiseInverse().asDiagonal()));
  }

  [[nodiscard]] Vector pointAt(const Vector& normals) const { return mean_ + times(root_, normals); }

  [[nodiscard]] Vector valuesAt(const Vector& point) const {
    Vector values = peak_;
    for (Index k = 0; k < point.size(); ++k)
      values[space_.free[k]] = isRoot(k) ? square(point[k]) : parameter(k).fromCoordinate(point[k]);
    return space_.clamped(values);
  }

  [[nodiscard]] double logPrior(const Vector& point) const {
    const double signal = signalAt(space_, valuesAt(point));
    double sum = 0, total = signal + givenNoiseOf(space_), noises = 0;
    for (Index k = 0; k < point.size(); ++k) {
      if (isRoot(k) && point[k] < 0) return -kInfinity;
      if (isRoot(k)) total += square(point[k]), ++noises;
      sum -= isRoot(k) ? 0 : square((point[k] - centre_[k]) / kPriorDeviation) / 2;
    }
    // The Jacobian from (log total, √(noise/total)) to (log signal, √noise). Without it, the many small values of
    // log signal would draw the posterior towards white noise.
    return signal > 0 ? sum + std::log(signal / total) - noises * std::log(total) / 2 : sum;
  }

  // Moves towards weighted draws, as far as their effective number warrants.
  void adapt(const Matrix& normals, const Vector& weights) {
    const double trust = 1 / (1 + 2 * double(mean_.size()) * weights.squaredNorm());
    const Vector shift = times(normals, weights);
    const Matrix centred = (normals.colwise() - shift).transpose();
    Matrix covariance = trust * crossProduct(centred, weights.asDiagonal() * centred);
    covariance.diagonal().array() += 1 - trust;
    mean_ += trust * times(root_, shift);
    // With R Rᵀ the inverse of a covariance S, S R is a root of S.
    if (const auto root = inverseRoot(covariance)) root_ = times(root_, times(covariance, *root));
  }

 private:
  [[nodiscard]] const Parameter& parameter(Index k) const { return space_.spec.parameters[space_.free[k]]; }
  [[nodiscard]] bool isRoot(Index k) const { return parameter(k).scale == Parameter::Scale::vanishing; }

  const Space& space_;
  Vector peak_, centre_, mean_;
  Matrix root_;
};

// Two rounds of importance sampling, on fixed antithetic normals so that the result moves smoothly with the data.
Ensemble sampled(Evidence& evidence, const Space& space, Proposal proposal) {
  const Index size = std::ssize(space.free), count = 40 + 16 * size;
  Matrix normals(size, count);
  Random random(1);
  for (double& value : normals.leftCols(count / 2).reshaped()) value = random.normal();
  normals.rightCols(count / 2) = -normals.leftCols(count / 2);
  normals = crossProduct(*inverseRoot(times(normals, normals.transpose()) / double(count)), normals);

  Space unscaled = space;
  unscaled.scales.clear();
  Vector weights(count);
  for (int round = 0; round < 2; ++round) {
    if (round > 0) proposal.adapt(kProposalWidening * normals, weights);
    for (Index j = 0; j < count; ++j) {
      const Vector point = proposal.pointAt(kProposalWidening * normals.col(j));
      weights[j] = proposal.logPrior(point) + normals.col(j).squaredNorm() / 2;
      if (weights[j] > -kInfinity) weights[j] += attempt(evidence, unscaled, proposal.valuesAt(point), false).objective;
    }
    const double greatest = weights.maxCoeff();
    for (double& weight : weights) weight = std::exp(weight - greatest);
    weights /= weights.sum();
  }

  Ensemble ensemble;
  for (Index j = 0; j < count; ++j) {
    if (!(weights[j] > 0.03 / double(count))) continue;
    ensemble.members.push_back(proposal.valuesAt(proposal.pointAt(kProposalWidening * normals.col(j))));
    ensemble.weights.push_back(weights[j]);
  }
  return ensemble;
}

}  // namespace

double Ensemble::meanOf(int place) const {
  double sum = 0, total = 0;
  for (size_t m = 0; m < members.size(); ++m) sum += weights[m] * members[m][place], total += weights[m];
  return sum / total;
}

Vector standardErrors(const Problem& problem) {
  Space space = spaceOf(problem);
  const Indices estimated = space.free;
  const Vector values = valuesOf(problem.spec.parameters);
  for (const int place : estimated) {
    if (space.spec.parameters[place].isOnBound(values[place])) space = space.holding(place);
  }
  const auto evidence = makeEvidence(problem);
  const Index size = std::ssize(space.free);
  constexpr double kStep = 1e-4;
  Matrix information = Matrix::Zero(size, size);
  for (Index k = 0; k < size; ++k) {
    const Parameter& parameter = space.spec.parameters[space.free[k]];
    for (const double step : {kStep, -kStep}) {
      Vector at = values;
      at[space.free[k]] = parameter.fromCoordinate(parameter.toCoordinate(values[space.free[k]]) + step);
      information.col(k) -= evidence->evaluate(at, space.free, {}).gradient / (2 * step);
    }
  }
  Vector errors = Vector::Constant(values.size(), kNaN);
  const auto root = inverseRoot((information + information.transpose()) / 2);
  for (Index k = 0; k < size && root; ++k) {
    const Parameter& parameter = space.spec.parameters[space.free[k]];
    const double value = values[space.free[k]];
    errors[space.free[k]] = root->row(k).norm() * (parameter.moved(value, 1e-6) - parameter.moved(value, -1e-6)) / 2e-6;
  }
  return entriesOf(errors, estimated);
}

Ensemble ensembleOf(Problem problem) {
  const Vector values = valuesOf(problem.spec.parameters);
  if (problem.spec.lambda != kAbsent) problem.spec.parameters[problem.spec.lambda].estimated = false;
  if (estimatedOf(problem.spec.parameters).empty()) return {{values}, {1}};
  // The mean is integrated out, as it is in prediction.
  problem.spec.restricted = true;
  const Space space = spaceOf(problem);
  if (space.magnitudes.isDegenerate) return {{values}, {1}};
  const auto evidence = makeEvidence(problem);
  const Proposal proposal(space, evidence->evaluate(centreOf(space, values), space.free, {}));

  Ensemble ensemble;
  if (problem.data->size() <= kMostSampledPoints) ensemble = sampled(*evidence, space, proposal);
  if (!ensemble.members.empty()) return ensemble;
  const Index size = std::ssize(space.free);
  for (Index k = 0; k < 2 * size; ++k) {
    const double reach = std::sqrt(double(size)) * (k % 2 == 0 ? 1 : -1);
    ensemble.members.push_back(proposal.valuesAt(proposal.pointAt(reach * Vector::Unit(size, k / 2))));
    ensemble.weights.push_back(1);
  }
  return ensemble;
}

}  // namespace kriglet
