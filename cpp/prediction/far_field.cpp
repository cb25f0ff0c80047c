#include "prediction/far_field.hpp"

#include <algorithm>

#include "core/progress.hpp"
#include "kernels/matrices.hpp"
#include "linalg/chebyshev.hpp"
#include "linalg/products.hpp"
#include "linalg/resample.hpp"

namespace kriglet {
namespace {

constexpr Index kNodesPerSide = 12;
constexpr Index kLargestSide = 128;  // a band of rows that starts at a multiple of this gives the whole grid's numbers
constexpr Index kSmallestSide = 16;
constexpr double kFarFieldTolerance = 2e-8;

}  // namespace

bool FarField::suits(const Conditioner& system, const Targets& targets, bool withVariance) {
  const Raster* raster = targets.raster;
  if (raster == nullptr || !targets.nodes.empty() || !system.kernel.isSmoothOn(1e-50, 0)) return false;
  const auto points = double(system.points.rows()), width = double(raster->x.size());
  const bool isLarge =
      std::min(width, raster->wholeCells / width) >= kSmallestSide && raster->wholeCells >= 4096 && points >= 16;
  return isLarge && (!withVariance || (raster->wholeCells >= 4 * points && points <= 5000));
}

FarField::FarField(const Conditioner& system, const Panels* inverse, const Targets& targets, bool onSphere)
    : system_(system),
      inverse_(inverse),
      targets_(targets),
      raster_(*targets.raster),
      onSphere_(onSphere),
      fixedColumns_(system.solved.rows() + (inverse != nullptr ? 1 : 0)),
      result_(targets.size(), system.solved.rows(), inverse != nullptr) {}

Smoothed FarField::smooth(SmoothOptions options) {
  const Field root{{}, sequence(system_.points.rows()), {}};
  const Index width = raster_.x.size(), height = raster_.y.size();
  const Index across = (width + kLargestSide - 1) / kLargestSide;
  for (Index row = 0; row < height; row += kLargestSide) {
    for (Index tile = 0; tile < across; ++tile) {
      const Index first = width * tile / across, end = width * (tile + 1) / across;
      const Cells cells{{first, end - first}, {row, std::min(kLargestSide, height - row)}};
      const Indices rows = targetsIn(cells);
      if (rows.empty()) continue;
      descend(root, cells);
      if (!isAccurate(rows, options)) result_.place(rows, system_.smooth(targets_.subset(rows), options));
      reportProgress("predict", double(row * width + end * cells.rows.count) / double(width * height));
    }
  }
  return std::move(result_);
}

Indices FarField::targetsIn(Cells cells) const {
  Indices rows;
  for (Index row = cells.rows.first; row < cells.rows.first + cells.rows.count; ++row) {
    const auto first = targets_.placeOf.begin() + row * raster_.x.size() + cells.columns.first;
    std::copy_if(first, first + cells.columns.count, std::back_inserter(rows), [](int place) { return place >= 0; });
  }
  return rows;
}

// C⁻¹ magnifies the error of interpolation, so this fails for smooth kernels with little noise.
bool FarField::isAccurate(const Indices& rows, SmoothOptions options) const {
  Indices sample(32);
  for (size_t k = 0; k < sample.size(); ++k) sample[k] = rows[(rows.size() - 1) * k / (sample.size() - 1)];
  const Sites sites = targets_.subset(sample);
  const Smoothed direct = system_.smooth(sites, options);
  const Matrix errors = rowsOf(result_.values, sample) - direct.values;
  const Vector prior = sites.priorVariances(system_.kernel);
  for (Index j = 0; j < errors.cols(); ++j) {
    if (!(errors.col(j).cwiseAbs().maxCoeff() <= kFarFieldTolerance * system_.spreads[j])) return false;
  }
  if (inverse_ == nullptr) return true;
  const Vector error = (entriesOf(result_.explained, sample) - direct.explained).cwiseAbs();
  return (error.array() <=
          (kFarFieldTolerance * prior.array()).min(1e-5 * (prior - direct.explained).array() + 1e-10 * prior.array()))
      .all();
}

Points FarField::place(const Raster& nodes) const {
  return onSphere_ ? onSphere(nodes.coordinates()) : nodes.coordinates();
}

Raster FarField::nodesOver(Cells cells, Index count) const {
  const auto along = [&](const Vector& axis, Range range, double spacing) {
    // A single row or column still needs distinct nodes.
    return chebyshevNodes(count, axis[range.first] - spacing / 4, axis[range.first + range.count - 1] + spacing / 4);
  };
  Raster nodes;
  nodes.x = along(raster_.x, cells.columns, raster_.x[1] - raster_.x[0]);
  nodes.y = along(raster_.y, cells.rows, -raster_.rowSpacing);
  return nodes;
}

void FarField::descend(const Field& parent, Cells cells) {
  // Three nodes a side give the centre, and points at 0.866 of the way to the corners.
  const Points outline = place(nodesOver(cells, 3));
  const auto reach = [&](Index node) { return (outline.row(node) - outline.row(4)).norm() / 0.866; };
  const double radius = std::max({reach(0), reach(2), reach(6), reach(8)});
  const double wide = cells.columns.count > kSmallestSide ? reach(3) : 0;
  const double tall = cells.rows.count > kSmallestSide ? reach(1) : 0;

  // Positions in the parent's list, the near ones first.
  Indices order = sequence(std::ssize(parent.near));
  const auto isNear = [&](int position) {
    return !system_.kernel.isSmoothOn((system_.points.row(parent.near[position]) - outline.row(4)).norm(), radius);
  };
  const Index nearCount = wide + tall > 0 ? std::partition(order.begin(), order.end(), isNear) - order.begin() : 0;
  if (nearCount == 0) {
    Raster own;
    own.x = Vector::Constant(padded(cells.columns.count), raster_.x[cells.columns.first]);
    own.x.head(cells.columns.count) = raster_.x.segment(cells.columns.first, cells.columns.count);
    own.y = raster_.y.segment(cells.rows.first, cells.rows.count);
    if (wide + tall == 0 || parent.near.empty()) return write(inherit(parent, own, order, 0), cells);
  }

  const Field field = inherit(parent, nodesOver(cells, kNodesPerSide), order, nearCount);
  const auto halves = [](Range range, bool isSplit) {
    const Index half = padded(range.count / 2);
    return isSplit ? std::vector<Range>{{range.first, half}, {range.first + half, range.count - half}}
                   : std::vector{range};
  };
  for (const Range rows : halves(cells.rows, tall > 0.7 * wide)) {
    for (const Range columns : halves(cells.columns, wide > 0.7 * tall)) {
      if (raster_.mask.empty() || !targetsIn({columns, rows}).empty()) descend(field, {columns, rows});
    }
  }
}

FarField::Field FarField::inherit(const Field& parent, Raster nodes, const Indices& order, Index nearCount) const {
  Field field{std::move(nodes), {}, {}};
  Indices columns = sequence(fixedColumns_), far;
  for (Index k = 0; k < std::ssize(order); ++k) {
    (k < nearCount ? field.near : far).push_back(parent.near[order[k]]);
    if (inverse_ != nullptr) columns.push_back(int(fixedColumns_) + order[k]);
  }
  field.functions.resize(field.nodes.x.size() * field.nodes.y.size(), std::ssize(columns));
  field.functions.setZero();
  if (parent.nodes.x.size() > 0) {
    resample(parent.functions, columns, interpolationWeights(parent.nodes.x, field.nodes.x),
             interpolationWeights(parent.nodes.y, field.nodes.y), field.functions);
  }
  if (!far.empty()) absorb(field, far);
  return field;
}

// For the new far points G: (k_F + k_G)ᵀC⁻¹(k_F + k_G) grows by 2 k_Gᵀ(C⁻¹k_F + ½ C⁻¹k_G).
void FarField::absorb(Field& field, const Indices& far) const {
  const Index count = std::ssize(far), values = system_.solved.rows(),
              firstFar = fixedColumns_ + std::ssize(field.near);
  Panels cross, weights(field.functions.columns(), count);
  fillCross(system_.kernel, place(field.nodes), 0, field.functions.rows(), rowsOf(system_.points, far), cross);
  weights.setZero();
  for (Index g = 0; g < count; ++g) {
    for (Index c = 0; c < values; ++c) weights(c, g) = system_.solved(c, far[g]);
    if (inverse_ == nullptr) continue;
    for (Index i = fixedColumns_; i < firstFar; ++i)
      weights(i, g) = inverse_->symmetric(field.near[i - fixedColumns_], far[g]);
    for (Index i = 0; i < count; ++i) weights(firstFar + i, g) = inverse_->symmetric(far[i], far[g]) / 2;
  }
  addProduct(field.functions, 1, cross, weights);
  for (Index p = 0; p < cross.panels() && inverse_ != nullptr; ++p) {
    addRowDots(field.functions.at(p, values), 2, cross.at(p), field.functions.at(p, firstFar), count);
  }
}

void FarField::write(const Field& field, Cells cells) {
  for (Index row = 0; row < cells.rows.count; ++row) {
    const int* places = &targets_.placeOf[(cells.rows.first + row) * raster_.x.size() + cells.columns.first];
    for (Index column = 0; column < cells.columns.count; ++column) {
      if (places[column] < 0) continue;
      const Index node = row * field.nodes.x.size() + column;
      const double* functions = field.functions.at(node / 4) + node % 4;
      for (Index c = 0; c < result_.values.cols(); ++c) result_.values(places[column], c) = functions[4 * c];
      if (inverse_ != nullptr) result_.explained[places[column]] = functions[4 * result_.values.cols()];
    }
  }
}

}  // namespace kriglet
