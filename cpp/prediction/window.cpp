#include "prediction/window.hpp"

#include <algorithm>

#include "core/progress.hpp"
#include "inference/exact.hpp"
#include "linalg/products.hpp"
#include "linalg/small.hpp"
#include "linalg/sort.hpp"

namespace kriglet {

Window::Window(Posterior& posterior)
    : posterior_(posterior),
      data_(*posterior.problem.data),
      search_(data_.points),
      covariance_(*posterior.kernel),
      estimatesMean_(posterior.problem.spec.isGaussian()),
      errors_(data_.trend.size()) {
  condition();
}

const Indices& Window::neighborsOf(const Vector& point, WindowOptions window) {
  search_.find(point.data(), int(std::min<Index>(window.nearest, data_.size())), window.maxDistance, found_);
  sortDistinct(found_);
  return found_;
}

// Widens the search until it holds enough rows of other folds.
void Window::findOutsideFold(const Vector& point, WindowOptions window, const Indices& folds, int fold) {
  const Index wanted = std::min<Index>(window.nearest, data_.size());
  for (Index count = wanted + 1;; count *= 2) {
    const bool isAll = std::ssize(neighborsOf(point, {int(count), window.maxDistance})) < count;
    std::erase_if(found_, [&](int row) { return folds[row] == fold; });
    if (isAll || std::ssize(found_) >= wanted) break;
  }
  if (std::ssize(found_) <= wanted) return;
  const Matrix offsets = rowsOf(data_.points, found_).rowwise() - point.transpose();
  Indices nearest = ascending(offsets.rowwise().squaredNorm());
  nearest.resize(wanted);
  for (int& place : nearest) place = found_[place];
  found_ = nearest;
  sortDistinct(found_);
}

void Window::condition() {
  rows_.assign(1, -1);  // no window, should this fail
  const Index size = std::ssize(found_), terms = data_.trend.size();
  requireExact(size, 2);
  const Working& working = posterior_.working();
  points_.resize(size, data_.points.cols()), noise_.resize(size), whitened_.resize(1 + terms, size);
  whitened_.setZero();
  for (Index d = 0; d < points_.cols(); ++d) gather(data_.points.col(d).data(), found_, points_.col(d).data());
  for (Index t = 0; t <= terms && size > 0; ++t) {
    gather(t < terms ? data_.basis.col(t).data() : working.residual.data(), found_, &whitened_(t, 0), kPanelRows);
  }
  gather(working.noise.data(), found_, noise_.data());
  factor_.factor(size, [&](Panels& lower) { covariance_.fill(found_, points_, noise_, lower); });
  factor_.whiten(whitened_);

  // Gram–Schmidt, which unlike the normal equations keeps its digits when the window is small beside the data.
  steps_.resize(estimatesMean_ ? terms : 0, 1 + terms);
  orthonormaliseRows(whitened_, steps_);
  rows_ = found_;
}

// NaN if the target's mean needs a term that the window cannot estimate.
Moments Window::krige(const Sites& sites, Index site, const Matrix& basis, double prior) {
  const Index terms = data_.trend.size();
  sites.fillCross(*posterior_.kernel, site, 1, points_, cross_);
  factor_.whiten(cross_);
  setProduct(products_, cross_, whitened_);
  std::array<double, kPanelRows> variances{prior};
  addRowDots(variances.data(), -1, cross_.at(0), cross_.at(0), points_.rows());
  Moments result{data_.offset + products_(0, terms), variances[0]};
  if (rows_.empty() && terms > 0) return {kNaN, kNaN};
  if (!estimatesMean_) {
    const Solution& whole = posterior_.solution();
    for (Index t = 0; t < terms; ++t) errors_[t] = basis(site, t) - products_(0, t);
    result.mean += basis.row(site).dot(whole.working.base) + errors_.dot(whole.gls.coefficients);
    result.variance += crossProduct(whole.gls.root, errors_).squaredNorm();
    return result;
  }
  for (Index t = 0; t < terms; ++t) {
    double own = basis(site, t);
    result.mean += own * posterior_.working().base[t];
    for (Index earlier = 0; earlier < t; ++earlier) own -= steps_(earlier, t) * errors_[earlier];
    if (steps_(t, t) == 0 && !(std::abs(own) < 1e-7)) return {kNaN, kNaN};
    errors_[t] = steps_(t, t) > 0 ? own / steps_(t, t) : 0;
    result.mean += errors_[t] * steps_(t, terms);
    result.variance += square(errors_[t] - products_(0, t));
  }
  return result;
}

Latent Window::latentAt(const Sites& sites, const Matrix& basis, WindowOptions window, const LatentOptions& options,
                        Warnings& warnings, const Indices* folds) {
  const Vector priors = sites.priorVariances(*posterior_.kernel);
  Latent latent{Vector(sites.size()), Vector(sites.size())};
  Vector point(sites.points.cols());
  double jitter = 0;
  bool hasUnknown = false;
  for (Index i = 0; i < sites.size(); ++i) {
    point = sites.points.row(i);
    folds != nullptr ? findOutsideFold(point, window, *folds, (*folds)[i]) : void(neighborsOf(point, window));
    if (found_ != rows_) condition();
    const auto [mean, variance] = krige(sites, i, basis, priors[i]);
    latent.mean[i] = mean;
    latent.variance[i] = std::isnan(mean) ? kNaN : checkedVariance(variance, priors[i], options.varianceTolerance);
    jitter = std::max(jitter, factor_.jitter());
    hasUnknown = hasUnknown || std::isnan(mean);
    if (i % 4096 == 4095) reportProgress("predict", double(i) / double(sites.size()));
  }
  warnOfJitter(jitter, warnings);
  if (hasUnknown) {
    warnings.push_back({"empty-window",
                        "Some targets are NaN: their windows hold too few points to estimate the mean. "
                        "Widen the window, or use a simpler or a known mean."});
  }
  return latent;
}

}  // namespace kriglet
