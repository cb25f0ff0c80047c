#include "spatial/neighbors_tree.hpp"

#include <algorithm>
#include <numeric>

namespace kriglet {

KdTree::KdTree(const Points& source, int count, int leafSize)
    : nodes(2), points(Points::Zero(count + 1, source.cols())), rows(sequence(count + 1)), boxes_(4 * source.cols()) {
  points.topRows(count) = source.topRows(count);
  if (count > 0) build(0, 0, count, leafSize);
}

// Cuts the node's box in half across its longest side.
void KdTree::build(int index, int begin, int end, int leafSize) {
  const double* longest = nullptr;
  double length = 0, cut = 0;
  for (Index axis = 0; axis < points.cols(); ++axis) {
    const auto coordinates = points.col(axis).segment(begin, end - begin);
    const double low = boxes_[boxOf(index) + 4 * axis] = coordinates.minCoeff();
    const double high = boxes_[boxOf(index) + 4 * axis + 2] = coordinates.maxCoeff();
    if (high - low <= length) continue;
    longest = &points(0, axis);
    length = high - low;
    cut = low / 2 + high / 2;
  }
  if (end - begin <= leafSize) {
    nodes[index] = {begin, end, 0, *std::min_element(&rows[begin], &rows[end])};
    return;
  }

  int middle = begin;
  for (int i = begin; longest != nullptr && i < end; ++i) {
    const bool below = longest[i] < cut;
    // Swapping every point is quicker than a branch that cannot be predicted.
    for (Index axis = 0; axis < points.cols(); ++axis) std::swap(points(i, axis), points(middle, axis));
    std::swap(rows[i], rows[middle]);
    middle += below;
  }
  if (middle == begin || middle == end) middle = std::midpoint(begin, end);  // copies of one site

  const int children = static_cast<int>(nodes.size());
  nodes.resize(children + 2);
  boxes_.resize(boxOf(children + 2));
  build(children, begin, middle, leafSize);
  build(children + 1, middle, end, leafSize);
  nodes[index] = {begin, end, children, std::min(nodes[children].earliest, nodes[children + 1].earliest)};
}

std::span<const NearestPoints::Candidate> NearestPoints::find(const double* target, int count, int rowLimit,
                                                              double limit, double guess) {
  target_ = target;
  rowLimit_ = rowLimit;
  count_ = std::min(count, rowLimit);
  if (count_ <= 0) return {};
  // Gathering a ball and sorting it once is quicker than keeping a heap. A ball that holds too few is tried again.
  for (const double radius : {guess, 2 * guess, limit}) {
    bound_ = {radius < limit ? radius : limit, rowLimit};
    size_ = 0;
    crowd_ = radius < limit ? 3 * count_ : count_;
    visit(tree_.nodes[0]);
    if (size_ >= count_ || !(radius < limit)) break;
  }
  keepNearest();
  return {candidates_.data(), static_cast<size_t>(size_)};
}

void NearestPoints::visit(const KdTree::Node& node) {
  if (node.children != 0) {
    const simd::Lanes gaps = tree_.toChildren(node, target_, target_);
    const KdTree::Node* child = &tree_.nodes[node.children];
    // No point below a child comes before these, which also prunes among the copies of one site.
    const Candidate best[] = {{gaps[0], child[0].earliest}, {gaps[1], child[1].earliest}};
    const int nearer = best[1] < best[0] ? 1 : 0;
    for (const int side : {nearer, 1 - nearer}) {
      if (best[side] < bound_ && best[side].row < rowLimit_) visit(child[side]);
    }
    return;
  }
  const size_t room = size_ + node.end - node.begin + 1;
  if (candidates_.size() < room) candidates_.resize(2 * room);
  Candidate* next = &candidates_[size_];
  const double radius = bound_.squared;
  const int end = node.end, rowLimit = rowLimit_;
  for (int i = node.begin; i < end; i += 2) {
    const simd::Lanes squared = tree_.toPoints(i, target_);
    const int first = tree_.rows[i], second = tree_.rows[i + 1];
    *next = {squared[0], first};
    next += (squared[0] <= radius) & (first < rowLimit);
    *next = {squared[1], second};
    next += (squared[1] <= radius) & (second < rowLimit) & (i + 1 < end);
  }
  size_ = static_cast<int>(next - candidates_.data());
  if (size_ < crowd_) return;
  keepNearest();
  bound_ = candidates_[count_ - 1];
  crowd_ = 2 * count_;
}

// Squared distances are spread evenly in the plane, so a counting sort leaves little for an insertion sort to do.
void NearestPoints::keepNearest() {
  constexpr int kCrowdedBucket = 24;
  const std::span gathered(candidates_.data(), size_);
  size_ = std::min(size_, count_);
  double farthest = 0;
  for (const Candidate& candidate : gathered) farthest = std::max(farthest, candidate.squared);
  const int last = 2 * static_cast<int>(gathered.size());
  const double scale = last / farthest;
  if (!(scale > 0 && scale < kInfinity)) return std::sort(gathered.begin(), gathered.end());

  const auto bucketOf = [&](const Candidate& candidate) { return static_cast<int>(candidate.squared * scale); };
  buckets_.assign(last + 1, 0);
  int fullest = 0;
  for (const Candidate& candidate : gathered) fullest = std::max(fullest, ++buckets_[bucketOf(candidate)]);
  if (fullest > kCrowdedBucket) return std::sort(gathered.begin(), gathered.end());

  std::exclusive_scan(buckets_.begin(), buckets_.end(), buckets_.begin(), 0);
  sorted_.resize(candidates_.size());
  for (const Candidate& candidate : gathered) sorted_[buckets_[bucketOf(candidate)]++] = candidate;
  for (size_t i = 0; i < gathered.size(); ++i) {
    size_t place = i;
    for (; place > 0 && sorted_[i] < gathered[place - 1]; --place) gathered[place] = gathered[place - 1];
    gathered[place] = sorted_[i];
  }
}

}  // namespace kriglet
