#include "inference/laplace.hpp"

#include <algorithm>

#include "core/differences.hpp"
#include "inference/exact.hpp"
#include "inference/hierarchy.hpp"
#include "inference/mode.hpp"
#include "linalg/small.hpp"

namespace kriglet {
namespace {

// Coefficients that the data cannot bound get a prior with this standard deviation on the latent scale.
constexpr double kHoldingDeviation = 3;

// Whether the mean alone can fit some rows ever better, as when there is one class: then Newton's steps never shrink.
bool isUnbounded(const Data& data, const Likelihood& likelihood, const Working& start) {
  if (data.trend.size() == 0) return false;
  const Vector level = times(data.basis, start.base).array() + data.offset;
  Vector latent = start.residual;
  for (int step = 0; step < 60; ++step) {
    Matrix rows = sideBySide(latent, data.basis);
    for (Index i = 0; i < data.size(); ++i) {
      const LogDensity density = likelihood.at(data.y[i], data.sizes[i], level[i] + latent[i]);
      const double weight = std::max(density.weight, 1e-300);
      rows(i, 0) += density.score / weight;
      rows.row(i) *= std::sqrt(weight);
    }
    const Matrix gram = crossProduct(rows, rows);
    if (!inverseRoot(gram.bottomRightCorner(data.trend.size(), data.trend.size()))) return true;
    const Vector change = times(data.basis, Gls(gram, data.trend.size()).coefficients) - latent;
    const double largest = change.cwiseAbs().maxCoeff();
    if (step > 0 && largest < 1e-4) return false;
    latent += change * (step > 0 ? std::min(1.0, 5 / largest) : 1);
  }
  return true;
}

class Laplace : public Evidence {
 public:
  Laplace(const Problem& problem, LatentSystem& system) : problem_(problem), data_(*problem.data), system_(system) {}

  Solution solve(const Vector& values) override {
    finder_.reset();
    Solution solution;
    solution.logLikelihood = evidenceAt(values);
    solution.mode = mode_.latent;
    for (Index i = 0; i < data_.size(); ++i) solution.mode[i] = finder_->valueAt(mode_.latent, i);
    if (problem_.spec.corrected) correct();
    solution.working = finder_->working;
    solution.gls = finder_->gls;
    if (solution.working.ridge > 0) {
      solution.warnings.push_back({"unbounded-mean",
                                   "The data cannot bound the mean: there is one class only, all counts are 0, or a "
                                   "term of the mean separates them. It was held finite by a weak prior."});
    }
    if (!finder_->converged) solution.warnings.push_back({"not-converged", "The latent mode was not reached."});
    return solution;
  }

 protected:
  // log p(y | f̂) − ½ αᵀKα − ½ log |B|, starting from the last mode.
  double evidenceAt(const Vector& values) {
    kernel_ = problem_.kernelAt(values);
    likelihood_ = problem_.likelihoodAt(values);
    system_.setKernel(*kernel_);
    if (!finder_) {
      Working start = problem_.workingAt(values);
      if (isUnbounded(data_, *likelihood_, start)) start.ridge = 1 / square(kHoldingDeviation);
      mode_.latent = start.residual;
      finder_.emplace(data_, system_, std::move(start));
    }
    mode_ = finder_->find(*likelihood_, mode_.latent);
    double evidence = mode_.objective - system_.logDeterminant() / 2;
    for (Index i = 0; i < data_.size(); ++i) {
      evidence += likelihood_->constant(data_.y[i], data_.sizes[i]) + std::log(finder_->working.noise[i]) / 2;
    }
    return evidence - (problem_.spec.restricted ? restrictionOf(finder_->gls, data_.trend) / 2 : 0);
  }

  const Problem& problem_;
  const Data& data_;
  LatentSystem& system_;
  KernelPtr kernel_;
  std::unique_ptr<Likelihood> likelihood_;
  std::optional<ModeFinder> finder_;
  Mode mode_;

