#include "prediction/patches.hpp"

#include <algorithm>

#include "core/progress.hpp"
#include "kernels/family.hpp"
#include "linalg/small.hpp"

namespace kriglet {
namespace {

// For each neighbour that the likelihood uses: the points taken one by one, and the summaries beside them.
constexpr int kNearestPerNeighbor = 4;
constexpr double kSummariesPerNearest = 1.25;

// A box is split until its radius is at most this share of the distance to the last of its nearest points.
constexpr double kBoxShare = 0.8, kGapBoxShare = 0.55;

constexpr int kMostHalvingsPerAxis = 30;
constexpr Index kMostSharedPoints = 3000;

}  // namespace

Matrix metricOf(const KernelSpec& spec, const Vector& values, Index dimensions) {
  Matrix metric = Matrix::Identity(dimensions, dimensions);
  for (const KernelSpec* leaf : spec.leaves()) {
    if (leaf->angle != kAbsent) {
      const double angle = values[leaf->angle] * kRadiansPerDegree, ratio = values[leaf->ratio];
      metric << std::sin(angle), std::cos(angle) / ratio, std::cos(angle), -std::sin(angle) / ratio;
      break;
    }
    if (leaf->lengthScales.size() > 1 && leaf->family->scaling == Family::Scaling::distance) {
      metric.diagonal() = entriesOf(values, leaf->lengthScales).cwiseInverse();
      break;
    }
  }
  return metric;
}

Patches::Patches(const Kernel& kernel, Selection data, Matrix metric, int neighbors)
    : kernel_(kernel),
      data_(std::move(data)),
      metric_(std::move(metric)),
      mapped_(times(data_.points, metric_)),
      clusters_(kernel, data_, mapped_),
      search_(mapped_),
      nearest_(kNearestPerNeighbor * std::max(neighbors, 4)) {
  // The odd margins keep cuts off the rows of gridded data, where rounding would decide a target's side.
  const Vector low = mapped_.colwise().minCoeff(), high = mapped_.colwise().maxCoeff();
  const double side = (high - low).maxCoeff();
  root_ = {((low + high) / 2).array() + 0.0123456 * side, Vector::Constant(low.size(), 2.0345678 * side)};
}

void Patches::forEachPatch(const Points& targets, const Visitor& visit) {
  Indices members = sequence(targets.rows());
  descend(root_, times(targets, metric_), members, visit);
}

void Patches::descend(const Box& box, const Points& mapped, std::span<int> members, const Visitor& visit) {
  if (members.empty()) return;
  Patch patch{box, {}, false};
  search_.find(box.centre.data(), nearest_, kInfinity, patch.nearest);
  const Matrix offsets = rowsOf(mapped_, patch.nearest).rowwise() - box.centre.transpose();
  const Vector distances = offsets.rowwise().norm();
  const double farthest = distances.maxCoeff();
  // In or beside a gap the nearest points lie in a ring, or to one side.
  patch.isInGap = mapped_.cols() <= 3 &&
                  (distances.minCoeff() > 0.4 * farthest || offsets.colwise().mean().norm() > 0.25 * farthest);
  const bool holdsAll = mapped_.rows() <= Index((1 + kSummariesPerNearest) * nearest_);
  const bool isSmall = box.halfSides.norm() <= (patch.isInGap ? kGapBoxShare : kBoxShare) * farthest;
  if (holdsAll || isSmall || box.depth == kMostHalvingsPerAxis * mapped.cols()) {
    std::ranges::sort(patch.nearest);
    return visit(patch, {members.begin(), members.end()});
  }

  const Index axis = box.depth % mapped.cols();
  const auto isBelow = [&](int member) { return mapped(member, axis) < box.centre[axis]; };
  const size_t below = std::partition(members.begin(), members.end(), isBelow) - members.begin();
  Box half{box.centre, box.halfSides, box.depth + 1};
  half.halfSides[axis] /= 2;
  half.centre[axis] = box.centre[axis] - half.halfSides[axis];
  descend(half, mapped, members.first(below), visit);
  half.centre[axis] = box.centre[axis] + half.halfSides[axis];
  descend(half, mapped, members.subspan(below), visit);
}

// In a gap the points that matter lie all around its edge, so there are more summaries.
Conditioner Patches::systemOf(const Patch& patch, const Indices& required) const {
  const Box& box = patch.box;
  const double softening = 0.25 * box.halfSides.norm();
  const auto distanceTo = [&](const double* point) {
    double squares = 0;
    for (Index d = 0; d < box.centre.size(); ++d) {
      squares += square(std::max(std::abs(point[d] - box.centre[d]) - box.halfSides[d], 0.0));
    }
    return std::sqrt(squares) + softening;
  };
  const auto extra = Index(kSummariesPerNearest * nearest_ * (patch.isInGap ? 2.5 : 1));
  const Selection chosen = clusters_.select(required, extra, distanceTo);
  return {kernel_, chosen.points, chosen.noise, chosen.columns};
}

Smoothed Patches::smooth(const Targets& targets, SmoothOptions options) {
  Smoothed result(targets.size(), data_.columns.cols(), options.withVariance);
  Index done = 0, patches = 0;
  forEachPatch(targets.points, [&](const Patch& patch, const Indices& members) {
    if (!lastSystem_ || lastBox_.depth != patch.box.depth || lastBox_.centre != patch.box.centre) {
      lastSystem_.emplace(systemOf(patch, patch.nearest));
      lastBox_ = patch.box;
    }
    result.place(members, lastSystem_->smooth(targets.subset(members), options));
    done += std::ssize(members);
    if (++patches % 64 == 0) reportProgress("predict", double(done) / double(targets.size()));
  });
  return result;
}

// One system serves all the targets. The caller rescales its result to their own variances.
Panels Patches::covariance(const Points& targets) {
  const Points mapped = times(targets, metric_);
  const int each = int(std::clamp<Index>(kMostSharedPoints / std::max<Index>(targets.rows(), 1), 1, nearest_));
  Indices required, found;
  for (Index i = 0; i < mapped.rows(); ++i) {
    search_.find(Vector(mapped.row(i)).data(), each, kInfinity, found);
    required.insert(required.end(), found.begin(), found.end());
  }
  std::ranges::sort(required);
  required.erase(std::unique(required.begin(), required.end()), required.end());

  NeighborSearch amongTargets(mapped);
  const auto distanceTo = [&](const double* point) {
    amongTargets.find(point, 1, kInfinity, found);
    return found.empty() ? 1 : (mapped.row(found[0]).transpose() - Vector::Map(point, mapped.cols())).norm();
  };
  const Selection chosen = clusters_.select(required, std::max<Index>(kMostSharedPoints / 2, 3 * nearest_), distanceTo);
  return Conditioner(kernel_, chosen.points, chosen.noise, chosen.columns).covariance(targets);
}

// A row's entries come from its own patch, in which it is required first.
Precision Patches::precision() {
  Precision all{Vector(mapped_.rows()), Matrix(mapped_.rows(), data_.columns.cols())};
  Index done = 0;
  forEachPatch(data_.points, [&](const Patch& patch, const Indices& members) {
    for (Index first = 0; first < std::ssize(members); first += nearest_) {
      const Index count = std::min<Index>(nearest_, std::ssize(members) - first);
      Indices required(members.begin() + first, members.begin() + first + count);
      for (const int row : patch.nearest) {
        if (std::find(required.begin(), required.begin() + count, row) == required.begin() + count)
          required.push_back(row);
      }
      const Precision part = systemOf(patch, required).precision();
      for (Index i = 0; i < count; ++i) {
        all.diagonal[required[i]] = part.diagonal[i];
        all.solved.row(required[i]) = part.solved.row(i);
      }
    }
    reportProgress("crossValidate", double(done += std::ssize(members)) / double(mapped_.rows()));
  });
  return all;
}

double Patches::bytes() const {
  return clusters_.bytes() + 8.0 * double(4 * mapped_.size() + data_.columns.size()) + 50 * square(double(nearest_));
}

}  // namespace kriglet
