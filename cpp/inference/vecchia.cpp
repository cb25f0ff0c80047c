#include "inference/vecchia.hpp"

#include <algorithm>

#include "core/progress.hpp"
#include "inference/vecchia_sums.hpp"
#include "linalg/small.hpp"

namespace kriglet {
namespace {

constexpr Index kFewestSharedTerms = 20000, kChunks = 48;

}  // namespace

std::shared_ptr<const NeighborSets> neighborSetsOf(const Problem& problem, int neighbors) {
  const Data& data = *problem.data;
  const int width = int(std::clamp<Index>(data.size() - 1, 1, neighbors));
  Sharing* sharing = problem.sharing;
  if (sharing != nullptr && sharing->sets && sharing->sets->width == width) return sharing->sets;
  requireMemory(double(data.size()) * (4.0 * width + 250), text("Vecchia inference on %d points", int(data.size())),
                "Use fewer points or fewer neighbors.");
  auto sets = std::make_shared<const NeighborSets>(findNeighborSets(problem.comparablePoints(), width));
  if (sharing != nullptr) sharing->sets = sets;
  return sets;
}

VecchiaEvidence::VecchiaEvidence(const Problem& problem, std::shared_ptr<const NeighborSets> sets, Thinning thinning)
    : GaussianEvidence(problem), sets_(std::move(sets)), neighbors_(std::min(thinning.neighbors, sets_->width)) {
  // The early terms tell of long distances and are few, so each doubling of the position gets the same share.
  const Index size = problem.data->size();
  const double doublings = 1 + std::log2(std::max(double(size) / double(thinning.terms), 1.0));
  const double share = size <= thinning.terms ? double(size) : double(thinning.terms) / (1 + doublings);
  // In the order of the rows, successive terms read the same part of memory.
  terms_.resize(size);
  for (Index position = 0; position < size;) {
    const Index stride = std::min(size - position, std::max<Index>(1, Index(double(position) / share)));
    terms_[sets_->order[position + stride / 2]] = {int(position + stride / 2), float(stride)};
    position += stride;
  }
  std::erase_if(terms_, [](const Term& term) { return term.weight == 0; });
}

Matrix VecchiaEvidence::sumChunks(const Kernel& kernel, double noiseVariance, const Matrix& columns,
                                  const Indices& wanted) {
  Sharing* sharing = problem_.sharing;
  if (sharing != nullptr && sharing->next < sharing->passes.size()) return sharing->passes[sharing->next++];
  const Index size = std::ssize(terms_), count = size < kFewestSharedTerms ? 1 : kChunks;
  const bool isShared = sharing != nullptr && count > 1;
  Matrix chunks = Matrix::Zero(VecchiaTotals::sizeFor(columns.cols(), std::ssize(wanted)), count);
  for (Index c = isShared ? sharing->part : 0; c < count; c += isShared ? sharing->parts : 1) {
    VecchiaSums sums(problem_, kernel, noiseVariance, columns, wanted, chunks.col(c).data());
    try {
      for (Index t = size * c / count; t < size * (c + 1) / count; ++t) {
        const auto [position, weight] = terms_[t];
        const int* neighbors = sets_->neighbors.data() + size_t(position) * sets_->width;
        sums.add(sets_->order[position], {neighbors, size_t(std::min(position, neighbors_))}, weight);
      }
    } catch (const Error&) {
      // Every instance must learn of a failure.
      chunks.col(c).setConstant(kNaN);
    }
    if (count > 1) reportProgress("likelihood", double(c + 1) / double(count));
  }
  if (sharing != nullptr) sharing->passes.push_back(chunks), ++sharing->next;
  if (isShared) throw PassPending{};
  return chunks;
}

GaussianEvidence::Terms VecchiaEvidence::termsAt(const Kernel& kernel, double noiseVariance, const Matrix& columns,
                                                 const Indices& wanted) {
  const ModelSpec& spec = problem_.spec;
  const Index count = std::ssize(wanted), trendSize = problem_.data->trend.size();
  const bool withLambda = count > 0 && wanted.back() == spec.lambda;
  const Matrix chunks = sumChunks(kernel, noiseVariance, columns, {wanted.begin(), wanted.end() - withLambda});
  Vector totals = chunks.rowwise().sum();
  const VecchiaTotals sums(totals.data(), columns.cols(), count - withLambda);
  if (std::isnan(sums.jitter)) failToFactor();
  sums.jitter = chunks.row(0).maxCoeff();

  Terms terms;
  terms.gls = Gls(sums.gram, trendSize);
  terms.logDeterminant = sums.logDeterminant;
  terms.jitter = sums.jitter;
  terms.traces = terms.quadratics = Vector::Zero(count);
  terms.information = terms.dataInformation = Matrix::Zero(count, count);
  terms.information.topLeftCorner(count - withLambda, count - withLambda) = sums.information;

  const Vector weights = terms.gls.residualWeights(columns.cols());
  const Matrix& root = terms.gls.root;
  const Index last = columns.cols() - 1;
  for (Index k = 0; k < count - withLambda; ++k) {
    const Matrix half = sums.halfQuadratics.middleCols(k * columns.cols(), columns.cols());
    const Matrix quadratic = half + half.transpose();
    const Vector product = times(quadratic, weights);
    terms.quadratics[k] = weights.dot(product);
    terms.traces[k] = sums.traces[k];
    if (spec.restricted) {
      terms.traces[k] -= crossProduct(root, times(quadratic.block(1, 1, trendSize, trendSize), root)).trace();
    }
    if (!withLambda) continue;
    const Vector shift = times(root, crossProduct(root, sums.gram.block(1, last, trendSize, 1)));
    const double cross = product.segment(1, trendSize).dot(shift) - product[last];
    terms.dataInformation(k, count - 1) = terms.dataInformation(count - 1, k) = cross;
  }
  if (withLambda) {
    const double alongTrend = crossProduct(root, sums.gram.block(1, last, trendSize, 1)).squaredNorm();
    terms.quadratics[count - 1] = -2 * weights.dot(sums.gram.col(last));
    terms.dataInformation(count - 1, count - 1) = 2 * (sums.gram(last, last) - alongTrend);
  }
  return terms;
}

}  // namespace kriglet