 private:
  // Solves for the mode again with each log density averaged over its posterior spread, until that spread settles.
  // The fixed point is the Gaussian closest to the posterior in Kullback–Leibler divergence (Opper and Archambeau
  // 2009).
  void correct() {
    constexpr int kMostRounds = 100, kBudget = 1500;
    const int last = finder_->evaluations + kBudget;
    Vector variances = Vector::Zero(data_.size());
    for (int round = 0; round < kMostRounds && finder_->evaluations < last; ++round) {
      const Vector precision =
          system_.inverseDiagonal() - times(finder_->solvedBasis, finder_->gls.root).rowwise().squaredNorm();
      Vector start = mode_.latent;
      bool isSettled = round > 0 || data_.size() == 0;
      for (Index i = 0; i < data_.size(); ++i) {
        const double noise = finder_->working.noise[i], slope = mode_.densities[i].weightSlope;
        const double leverage = std::clamp(1 - noise * precision[i], 0.0, 1.0), posterior = noise * leverage;
        const double change = posterior - variances[i];
        isSettled &= std::abs(change) * std::max(square(slope), 1 / (1 + posterior)) < 0.01;
        // Newton's step for a lone Poisson count. More spread raises its weight, so a full step would overshoot.
        const double step = change / (1 + square(slope) * posterior * leverage * (1 - leverage) / 2);
        variances[i] += step;
        start[i] -= slope * step / 2;
      }
      if (isSettled) return;
      mode_ = finder_->find(*likelihood_, start, variances);
    }
    finder_->converged = false;
  }
};

class ExactLaplace final : public Laplace {
 public:
  explicit ExactLaplace(const Problem& problem) : Laplace(problem, dense_), dense_(problem.data->points) {}

  Evaluation evaluate(const Vector& values, const Indices& wanted, const Rescaling& /*rescaling*/) override {
    Evaluation result;
    result.values = values;
    result.objective = evidenceAt(values);
    if (!wanted.empty()) differentiate(wanted, result);
    return result;
  }

  Solution solve(const Vector& values) override {
    Solution solution = Laplace::solve(values);
    solution.jitter = dense_.cholesky.jitter();
    solution.factor = std::make_shared<Cholesky>(std::exchange(dense_.cholesky, {}));
    return solution;
  }

 private:
  // Rasmussen and Williams (2006), 5.5.1. With R = C⁻¹ (projected for REML), the posterior variance times W is
  // 1 − R_ii/W_i. The mode moves by W⁻¹P ∂K α, and log |B| with it: that is the `pull` term.
  void differentiate(const Indices& wanted, Evaluation& result) const {
    const Vector& noise = finder_->working.noise;
    const Matrix& solvedBasis = finder_->solvedBasis;
    const Gls& gls = finder_->gls;
    Panels weights = dense_.cholesky.inverse();
    if (problem_.spec.restricted) projectOffTrend(weights, solvedBasis, gls);
    auto [traces, products] = kernelSlopes(*kernel_, data_.points, weights, mode_.alpha, wanted, result.values.size());

    Vector leverage(data_.size()), tilt(data_.size());
    for (Index i = 0; i < data_.size(); ++i) {
      leverage[i] = 1 - weights(i, i) * noise[i];
      tilt[i] = -leverage[i] * mode_.densities[i].weightSlope * noise[i] / 2;
    }
    const Matrix spread = times(solvedBasis, gls.root);
    const Vector pull = dense_.solve(tilt) - times(spread, crossProduct(spread, tilt));
    result.gradient = crossProduct(products, mode_.alpha / 2 + pull) - traces / 2;

    if (wanted.back() == problem_.spec.dispersion) {
      const Index k = std::ssize(wanted) - 1;
      for (Index i = 0; i < data_.size(); ++i) {
        const auto slopes =
            likelihood_->dispersionSlopes(data_.y[i], data_.sizes[i], finder_->valueAt(mode_.latent, i));
        result.gradient[k] +=
            slopes.value - leverage[i] * slopes.logWeight / 2 + (tilt[i] - pull[i] * noise[i]) * slopes.score;
        products(i, k) = -slopes.score * noise[i];
      }
    }
    result.information = averageInformation(dense_.cholesky, products, solvedBasis, gls);
  }

  DenseSystem dense_;
};

class VecchiaLaplace final : public Laplace {
 public:
  explicit VecchiaLaplace(const Problem& problem)
      : Laplace(problem, hierarchy_),
        hierarchy_(problem.data->points, problem.spec.neighbors, problem.comparablePoints()) {}

  Evaluation evaluate(const Vector& values, const Indices& wanted, const Rescaling& /*rescaling*/) override {
    return byDifferences([&](const Vector& at) { return evidenceAt(at); }, values, wanted, problem_.spec.parameters);
  }

 private:
  Hierarchy hierarchy_;
};

}  // namespace

std::unique_ptr<Evidence> makeLaplace(const Problem& problem) {
  if (problem.spec.inference == Inference::exact) return std::make_unique<ExactLaplace>(problem);
  return std::make_unique<VecchiaLaplace>(problem);
}

}  // namespace kriglet
