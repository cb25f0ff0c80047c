#include "kernels/matrices.hpp"

#include "linalg/tile.hpp"

namespace kriglet {
namespace {

// Gathers pairs into batches, and has the kernel write each batch's results after the last one's.
class PairStream {
 public:
  PairStream(const Kernel& kernel, Index dimensions, double* out, std::span<double* const> slopes)
      : kernel_(kernel), dimensions_(dimensions), needsProducts_(!kernel.isStationary()), out_(out) {
    if (std::ssize(offsets_) < dimensions) offsets_.resize(dimensions);
    slopes_.assign(slopes.begin(), slopes.end());
  }

  // Four rows of `a` from `row` on, against `columns` rows of `b`. Rows past the end of either repeat its last.
  void addPanel(const Points& a, Index row, const Points& b, Index columns) {
    for (Index first = 0; first < columns;) {
      const Index end = std::min(columns, first + (kBatch - count_) / 4), known = std::min(end, b.rows());
      if (needsProducts_) std::fill_n(&products_[count_], 4 * (end - first), 0);
      for (Index d = 0; d < dimensions_; ++d) {
        const auto of = [&](Index i) { return a(std::min(row + i, a.rows() - 1), d); };
        const Quad four = {{of(0), of(1)}, {of(2), of(3)}};
        const double* others = &b.coeffRef(0, d);
        double* offset = &offsets_[d][count_];
        const auto add = [&](double other) {
          Quad{four.top - other, four.bottom - other}.store(offset);
          offset += 4;
        };
        for (Index j = first; j < known; ++j) add(others[j]);
        for (Index j = std::max(first, known); j < end; ++j) add(others[b.rows() - 1]);
        for (Index j = first; j < end && needsProducts_; ++j) {
          double* product = &products_[count_ + 4 * (j - first)];
          (Quad::load(product) + four * others[std::min(j, b.rows() - 1)]).store(product);
        }
      }
      count_ += 4 * (end - first);
      first = end;
      if (count_ == kBatch) flush();
    }
  }

  // Rows of `a` from `first` on, against one row of `b`. Only for a stream that holds nothing yet.
  void addColumn(const Points& a, Index first, const Points& b, Index row) {
    const Index count = std::min(kBatch, a.rows() - first);
    count_ = padded(count);
    if (needsProducts_) std::fill_n(products_.data(), count_, 0);
    for (Index d = 0; d < dimensions_; ++d) {
      const double *own = &a.coeffRef(first, d), other = b(row, d);
      double* offsets = offsets_[d].data();
      Quad{}.store(offsets + count_ - 4);
      for (Index i = 0; i < count; ++i) offsets[i] = own[i] - other;
      for (Index i = 0; i < count && needsProducts_; ++i) products_[i] += own[i] * other;
    }
    flush();
  }

  void addPair(const Points& a, const Points& b, Index row) {
    products_[count_] = 0;
    for (Index d = 0; d < dimensions_; ++d) {
      offsets_[d][count_] = a(row, d) - b(row, d);
      products_[count_] += a(row, d) * b(row, d);
    }
    if (++count_ == kBatch) flush();
  }

  void flush() {
    if (count_ == 0) return;
    kernel_.evaluate({count_, {offsets_.data(), size_t(dimensions_)}, products_.data()}, out_, Slopes(slopes_));
    out_ += count_;
    for (double*& slope : slopes_) slope += slope != nullptr ? count_ : 0;
    count_ = 0;
  }

 private:
  // Shared, so that small matrices allocate nothing. The module has one thread.
  inline static std::vector<Batch> offsets_;
  inline static std::vector<double*> slopes_;
  inline static Batch products_;

  const Kernel& kernel_;
  Index dimensions_;
  bool needsProducts_;
  double* out_;
  Index count_ = 0;
};

}  // namespace

void fillLower(const Kernel& kernel, const Points& points, Index firstPanel, Index endPanel, double* out,
               std::span<double* const> slopes) {
  PairStream stream(kernel, points.cols(), out, slopes);
  for (Index p = firstPanel; p < endPanel; ++p) stream.addPanel(points, 4 * p, points, 4 * p + 4);
  stream.flush();
}

void fillCovariance(const Kernel& kernel, const Points& points, const Vector& noise, Panels& lower,
                    std::span<double* const> slopes) {
  fillLower(kernel, points, 0, lower.panels(), lower.at(0), slopes);
  for (Index i = 0; i < noise.size(); ++i) lower(i, i) += noise[i];
}

void fillCross(const Kernel& kernel, const Points& targets, Index first, Index count, const Points& points,
               Panels& rows) {
  const Index columns = padded(points.rows());
  rows.resize(count, points.rows());
  PairStream stream(kernel, points.cols(), rows.at(0), {});
  if (count == 1) {
    // A lone target is not repeated to fill its panel. Its row is made in one piece, and then spread out.
    for (Index j = 0; j < points.rows(); j += kBatch) stream.addColumn(points, j, targets, first);
    double* row = rows.at(0);
    for (Index j = points.rows() - 1; j >= 0; --j) Quad{{row[j], 0}, {}}.store(row + 4 * j);
  } else {
    for (Index p = 0; p < rows.panels(); ++p) stream.addPanel(targets, first + 4 * p, points, columns);
    stream.flush();
  }
  for (Index p = 0; p < rows.panels(); ++p) std::fill(rows.at(p, points.rows()), rows.at(p, columns), 0);
}

Vector covariancesOf(const Kernel& kernel, const Points& a, const Points& b, std::span<double* const> slopes) {
  const Index count = a.rows();
  Vector covariances(padded(count));
  PairStream stream(kernel, a.cols(), covariances.data(), slopes);
  for (Index i = 0; i < covariances.size(); ++i) stream.addPair(a, b, std::min(i, count - 1));
  stream.flush();
  return covariances.head(count);
}

Vector variancesAt(const Kernel& kernel, const Points& points) {
  if (!kernel.isStationary() || points.rows() <= 1) return covariancesOf(kernel, points, points);
  return Vector::Constant(points.rows(), variancesAt(kernel, points.topRows(1))[0]);
}

}  // namespace kriglet
