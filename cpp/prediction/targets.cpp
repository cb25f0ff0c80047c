#include "prediction/targets.hpp"

#include "kernels/matrices.hpp"
#include "linalg/products.hpp"

namespace kriglet {

Matrix Raster::coordinates() const {
  Matrix cells(x.size() * y.size(), 2);
  for (Index row = 0; row < y.size(); ++row) {
    cells.col(0).segment(row * x.size(), x.size()) = x;
    cells.col(1).segment(row * x.size(), x.size()).setConstant(y[row]);
  }
  return cells;
}

Sites Sites::subset(const Indices& rows) const {
  Sites part{rowsOf(points, rows), {}, weights, isUniform};
  for (const Points& node : nodes) part.nodes.push_back(rowsOf(node, rows));
  return part;
}

void Sites::fillCross(const Kernel& kernel, Index first, Index count, const Points& others, Panels& rows) const {
  if (nodes.empty()) return kriglet::fillCross(kernel, points, first, count, others, rows);
  rows.resize(count, others.rows());
  rows.setZero();
  Panels term;
  for (Index k = 0; k < weights.size(); ++k) {
    kriglet::fillCross(kernel, nodes[k], first, count, others, term);
    addScaled(rows.at(0), weights[k], term.at(0), rows.size());
  }
}

Vector Sites::priorVariances(const Kernel& kernel) const {
  if (nodes.empty()) return variancesAt(kernel, points);
  if (isUniform && size() > 1 && kernel.isStationary()) {
    return Vector::Constant(size(), subset({0}).priorVariances(kernel)[0]);
  }
  Vector variances = Vector::Zero(size());
  for (Index k = 0; k < weights.size(); ++k) {
    // A nugget averages out over a block, so a node is moved a hair's breadth off itself.
    const Points beside = nodes[k] + 1e-7 * (points - nodes[k]);
    for (Index l = 0; l <= k; ++l) {
      variances +=
          (l < k ? 2 : 1) * weights[k] * weights[l] * covariancesOf(kernel, nodes[l], l < k ? nodes[k] : beside);
    }
  }
  return variances;
}

Targets::Targets(const TargetInput& input, const Data& data) : raster(input.raster ? &*input.raster : nullptr) {
  Matrix coordinates = raster != nullptr ? raster->coordinates() : input.coordinates;
  const Index given = data.domain.onSphere ? 2 : data.domain.dimensions;
  if (coordinates.rows() == 0) coordinates.resize(0, given);
  if (coordinates.cols() != given) {
    fail(code::kInvalidInput, "The model's points have %d coordinates, and the targets have %d.", int(given),
         int(coordinates.cols()));
  }
  points = placed(coordinates, data.domain.onSphere, "targets", input.firstRow);
  sizes = input.sizes.size() == points.rows() ? input.sizes : Vector::Constant(points.rows(), input.sizes[0]);

  Indices complete;
  placeOf.assign(points.rows(), -1);
  for (int i = 0; i < points.rows(); ++i) {
    const bool isMasked = raster != nullptr && !raster->mask.empty() && !raster->mask[i];
    if (isMasked || std::isnan(sizes[i]) || !isComplete(coordinates, i) || !isComplete(input.covariates, i)) continue;
    placeOf[i] = int(complete.size());
    complete.push_back(i);
  }
  const Matrix covariates = rowsOf(input.covariates, complete);
  if (complete.size() < placeOf.size()) {
    points = rowsOf(points, complete), coordinates = rowsOf(coordinates, complete), sizes = entriesOf(sizes, complete);
  }
  basis = data.trend.basisAt(coordinates, covariates);
  if (input.blockSides.size() > 0) addBlockNodes(coordinates, covariates, input, data);
}

// The four-point Gauss–Legendre rule along each side, as in gstat, on pieces of at most half a length-scale,
// up to a few hundred nodes.
void Targets::addBlockNodes(const Matrix& coordinates, const Matrix& covariates, const TargetInput& input,
                            const Data& data) {
  const Vector& sides = input.blockSides;
  if (sides.size() != coordinates.cols() || sides.size() > 3) {
    fail(code::kInvalidOption, "block needs a side for each of the targets' %d coordinates, in up to three dimensions.",
         int(coordinates.cols()));
  }
  constexpr std::array kOffsets = {-0.4305681557970263, -0.1699905217924281, 0.1699905217924281, 0.4305681557970263};
  constexpr std::array kWeights = {0.1739274225687269, 0.3260725774312731, 0.3260725774312731, 0.1739274225687269};
  const double longest = sides.maxCoeff() * (data.domain.onSphere ? kEarthRadius * kRadiansPerDegree : 1);
  const auto pieces =
      Index(std::clamp(std::ceil(longest / input.finestScale * 2), 1.0, std::array{16.0, 4.0, 2.0}[sides.size() - 1]));
  weights = Vector::Ones(Index(std::pow(4 * pieces, sides.size())));
  isUniform = !data.domain.onSphere;
  basis.setZero();
  for (Index k = 0; k < weights.size(); ++k) {
    Matrix moved = coordinates;
    for (Index d = 0, rest = k; d < sides.size(); ++d, rest /= 4 * pieces) {
      const Index piece = rest / 4 % pieces;
      moved.col(d).array() += sides[d] * ((double(piece) + 0.5 + kOffsets[rest % 4]) / double(pieces) - 0.5);
      weights[k] *= kWeights[rest % 4] / double(pieces);
    }
    nodes.push_back(data.domain.onSphere ? onSphere(moved) : moved);
    basis += weights[k] * data.trend.basisAt(moved, covariates);
  }
}

}  // namespace kriglet
