#include "inference/data.hpp"

#include <algorithm>

#include "linalg/small.hpp"

namespace kriglet {
namespace {

// −1, 0 or 1 as row a comes before, with or after row b.
int compareRows(const Matrix& matrix, int a, int b) {
  for (Index j = 0; j < matrix.cols(); ++j) {
    if (matrix(a, j) != matrix(b, j)) return matrix(a, j) < matrix(b, j) ? -1 : 1;
  }
  return 0;
}

// Noise, y, size and covariates, side by side.
Matrix attributesOf(const Observations& given) {
  Matrix attributes = Matrix::Ones(given.y.size(), 3 + given.covariates.cols());
  if (given.noise.size() > 0) attributes.col(0) = given.noise;
  attributes.col(1) = given.y;
  if (given.sizes.size() > 0) attributes.col(2) = given.sizes;
  if (given.covariates.cols() > 0) attributes.rightCols(given.covariates.cols()) = given.covariates;
  return attributes;
}

// Twice the greatest distance from the centroid, which no rotation changes.
double diameterOf(const Points& points) {
  Vector squares = Vector::Zero(points.rows());
  for (Index d = 0; d < points.cols() && points.rows() > 0; ++d) {
    const Vector shifted = points.col(d).array() - points(0, d);
    squares.array() += (shifted.array() - shifted.mean()).square();
  }
  return points.rows() > 0 ? 2 * std::sqrt(squares.maxCoeff()) : 0;
}

}  // namespace

bool isComplete(const Matrix& matrix, Index row) {
  for (Index j = 0; j < matrix.cols(); ++j) {
    if (std::isnan(matrix(row, j))) return false;
  }
  return true;
}

Points placed(const Matrix& coordinates, bool lonLat, const char* name, Index firstRow) {
  if (!lonLat) return coordinates;
  checkLatitudes(coordinates, name, firstRow);
  return onSphere(coordinates);
}

Data::Data(const Observations& given, const TrendOptions& options, Merging merging)
    : offset(options.offset), rowOf(given.y.size(), -1), givenY(given.y) {
  const Points all = placed(given.x, options.lonLat, "x");
  Matrix attributes = attributesOf(given);
  Indices complete;
  for (int i = 0; i < all.rows(); ++i) {
    if (isComplete(all, i) && isComplete(attributes, i)) complete.push_back(i);
  }
  if (const int missing = int(all.rows() - std::ssize(complete)); missing > 0) {
    if (complete.empty()) fail(code::kInsufficientData, "Every row has a missing value, coordinate or covariate.");
    warnings.push_back({"missing-rows", text("%d of %d rows %s left out for a missing value, coordinate or covariate.",
                                             missing, int(all.rows()), missing == 1 ? "was" : "were")});
  }
  std::ranges::sort(complete, [&](int a, int b) {
    const int order = compareRows(all, a, b);
    return (order != 0 ? order : compareRows(attributes, a, b)) < 0;
  });

  Indices kept;
  double members = 0;
  for (const int i : complete) {
    const bool isExact = merging == Merging::all || (merging == Merging::noiseless && attributes(i, 0) == 0);
    if (isExact && !kept.empty() && compareRows(all, kept.back(), i) == 0) {
      attributes.row(kept.back()) += (attributes.row(i) - attributes.row(kept.back())) / ++members;
    } else {
      kept.push_back(i);
      members = 1;
    }
    rowOf[i] = int(kept.size()) - 1;
  }
  if (kept.size() < complete.size()) {
    warnings.push_back({"duplicate-sites", text("Rows at the same site were averaged, %d rows into %d, as there is no "
                                                "noise to explain a difference. Estimate noiseVariance to keep them.",
                                                int(complete.size()), int(kept.size()))});
  }

  points = rowsOf(all, kept);
  attributes = rowsOf(attributes, kept);
  noise = attributes.col(0), y = attributes.col(1), sizes = attributes.col(2);
  const Matrix coordinates = rowsOf(given.x, kept), covariates = attributes.rightCols(given.covariates.cols());
  trend = Trend(options, coordinates, covariates);
  basis = trend.basisAt(coordinates, covariates);
  domain = {points.cols(), diameterOf(points), options.lonLat};
}

Data Data::subset(const Indices& rows) const {
  Data part;
  part.points = rowsOf(points, rows);
  part.y = entriesOf(y, rows), part.sizes = entriesOf(sizes, rows), part.noise = entriesOf(noise, rows);
  part.basis = rowsOf(basis, rows);
  part.trend = trend, part.offset = offset, part.domain = domain;
  return part;
}

Indices Data::callerRows() const {
  Indices rows(size());
  for (int i = 0; i < std::ssize(rowOf); ++i) {
    if (rowOf[i] >= 0) rows[rowOf[i]] = i;
  }
  return rows;
}

double Data::bytes() const { return 8.0 * double(points.size() + basis.size() + 3 * size() + 2 * givenY.size()); }

Vector Data::leastSquares(const Vector& values) const {
  return crossProduct(basis, values) / double(std::max<Index>(size(), 1));
}

}  // namespace kriglet
