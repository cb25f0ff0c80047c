#include "checking/cross_validation.hpp"

#include <algorithm>

#include "core/progress.hpp"
#include "inference/exact.hpp"
#include "linalg/small.hpp"

namespace kriglet {
namespace {

// Where one factorisation does not serve, up to this many folds are each solved afresh.
constexpr Index kMostRefits = 20;

// The basis is orthonormal, so over the other rows its cross product is I − XᵀX/n of these.
bool restEstimatesMean(const Data& data, const Indices& members) {
  const Matrix own = rowsOf(data.basis, members);
  const Matrix identity = Matrix::Identity(own.cols(), own.cols());
  return inverseRoot((1 - 1e-10) * identity - crossProduct(own, own) / double(data.size())).has_value();
}

class HeldOut {
 public:
  explicit HeldOut(Posterior& posterior)
      : latent{Vector::Constant(posterior.problem.data->size(), kNaN),
               Vector::Constant(posterior.problem.data->size(), kNaN)},
        posterior_(posterior),
        data_(*posterior.problem.data),
        solution_(posterior.solution()),
        observed_((solution_.working.residual + times(data_.basis, solution_.working.base)).array() + data_.offset) {}

  // With P = C⁻¹ projected off X, a fold's residuals are P_FF⁻¹ α_F, with covariance P_FF⁻¹ (Dubrule 1983).
  void leaveOneOut(const Indices& row) {
    if (!precision_) {
      precision_ = posterior_.smoother().precision();
      precision_->diagonal -=
          times(precision_->solved.rightCols(data_.trend.size()), solution_.gls.root).rowwise().squaredNorm();
    }
    const double variance = 1 / precision_->diagonal[row[0]];
    set(row[0], precision_->solved(row[0], 0) * variance, variance);
  }

  void fromInverse(const Indices& members) {
    if (alpha_.size() == 0) {
      const Matrix solved = solution_.factor->solve(posterior_.columns());
      alpha_ = solved.col(0);
      projection_ = solution_.factor->inverse();
      projectOffTrend(projection_, solved.rightCols(data_.trend.size()), solution_.gls);
    }
    Cholesky block;
    block.factor(std::ssize(members), [&](Panels& lower) {
      lower.setZero();
      for (Index i = 0; i < lower.rows(); ++i) {
        for (Index j = 0; j <= i; ++j) lower(i, j) = projection_(members[i], members[j]);
      }
    });
    const Vector residuals = block.solve(entriesOf(alpha_, members)), variances = block.inverseDiagonal();
    for (Index i = 0; i < residuals.size(); ++i) set(members[i], residuals[i], variances[i]);
  }

  // `afresh` estimates the mean, and any latent mode, again. Otherwise they stay, which many small folds hardly change.
  void fromTheRest(const Indices& members, bool afresh) {
    Indices rest;
    std::ranges::set_difference(sequence(data_.size()), members, std::back_inserter(rest));
    std::optional<Solution> kept;
    if (!afresh) {
      kept = solution_;
      kept->working.residual = entriesOf(solution_.working.residual, rest);
      kept->working.noise = entriesOf(solution_.working.noise, rest);
    }
    Posterior others({std::make_shared<Data>(data_.subset(rest)), posterior_.problem.spec}, posterior_.values, kept);
    const Latent part = others.latentAt(Targets(rowsOf(data_.points, members), rowsOf(data_.basis, members)), {});
    for (Index i = 0; i < part.mean.size(); ++i) {
      latent.mean[members[i]] = part.mean[i], latent.variance[members[i]] = part.variance[i];
    }
  }

  Latent latent;

 private:
  void set(int row, double residual, double variance) {
    latent.mean[row] = observed_[row] - residual;
    latent.variance[row] = std::max(variance - solution_.working.noise[row], 0.0);
  }

  Posterior& posterior_;
  const Data& data_;
  const Solution& solution_;
  Vector observed_, alpha_;
  std::optional<Precision> precision_;
  Panels projection_;
};

}  // namespace

Latent heldOut(Posterior& posterior, const Indices& folds, Warnings& warnings) {
  std::vector<Indices> members(1 + std::ranges::max(folds));
  for (int row = 0; row < std::ssize(folds); ++row) members[folds[row]].push_back(row);
  const bool isExact = posterior.problem.spec.inference == Inference::exact;
  const bool areFew = std::ssize(members) <= kMostRefits, areSingle = members.size() == folds.size();

  HeldOut result(posterior);
  int unknown = 0;
  for (size_t fold = 0; fold < members.size(); ++fold) {
    const Indices& rows = members[fold];
    if (!restEstimatesMean(*posterior.problem.data, rows)) {
      unknown += int(rows.size());
    } else if (areFew && !(isExact && posterior.problem.spec.isGaussian())) {
      result.fromTheRest(rows, true);
    } else if (areSingle || (rows.size() == 1 && !isExact)) {
      result.leaveOneOut(rows);
    } else {
      isExact ? result.fromInverse(rows) : result.fromTheRest(rows, false);
    }
    if (!areSingle) reportProgress("crossValidate", double(fold + 1) / double(members.size()));
  }
  if (unknown > 0) {
    warnings.push_back({"unpredictable-rows", text("%d rows are NaN and not scored: without their fold the mean cannot "
                                                   "be estimated, as when a factor level occurs in one fold only.",
                                                   unknown)});
  }
  return result.latent;
}

}  // namespace kriglet
