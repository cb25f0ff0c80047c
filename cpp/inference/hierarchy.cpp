#include "inference/hierarchy.hpp"

#include <bit>

#include "core/progress.hpp"
#include "inference/exact.hpp"
#include "kernels/matrices.hpp"
#include "linalg/products.hpp"
#include "linalg/small.hpp"
#include "spatial/bisection.hpp"

namespace kriglet {
namespace {

// Knots may all but coincide. A fixed jitter keeps the evidence smooth in the parameters.
constexpr double kKnotJitter = 1e-8;

// Farthest-point sampling, denser near the cut, where the two halves are most alike.
Indices knotsNear(const Points& points, Index axis, double cut, Index count) {
  const Vector fromCut = (points.col(axis).array() - cut).abs();
  const Vector nearness = (fromCut.array() + 0.05 * fromCut.maxCoeff() + 1e-100).square().inverse();
  Vector squares = Vector::Constant(points.rows(), 1e100);
  Indices knots(count);
  for (int& knot : knots) {
    squares.cwiseProduct(nearness).maxCoeff(&knot);
    Vector toKnot = Vector::Zero(points.rows());
    for (Index d = 0; d < points.cols(); ++d) toKnot.array() += (points.col(d).array() - points(knot, d)).square();
    squares = squares.cwiseMin(toKnot);
  }
  return knots;
}

void addRows(Matrix& target, const Indices& rows, const Matrix& values, double factor = 1) {
  for (Index j = 0; j < values.cols(); ++j) {
    for (Index i = 0; i < values.rows(); ++i) target(rows[i], j) += factor * values(i, j);
  }
}

}  // namespace

Hierarchy::Hierarchy(const Points& points, int neighbors, const Points& comparable)
    : points_(points), knotsPerCut_(padded(neighbors * 4 / 3)) {
  const Index leafSize = 6 * knotsPerCut_;
  const auto count = std::bit_ceil(size_t((points.rows() + leafSize - 1) / leafSize));
  const double perPoint = double(knotsPerCut_) * 1.2 * std::countr_zero(count) + double(points.rows()) / double(count);
  requireMemory(8 * perPoint * double(points.rows()), text("A latent model of %d points", int(points.rows())),
                "Pool nearby rows into counts with their exposure or trials, or use fewer neighbors.");
  cuts_.resize(count), leaves_.resize(count);
  Indices rows = sequence(points.rows());
  split(comparable.size() > 0 ? comparable : points, 1, rows);
}

void Hierarchy::split(const Points& points, Index node, std::span<int> rows) {
  if (isLeaf(node)) return leaves_[node - leaves_.size()].rows.assign(rows.begin(), rows.end());
  const Index axis = bisect(points, rows);
  const size_t half = rows.size() / 2;
  cuts_[node].knots =
      knotsNear(rowsOf(points, {rows.begin(), rows.end()}), axis, points(rows[half], axis), knotsPerCut_);
  for (int& knot : cuts_[node].knots) knot = rows[knot];
  split(points, 2 * node, rows.first(half));
  split(points, 2 * node + 1, rows.subspan(half));
}

// Their places in u, where cut c's knots start at c · knotsPerCut; the root's first.
Indices Hierarchy::knotsAbove(Index node) const {
  if (node == 1) return {};
  Indices places = knotsAbove(node / 2);
  for (Index k = 0; k < knotsPerCut_; ++k) places.push_back(int(node / 2 * knotsPerCut_ + k));
  return places;
}

void Hierarchy::setKernel(const Kernel& kernel) {
  Cholesky path;
  Points knots;
  Panels loadings;
  for (size_t l = 0; l < leaves_.size(); ++l) {
    if (l % 2 == 0) {
      Indices rows = knotsAbove(Index(leaves_.size() + l));
      for (int& row : rows) row = cuts_[row / knotsPerCut_].knots[row % knotsPerCut_];
      knots = rowsOf(points_, rows);
      factorCovariance(path, kernel, knots, Vector::Constant(knots.rows(), 1e-100), kKnotJitter);
    }
    Leaf& leaf = leaves_[l];
    const Points own = rowsOf(points_, leaf.rows);
    fillCross(kernel, own, 0, own.rows(), knots, loadings);
    path.whiten(loadings);
    leaf.loadings = loadings.transposed().transpose();
    leaf.residual.resize(own.rows(), own.rows(), Panels::Shape::lower);
    fillCovariance(kernel, own, {}, leaf.residual);
    addProduct(leaf.residual, -1, loadings, loadings);
    if (l % 32 == 31) reportProgress("likelihood", double(l) / double(leaves_.size()));
  }
}

Vector Hierarchy::priorTimes(const Vector& vector) const {
  Matrix knots = Matrix::Zero(std::ssize(cuts_) * knotsPerCut_, 1), product = Matrix::Zero(vector.size(), 1);
  for (Index node = std::ssize(leaves_); const Leaf& leaf : leaves_) {
    const Vector own = entriesOf(vector, leaf.rows);
    addRows(knots, knotsAbove(node++), crossProduct(leaf.loadings, own));
    addRows(product, leaf.rows, symmetricProduct(leaf.residual, own));
  }
  for (Index node = std::ssize(leaves_); const Leaf& leaf : leaves_) {
    addRows(product, leaf.rows, times(leaf.loadings, rowsOf(knots, knotsAbove(node++))));
  }
  return product;
}

void Hierarchy::factor(const Vector& noise) {
  logDeterminant_ = 0;
  eliminate(1, noise);
}

// Returns what the data below a node adds to the precision of the knots above it.
Panels Hierarchy::eliminate(Index node, const Vector& noise) {
  const Index above = std::ssize(knotsAbove(node));
  Panels precision(above, above, Panels::Shape::lower), rows;
  if (isLeaf(node)) {
    Leaf& leaf = leaves_[node - leaves_.size()];
    leaf.factor.factor(std::ssize(leaf.rows), [&](Panels& lower) {
      lower = leaf.residual;
      for (Index i = 0; i < lower.rows(); ++i) lower(i, i) += noise[leaf.rows[i]];
    });
    logDeterminant_ += leaf.factor.logDeterminant();
    rows.assignTransposed(leaf.loadings);
    leaf.factor.whiten(rows);
    precision.setZero();
    addProduct(precision, 1, rows, rows);
    return precision;
  }

  Panels below = eliminate(2 * node, noise);
  addScaled(below.at(0), 1, eliminate(2 * node + 1, noise).at(0), below.size());
  Matrix columns(above + knotsPerCut_, knotsPerCut_);
  for (Index j = 0; j < columns.cols(); ++j) {
    for (Index i = 0; i < columns.rows(); ++i) columns(i, j) = below.symmetric(i, above + j) + (i == above + j ? 1 : 0);
  }
  Cut& cut = cuts_[node];
  auto root = inverseRoot(columns.bottomRows(knotsPerCut_));
  if (!root) fail(code::kNumericalFailure, "The latent variance is too large beside the data's precision.");
  cut.root = std::move(*root);
  cut.coupling = times(columns.topRows(above), cut.root);
  for (Index k = 0; k < knotsPerCut_; ++k) logDeterminant_ -= 2 * std::log(cut.root(k, k));
  std::copy_n(below.at(0), precision.size(), precision.at(0));
  rows.assignTransposed(cut.coupling.transpose());
  addProduct(precision, -1, rows, rows);
  return precision;
}

// With S = R + noise: C⁻¹z = S⁻¹(z − A û), where û is the knots' posterior mean.
Matrix Hierarchy::solve(const Matrix& columns) const {
  Matrix knots = Matrix::Zero(std::ssize(cuts_) * knotsPerCut_, columns.cols());
  const auto own = [&](Index node) { return knots.middleRows(node * knotsPerCut_, knotsPerCut_); };
  for (Index node = std::ssize(leaves_); const Leaf& leaf : leaves_) {
    addRows(knots, knotsAbove(node++), crossProduct(leaf.loadings, leaf.factor.solve(rowsOf(columns, leaf.rows))));
  }
  for (Index node = std::ssize(cuts_) - 1; node > 0; --node) {
    own(node) = crossProduct(cuts_[node].root, own(node));
    addRows(knots, knotsAbove(node), times(cuts_[node].coupling, own(node)), -1);
  }
  for (Index node = 1; node < std::ssize(cuts_); ++node) {
    own(node) =
        times(cuts_[node].root, own(node) - crossProduct(cuts_[node].coupling, rowsOf(knots, knotsAbove(node))));
  }
  Matrix solved = Matrix::Zero(columns.rows(), columns.cols());
  for (Index node = std::ssize(leaves_); const Leaf& leaf : leaves_) {
    const Matrix rest = rowsOf(columns, leaf.rows) - times(leaf.loadings, rowsOf(knots, knotsAbove(node++)));
    addRows(solved, leaf.rows, leaf.factor.solve(rest));
  }
  return solved;
}

// S⁻¹ less the variance of S⁻¹A u, found by whitening those rows up the leaf's path.
Vector Hierarchy::inverseDiagonal() const {
  Matrix diagonal = Matrix::Zero(points_.rows(), 1);
  for (Index start = std::ssize(leaves_); const Leaf& leaf : leaves_) {
    addRows(diagonal, leaf.rows, leaf.factor.inverseDiagonal());
    Matrix rows = leaf.factor.solve(leaf.loadings);
    for (Index node = start++ / 2; node > 0; node /= 2) {
      const Cut& cut = cuts_[node];
      const Matrix whitened = times(rows.middleCols(cut.coupling.rows(), knotsPerCut_), cut.root);
      addRows(diagonal, leaf.rows, whitened.rowwise().squaredNorm(), -1);
      rows.leftCols(cut.coupling.rows()) -= times(whitened, cut.coupling.transpose());
    }
  }
  return diagonal;
}

}  // namespace kriglet
