#include "prediction/clusters.hpp"

#include <algorithm>
#include <bit>
#include <queue>

#include "kernels/matrices.hpp"
#include "spatial/bisection.hpp"

namespace kriglet {
namespace {

// A node of at most this many opens straight into its members.
constexpr int kSmallestCluster = 4;

// A mean is compared with the function at this many of its members, to learn how well its centre stands for them.
constexpr Index kProbes = 8;

}  // namespace

Clusters::Clusters(const Kernel& kernel, const Selection& data, const Points& mapped)
    : kernel_(kernel), data_(data), mapped_(mapped), order_(sequence(mapped.rows())), positions_(mapped.rows()) {
  const auto nodes = Index(2 * std::bit_ceil(size_t(mapped.rows() + kSmallestCluster - 1) / kSmallestCluster));
  centres_.resize(mapped.cols(), nodes), radii_.resize(nodes);
  summaries_ = {Points(nodes, mapped.cols()), Vector(nodes), Matrix(nodes, data.columns.cols())};
  build({1, 0, int(mapped.rows())});
  for (int position = 0; position < mapped.rows(); ++position) positions_[order_[position]] = position;
}

std::array<Clusters::Node, 2> Clusters::halves(Node node) {
  const int middle = node.begin + (node.end - node.begin) / 2;
  return {Node{2 * node.number, node.begin, middle}, Node{2 * node.number + 1, middle, node.end}};
}

void Clusters::build(Node node) {
  if (node.end - node.begin > kSmallestCluster) {
    bisect(mapped_, std::span(order_).subspan(node.begin, node.end - node.begin));
    for (const Node half : halves(node)) build(half);
  }
  summarise(node);
}

void Clusters::summarise(Node node) {
  const Indices rows(order_.begin() + node.begin, order_.begin() + node.end);
  const Vector noise = entriesOf(data_.noise, rows);
  Vector weights = (noise.array() + 1e-100).inverse();
  weights /= weights.sum();
  const auto meanOf = [&](const Matrix& values, Index j) {
    // About the first member, so that equal values have exactly that mean.
    double sum = 0;
    for (Index i = 0; i < weights.size(); ++i) sum += weights[i] * (values(rows[i], j) - values(rows[0], j));
    return values(rows[0], j) + sum;
  };
  Vector squares = Vector::Zero(weights.size());
  for (Index d = 0; d < mapped_.cols(); ++d) {
    const double centre = centres_(d, node.number) = meanOf(mapped_, d);
    for (Index i = 0; i < weights.size(); ++i) squares[i] += square(mapped_(rows[i], d) - centre);
    summaries_.points(node.number, d) = meanOf(data_.points, d);
  }
  Index central = 0;
  squares.minCoeff(&central);
  radii_[node.number] = std::sqrt(squares.maxCoeff());

  // The variance of (the mean of f over the probes) − f(centre).
  const Index count = std::min(kProbes, weights.size());
  Points probes(count + 1, mapped_.cols());
  for (Index k = 0; k < count; ++k) probes.row(k) = data_.points.row(rows[(2 * k + 1) * weights.size() / (2 * count)]);
  probes.row(count) = summaries_.points.row(node.number);
  Panels covariance(count + 1, count + 1, Panels::Shape::lower);
  fillCovariance(kernel_, probes, {}, covariance);
  double discrepancy = covariance(count, count);
  for (Index k = 0; k < count; ++k) {
    discrepancy -= 2 * covariance(count, k) / double(count);
    for (Index l = 0; l < count; ++l) discrepancy += covariance.symmetric(k, l) / square(double(count));
  }

  const double meanNoise = weights.cwiseAbs2().dot(noise) + std::max(discrepancy, 0.0);
  if (meanNoise <= noise[central]) {
    summaries_.noise[node.number] = meanNoise;
    for (Index c = 0; c < data_.columns.cols(); ++c) summaries_.columns(node.number, c) = meanOf(data_.columns, c);
  } else {
    summaries_.points.row(node.number) = data_.points.row(rows[central]);
    summaries_.noise[node.number] = noise[central];
    summaries_.columns.row(node.number) = data_.columns.row(rows[central]);
  }
}

Selection Clusters::select(const Indices& required, Index extra,
                           const std::function<double(const double*)>& distanceTo) const {
  Indices taken = required;
  for (int& row : taken) row = positions_[row];
  std::ranges::sort(taken);
  const auto holdsRequired = [&](Node node) {
    const auto next = std::ranges::lower_bound(taken, node.begin);
    return next != taken.end() && *next < node.end;
  };

  struct Candidate {
    double urgency, distance;
    Node node;
    bool operator<(const Candidate& other) const { return urgency < other.urgency; }
  };
  std::vector<Candidate> heap;
  Vector point(mapped_.cols());
  const auto add = [&](Node node) {
    const bool isSingle = node.number == 0, mustOpen = holdsRequired(node);
    if (isSingle && mustOpen) return;
    if (isSingle) point = mapped_.row(order_[node.begin]);
    const double distance = distanceTo(isSingle ? point.data() : &centres_.coeffRef(0, node.number));
    // Opening by angle alone would spend as much on each doubling of distance. Nearer ones deserve more.
    const double urgency = mustOpen   ? kInfinity
                           : isSingle ? 0
                                      : radii_[node.number] / (distance * std::sqrt(distance) + 1e-150);
    heap.push_back({urgency, distance, node});
    std::push_heap(heap.begin(), heap.end());
  };
  add({1, 0, int(order_.size())});
  while (!heap.empty() && heap[0].urgency > 0 && (heap[0].urgency == kInfinity || std::ssize(heap) < extra)) {
    const Node node = heap[0].node;
    std::pop_heap(heap.begin(), heap.end());
    heap.pop_back();
    if (node.end - node.begin > kSmallestCluster) {
      for (const Node half : halves(node)) add(half);
    } else {
      for (int position = node.begin; position < node.end; ++position) add({0, position, position + 1});
    }
  }
  // In many dimensions the required rows leave more fragments than there is room for.
  if (std::ssize(heap) > extra + kSmallestCluster) {
    Vector distances(std::ssize(heap));
    std::ranges::transform(heap, distances.begin(), &Candidate::distance);
    const double limit = distances[ascending(distances)[extra]];
    std::erase_if(heap, [&](const Candidate& candidate) { return candidate.distance >= limit; });
  }

  const Index count = std::ssize(required) + std::ssize(heap);
  Selection chosen{Points(count, mapped_.cols()), Vector(count), Matrix(count, data_.columns.cols())};
  Index next = 0;
  const auto append = [&](const Selection& from, Index row) {
    chosen.points.row(next) = from.points.row(row);
    chosen.columns.row(next) = from.columns.row(row);
    chosen.noise[next++] = from.noise[row];
  };
  for (const int row : required) append(data_, row);
  for (const auto& [urgency, distance, node] : heap) {
    node.number == 0 ? append(data_, order_[node.begin]) : append(summaries_, node.number);
  }
  return chosen;
}

double Clusters::bytes() const {
  return 8.0 * double(2 * centres_.size() + 2 * radii_.size() + summaries_.columns.size() + mapped_.rows());
}

}  // namespace kriglet
