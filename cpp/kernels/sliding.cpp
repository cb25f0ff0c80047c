#include "kernels/sliding.hpp"

#include "kernels/matrices.hpp"

namespace kriglet {
namespace {

// Beyond this, factoring a set takes so much longer than filling it that nothing is gained.
constexpr Index kLargestKeptSet = 256;

}  // namespace

void SlidingCovariance::fill(const Indices& rows, const Points& points, const Vector& noise, Panels& lower) {
  const int size = int(rows.size());
  nextSlots_.resize(size), newcomers_.clear();
  size_t old = 0;
  for (int i = 0; i < size; ++i) {
    for (; old < rows_.size() && rows_[old] < rows[i]; ++old) freeSlots_.push_back(slots_[old]);
    const bool stays = old < rows_.size() && rows_[old] == rows[i];
    stays ? void(nextSlots_[i] = slots_[old++]) : newcomers_.push_back(i);
  }
  for (; old < rows_.size(); ++old) freeSlots_.push_back(slots_[old]);
  rows_ = rows;
  slots_.swap(nextSlots_);

  if (2 * std::ssize(newcomers_) >= size || size > kLargestKeptSet) {
    isKept_ = false, freeSlots_.clear();
    return fillCovariance(kernel_, points, noise, lower);
  }
  if (!isKept_ || newcomers_.size() > freeSlots_.size()) {
    kept_.resize(size + size / 2, size + size / 2);
    newcomers_ = sequence(size), freeSlots_ = sequence(kept_.rows()), isKept_ = true;
  }
  admit(points);

  for (Index p = 0; p < lower.panels(); ++p) {
    std::array<const double*, kPanelRows> columns{};
    for (Index r = 0; r < kPanelRows; ++r) columns[r] = &kept_(0, slots_[std::min<Index>(4 * p + r, size - 1)]);
    double* out = lower.at(p);
    for (Index j = 0; j < 4 * p + 4; ++j) {
      const int slot = slots_[std::min<Index>(j, size - 1)];
      for (const double* column : columns) *out++ = column[slot];
    }
  }
  for (Index i = 0; i < size; ++i) lower(i, i) += noise[i];
}

void SlidingCovariance::admit(const Points& points) {
  const Index count = std::ssize(newcomers_);
  if (count == 0) return;
  arrivals_.resize(points.rows(), points.cols());
  for (Index d = 0; d < points.cols(); ++d) gather(points.col(d).data(), newcomers_, arrivals_.col(d).data());
  // The rest of the last panel is evaluated too, so it must hold numbers.
  for (Index k = count; k < std::min(padded(count), points.rows()); ++k) arrivals_.row(k) = arrivals_.row(0);
  fillCross(kernel_, arrivals_, 0, count, points, cross_);
  for (const int i : newcomers_) slots_[i] = freeSlots_.back(), freeSlots_.pop_back();
  for (Index k = 0; k < count; ++k) {
    const int own = slots_[newcomers_[k]];
    const double* values = &cross_(k, 0);
    for (Index j = 0; j < points.rows(); ++j) kept_(slots_[j], own) = kept_(own, slots_[j]) = values[kPanelRows * j];
  }
}

}  // namespace kriglet
