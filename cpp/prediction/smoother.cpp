#include "prediction/smoother.hpp"

#include "core/progress.hpp"
#include "inference/exact.hpp"
#include "kernels/matrices.hpp"
#include "linalg/products.hpp"

namespace kriglet {
namespace {

std::shared_ptr<const Cholesky> factorOf(const Kernel& kernel, const Points& points, const Vector& noise) {
  requireExact(points.rows(), 2);
  auto factor = std::make_shared<Cholesky>();
  factorCovariance(*factor, kernel, points, noise);
  return factor;
}

}  // namespace

void Smoothed::place(const Indices& rows, const Smoothed& part) {
  for (Index j = 0; j < values.cols(); ++j) {
    for (Index i = 0; i < std::ssize(rows); ++i) values(rows[i], j) = part.values(i, j);
  }
  for (Index i = 0; i < part.explained.size(); ++i) explained[rows[i]] = part.explained[i];
}

Conditioner::Conditioner(const Kernel& kernel, Points points, std::shared_ptr<const Cholesky> shared,
                         const Matrix& columns)
    : kernel(kernel), points(std::move(points)), factor(std::move(shared)) {
  solved.assignTransposed(columns);
  spreads = (rowNorms(solved) / double(columns.rows())).cwiseSqrt();
  factor->whiten(solved);
  factor->solveTransposed(solved);
}

Conditioner::Conditioner(const Kernel& kernel, const Points& points, const Vector& noise, const Matrix& columns)
    : Conditioner(kernel, points, factorOf(kernel, points, noise), columns) {}

Smoothed Conditioner::smooth(const Sites& sites, SmoothOptions options) const {
  Smoothed result(sites.size(), solved.rows(), options.withVariance);
  Panels cross, products;
  const Index blockSize = std::min<Index>(options.blockSize, 1024);
  for (Index first = 0; first < sites.size(); first += blockSize) {
    const Index count = std::min(blockSize, sites.size() - first);
    sites.fillCross(kernel, first, count, points, cross);
    setProduct(products, cross, solved);
    for (Index j = 0; j < solved.rows(); ++j) {
      for (Index i = 0; i < count; ++i) result.values(first + i, j) = products(i, j);
    }
    if (first % 2048 + count == 2048) reportProgress("predict", double(first) / double(sites.size()));
    if (!options.withVariance) continue;
    factor->whiten(cross);
    result.explained.segment(first, count) = rowNorms(cross);
  }
  return result;
}

Panels Conditioner::covariance(const Points& targets) const {
  Panels lower(targets.rows(), targets.rows(), Panels::Shape::lower), cross;
  fillCovariance(kernel, targets, {}, lower);
  fillCross(kernel, targets, 0, targets.rows(), points, cross);
  factor->whiten(cross);
  addProduct(lower, -1, cross, cross);
  return lower;
}

}  // namespace kriglet
