#include "inference/mode.hpp"

#include "linalg/small.hpp"

namespace kriglet {
namespace {

// A search takes about ten. Under a huge variance rounding swamps the steps, and each is halved dozens of times.
constexpr int kMostEvaluations = 400;
constexpr double kModeTolerance = 1e-9;
constexpr double kLeastWeight = 1e-12;

double largestChange(const Vector& from, const Vector& to) {
  return from.size() == 0 ? 0 : (to - from).cwiseAbs().maxCoeff();
}

}  // namespace

ModeFinder::ModeFinder(const Data& data, LatentSystem& system, Working start)
    : working(std::move(start)), data_(data), system_(system) {
  level_ = times(data.basis, working.base).array() + data.offset;
}

void ModeFinder::evaluate(Mode& mode) {
  ++evaluations;
  mode.densities.resize(data_.size());
  const Vector process = mode.latent - times(data_.basis, mode.coefficients);
  mode.objective = -(mode.alpha.dot(process) + working.ridge * mode.coefficients.squaredNorm()) / 2;
  for (Index i = 0; i < data_.size(); ++i) {
    const double f = valueAt(mode.latent, i), y = data_.y[i], size = data_.sizes[i];
    mode.densities[i] =
        variances_.size() > 0 ? likelihood_->averaged(y, size, {f, variances_[i]}) : likelihood_->at(y, size, f);
    mode.objective += mode.densities[i].value;
  }
}

void ModeFinder::refactor(const Mode& mode) {
  for (Index i = 0; i < data_.size(); ++i) working.noise[i] = 1 / std::max(mode.densities[i].weight, kLeastWeight);
  system_.factor(working.noise);
}

// The same point is fixed whatever weights were factored, so an old factor still gives a step towards the mode.
Mode ModeFinder::newtonPoint(const Mode& mode) {
  for (Index i = 0; i < data_.size(); ++i) {
    working.residual[i] = mode.latent[i] + mode.densities[i].score * working.noise[i];
  }
  const Matrix columns = sideBySide(working.residual, data_.basis), solved = system_.solve(columns);
  gls = Gls(crossProduct(columns, solved), data_.trend.size(), working.ridge);
  solvedBasis = solved.rightCols(data_.trend.size());
  Mode next;
  next.coefficients = gls.coefficients;
  next.alpha = times(solved, gls.residualWeights(solved.cols()));
  next.latent = system_.priorTimes(next.alpha) + times(data_.basis, next.coefficients);
  evaluate(next);
  return next;
}

// Halves the step until the objective does not fall.
Mode ModeFinder::backtrack(const Mode& from, Mode to) {
  const double rounding = 1e-10 * (1 + std::abs(from.objective));
  for (int halvings = 0; !(to.objective >= from.objective - rounding); ++halvings) {
    if (halvings == 60) return from;
    to.alpha = (from.alpha + to.alpha) / 2;
    to.coefficients = (from.coefficients + to.coefficients) / 2;
    to.latent = (from.latent + to.latent) / 2;
    evaluate(to);
  }
  return to;
}

Mode ModeFinder::find(const Likelihood& likelihood, const Vector& latent, const Vector& variances) {
  likelihood_ = &likelihood;
  variances_ = variances;
  Mode mode;
  mode.alpha = mode.latent = Vector::Zero(data_.size());
  mode.coefficients = Vector::Zero(data_.trend.size());
  // The start has no α of its own, so the first step is linearised there but judged against the prior mean.
  Mode start = mode;
  start.latent = latent;
  evaluate(mode), evaluate(start);
  refactor(start);
  mode = backtrack(mode, newtonPoint(start));

  bool isFresh = false, wasFresh = false;  // the factor now, and at the last step taken
  double previous = largestChange(latent, mode.latent);
  for (const int last = evaluations + kMostEvaluations; evaluations < last;) {
    Mode next = newtonPoint(mode);
    const double change = largestChange(mode.latent, next.latent);
    const bool isSlow = !(change < 0.4 * previous);
    // Near the mode, one fresh factor's step fails to shrink on another's only because of rounding.
    const bool isRounding = wasFresh && isSlow && change < 1e-5;
    if (isFresh && (change < 10 * kModeTolerance || isRounding)) return converged = true, mode;
    if (isFresh || !isSlow) mode = backtrack(mode, std::move(next)), previous = change, wasFresh = isFresh;
    isFresh = change < kModeTolerance || (isSlow && !isFresh);
    if (isFresh) refactor(mode);
  }
  refactor(mode);
  newtonPoint(mode);
  converged = false;
  return mode;
}

}  // namespace kriglet
