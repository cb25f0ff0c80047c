#include "inference/vecchia_sums.hpp"

#include "kernels/matrices.hpp"
#include "linalg/products.hpp"

namespace kriglet {

VecchiaTotals::VecchiaTotals(double* numbers, Index columns, Index parameters)
    : jitter(numbers[0]),
      logDeterminant(numbers[1]),
      traces(numbers + 2, parameters),
      information(traces.data() + traces.size(), parameters, parameters),
      gram(information.data() + information.size(), columns, columns),
      halfQuadratics(gram.data() + gram.size(), columns, columns * parameters) {}

VecchiaSums::VecchiaSums(const Problem& problem, const Kernel& kernel, double noiseVariance, const Matrix& columns,
                         Indices wanted, double* totals)
    : totals_(totals, columns.cols(), std::ssize(wanted)),
      data_(*problem.data),
      kernel_(kernel),
      noiseVariance_(noiseVariance),
      noisePlace_(problem.spec.noise),
      columns_(columns),
      wanted_(std::move(wanted)),
      slopes_(wanted_.size()),
      destinations_(wanted_.empty() ? 0 : problem.spec.parameters.size()) {}

void VecchiaSums::gather(int row, std::span<const int> neighbors) {
  const Index size = std::ssize(neighbors) + 1;
  if (size != noise_.size()) {
    points_.resize(size, data_.points.cols());
    noise_.resize(size), inverseRow_.resize(padded(size)), product_.resize(padded(size));
    whitened_.resize(columns_.cols(), size), unit_.resize(1, size), changes_.resize(totals_.traces.size(), size);
    for (size_t k = 0; k < wanted_.size(); ++k) {
      slopes_[k].resize(size, size, Panels::Shape::lower);
      destinations_[wanted_[k]] = slopes_[k].at(0);
    }
  }
  const auto copy = [&](const double* from, double* to, Index stride) {
    kriglet::gather(from, neighbors, to, stride);
    to[stride * (size - 1)] = from[row];
  };
  for (Index d = 0; d < points_.cols(); ++d) copy(data_.points.col(d).data(), &points_(0, d), 1);
  whitened_.setZero();
  for (Index c = 0; c < columns_.cols(); ++c) copy(columns_.col(c).data(), &whitened_(c, 0), kPanelRows);
  copy(data_.noise.data(), noise_.data(), 1);
  noise_ *= noiseVariance_;
}

void VecchiaSums::add(int row, std::span<const int> neighbors, double weight) {
  gather(row, neighbors);
  const Index last = std::ssize(neighbors);
  factor_.factor(last + 1, [&](Panels& lower) { fillCovariance(kernel_, points_, noise_, lower, destinations_); });
  factor_.whiten(whitened_);
  totals_.jitter = std::max(totals_.jitter, factor_.jitter());
  totals_.logDeterminant += 2 * weight * std::log(factor_.lower()(last, last));
  for (Index j = 0; j < totals_.gram.cols(); ++j) {
    const double scaled = weight * whitened_(j, last);
    for (Index i = 0; i < totals_.gram.rows(); ++i) totals_.gram(i, j) += whitened_(i, last) * scaled;
  }
  if (!wanted_.empty()) addSlopes(weight);
}

// With z = L⁻¹Z, and a the last column of L⁻¹ ∂C L⁻ᵀ, and a bar for the last entry, a term adds
// ā to the trace, (aᵀz − ā z̄/2)ᵀ z̄ to H, and a·a′ − ā ā′/2 to the information.
void VecchiaSums::addSlopes(double weight) {
  const Index size = noise_.size(), last = size - 1, count = totals_.traces.size();
  unit_.setZero();
  unit_(0, last) = 1;
  factor_.solveTransposed(unit_);
  const double* unit = unit_.at(0);
  for (Index i = 0; i < inverseRow_.size(); ++i) inverseRow_[i] = unit[kPanelRows * i];

  changes_.setZero();
  for (Index k = 0; k < count; ++k) {
    if (wanted_[k] == noisePlace_) {
      product_.head(size) = noise_.cwiseProduct(inverseRow_.head(size));
    } else {
      product_.setZero();
      for (Index p = 0; p < unit_.endColumn(0) / kPanelRows; ++p) {
        addSymmetricProduct(slopes_[k].at(p), p, inverseRow_.data(), product_.data());
      }
    }
    double* change = &changes_(k, 0);
    for (Index i = 0; i < size; ++i) change[kPanelRows * i] = product_[i];
  }
  factor_.whiten(changes_);

  setProduct(products_, changes_, whitened_);
  for (Index k = 0; k < count; ++k) {
    const double own = changes_(k, last);
    totals_.traces[k] += weight * own;
    for (Index j = 0; j < totals_.gram.cols(); ++j) {
      const double scaled = weight * (products_(k, j) - own * whitened_(j, last) / 2);
      for (Index i = 0; i < totals_.gram.rows(); ++i)
        totals_.halfQuadratics(i, k * totals_.gram.cols() + j) += whitened_(i, last) * scaled;
    }
  }
  setProduct(products_, changes_, changes_);
  for (Index k = 0; k < count; ++k) {
    for (Index l = 0; l < count; ++l) {
      totals_.information(l, k) += weight * (products_(l, k) - changes_(k, last) * changes_(l, last) / 2);
    }
  }
}

}  // namespace kriglet
