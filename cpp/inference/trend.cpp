#include "inference/trend.hpp"

#include "core/error.hpp"
#include "linalg/small.hpp"

namespace kriglet {
namespace {

// Longitude must jump somewhere. Data that leaves no wide gap for that gets two terms that go round instead.
bool circlesTheGlobe(const std::optional<Arc>& arc) { return arc && arc->width > 300; }

std::string axisName(Index axis, Index axes, const std::optional<Arc>& arc) {
  if (circlesTheGlobe(arc)) return std::array{"cos(lon)cos(lat)", "sin(lon)cos(lat)", "lat"}[axis];
  if (arc) return std::array{"lon", "lat"}[axis];
  return axes <= 3 ? std::array{"x", "y", "z"}[axis] : text("x%d", int(axis + 1));
}

}  // namespace

Trend::Trend(const TrendOptions& options, const Matrix& coordinates, const Matrix& covariates)
    : degree_(options.degree) {
  if (options.lonLat && degree_ > 0) arc_ = enclosingArc(coordinates.col(0));
  const Matrix variables = variablesAt(coordinates, covariates);
  listTerms(variables.cols() - 1 - covariates.cols(), options.covariateNames);
  if (size() > variables.rows()) {
    fail(code::kInsufficientData,
         "The mean has %d unknown coefficients, and there are only %d complete rows. Use a simpler mean or more data.",
         int(size()), int(variables.rows()));
  }
  requireMemory(40.0 * double(variables.rows()) * double(size()), text("A mean of %d terms", int(size())),
                "Use fewer covariates or factor levels.");
  centres_ = Vector::Zero(variables.cols());
  for (Index v = 1; v < variables.cols() && degree_ >= 0; ++v) centres_[v] = variables.col(v).mean();
  orthonormalise(centredTerms(variables));
  toCallerUnits_ = times(expansion(), toBasis_);
}

// 1, the axes, and the covariates.
Matrix Trend::variablesAt(const Matrix& coordinates, const Matrix& covariates) const {
  const Index axes = degree_ <= 0 ? 0 : circlesTheGlobe(arc_) ? 3 : coordinates.cols();
  Matrix variables(coordinates.rows(), 1 + axes + covariates.cols());
  variables.col(0).setOnes();
  if (covariates.cols() > 0) variables.rightCols(covariates.cols()) = covariates;
  if (circlesTheGlobe(arc_)) {
    variables.middleCols(1, 2) = onSphere(coordinates).leftCols(2) / kEarthRadius;
    variables.col(3) = coordinates.col(1);
    return variables;
  }
  variables.middleCols(1, axes) = coordinates.leftCols(axes);
  for (Index i = 0; i < variables.rows() && arc_; ++i) {
    variables(i, 1) -= 360 * std::round((variables(i, 1) - arc_->middle) / 360);
  }
  return variables;
}

void Trend::listTerms(Index axes, const std::vector<std::string>& covariateNames) {
  const auto add = [&](Index first, Index second, const std::string& name) {
    terms_.push_back({first, second});
    names_.push_back(name);
  };
  if (degree_ >= 0) add(0, 0, "intercept");
  for (Index a = 0; a < axes; ++a) add(0, 1 + a, axisName(a, axes, arc_));
  for (Index a = 0; a < axes && degree_ == 2; ++a) {
    for (Index b = a; b < axes; ++b) {
      add(1 + a, 1 + b, axisName(a, axes, arc_) + (a == b ? "²" : "·" + axisName(b, axes, arc_)));
    }
  }
  for (Index c = 0; c < std::ssize(covariateNames); ++c) add(0, 1 + axes + c, covariateNames[c]);
}

Matrix Trend::centredTerms(Matrix variables) const {
  for (Index v = 1; v < variables.cols(); ++v) variables.col(v).array() -= centres_[v];
  Matrix columns(variables.rows(), size());
  for (Index t = 0; t < size(); ++t) {
    columns.col(t) = variables.col(terms_[t].first).cwiseProduct(variables.col(terms_[t].second));
  }
  return columns;
}

// Column t writes the centred term t in the caller's: (a − ā)(b − b̄) = ab − ā b − b̄ a + ā b̄.
Matrix Trend::expansion() const {
  Matrix expanded = Matrix::Identity(size(), size());
  for (Index t = 1; t < size() && degree_ >= 0; ++t) {
    const auto [a, b] = terms_[t];
    expanded(0, t) = a == 0 ? -centres_[b] : centres_[a] * centres_[b];
    if (a > 0) expanded(b, t) -= centres_[a], expanded(a, t) -= centres_[b];
  }
  return expanded;
}

// Gram–Schmidt, twice over for accuracy.
void Trend::orthonormalise(Matrix columns) {
  const auto rows = double(columns.rows());
  toBasis_ = Matrix::Identity(size(), size());
  for (Index t = 0; t < size(); ++t) {
    const double before = std::sqrt(columns.col(t).squaredNorm() / rows);
    for (Index pass = 0; pass < 2 * t; ++pass) {
      const double share = columns.col(pass % t).dot(columns.col(t)) / rows;
      columns.col(t) -= share * columns.col(pass % t);
      toBasis_.col(t) -= share * toBasis_.col(pass % t);
    }
    const double after = std::sqrt(columns.col(t).squaredNorm() / rows);
    const double rounding = terms_[t].first == 0 ? 1e-13 * std::abs(centres_[terms_[t].second]) : 0;
    if (!(after > 1e-8 * before + rounding)) {
      fail(code::kInsufficientData,
           "The coefficient of '%s' cannot be estimated: over these rows that term is constant, or a combination of "
           "the terms before it (as when the points lie on a line). Use a simpler mean, or drop that covariate.",
           names_[t].c_str());
    }
    columns.col(t) /= after;
    toBasis_.col(t) /= after;
  }
}

Matrix Trend::basisAt(const Matrix& coordinates, const Matrix& covariates) const {
  Matrix basis = centredTerms(variablesAt(coordinates, covariates));
  for (Index t = size() - 1; t >= 0; --t) {
    basis.col(t) *= toBasis_(t, t);
    for (Index earlier = 0; earlier < t; ++earlier) basis.col(t) += toBasis_(earlier, t) * basis.col(earlier);
  }
  return basis;
}

}  // namespace kriglet
