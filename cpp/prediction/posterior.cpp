#include "prediction/posterior.hpp"

#include "linalg/products.hpp"
#include "linalg/small.hpp"
#include "prediction/far_field.hpp"
#include "prediction/patches.hpp"

namespace kriglet {
namespace {

class ExactSmoother final : public Smoother {
 public:
  ExactSmoother(Conditioner system, bool onSphere) : system_(std::move(system)), onSphere_(onSphere) {}

  Smoothed smooth(const Targets& targets, SmoothOptions options) override {
    if (!FarField::suits(system_, targets, options.withVariance)) return system_.smooth(targets, options);
    if (options.withVariance && inverse_.rows() == 0) inverse_ = system_.factor->inverse();
    return FarField(system_, options.withVariance ? &inverse_ : nullptr, targets, onSphere_).smooth(options);
  }

  Panels covariance(const Points& targets) override { return system_.covariance(targets); }
  Precision precision() override { return system_.precision(); }
  [[nodiscard]] double bytes() const override { return 8.0 * double(inverse_.size() + 2 * system_.solved.size()); }

 private:
  Conditioner system_;
  Panels inverse_;
  bool onSphere_;
};

}  // namespace

double checkedVariance(double variance, double prior, double tolerance) {
  if (variance > 1e-14 * prior) return variance;
  if (variance >= -(tolerance + 1e-14) * prior) return 0;
  fail(code::kNumericalFailure,
       "A variance came out as %g beside a prior variance of %g, which is beyond varianceTolerance. The covariance is "
       "ill-conditioned: add some noise.",
       variance, prior);
}

Posterior::Posterior(Problem given, Vector at, std::optional<Solution> solution)
    : problem(std::move(given)),
      values(std::move(at)),
      kernel(problem.kernelAt(values)),
      solution_(std::move(solution)) {}

const Solution& Posterior::solution() {
  if (!solution_) solution_ = makeEvidence(problem)->solve(values);
  return *solution_;
}

const Working& Posterior::working() {
  if (solution_ || !problem.spec.isGaussian()) return solution().working;
  if (!working_) working_ = problem.workingAt(values);
  return *working_;
}

Matrix Posterior::columns() {
  const Matrix& basis = problem.data->basis;
  return sideBySide(solution().working.residual - times(basis, solution().gls.coefficients), basis);
}

std::unique_ptr<Smoother> Posterior::smootherOf(const Matrix& columns) {
  const Data& data = *problem.data;
  if (const auto& factor = solution().factor) {
    return std::make_unique<ExactSmoother>(Conditioner(*kernel, data.points, factor, columns), data.domain.onSphere);
  }
  return std::make_unique<Patches>(*kernel, Selection{data.points, solution().working.noise, columns},
                                   metricOf(problem.spec.kernel, values, data.domain.dimensions),
                                   problem.spec.neighbors);
}

Smoother& Posterior::smoother() {
  if (!smoother_) smoother_ = smootherOf(columns());
  return *smoother_;
}

Matrix Posterior::trendErrors(const Targets& targets, const Smoothed& smoothed) {
  return times(targets.basis - smoothed.values.rightCols(targets.basis.cols()), solution().gls.root);
}

Latent Posterior::latentAt(const Targets& targets, const LatentOptions& options) {
  return latentFrom(targets, smoother().smooth(targets, options), options);
}

Latent Posterior::latentFrom(const Targets& targets, const Smoothed& smoothed, const LatentOptions& options) {
  Latent latent;
  latent.mean = times(targets.basis, solution().working.base + solution().gls.coefficients);
  latent.mean.array() += smoothed.values.col(0).array() + problem.data->offset;
  if (!options.withVariance) return latent;
  const Vector prior = targets.priorVariances(*kernel);
  latent.variance = prior - smoothed.explained + trendErrors(targets, smoothed).rowwise().squaredNorm();
  for (Index i = 0; i < prior.size(); ++i) {
    latent.variance[i] = checkedVariance(latent.variance[i], prior[i], options.varianceTolerance);
  }
  return latent;
}

void Posterior::requireCovariance(double targets) const {
  const double points = problem.spec.inference == Inference::exact ? double(problem.data->size()) : 5000;
  requireMemory(20 * square(targets) + 8 * targets * points, text("The covariance of %.0f targets", targets),
                "Use fewer targets, or simulate for joint draws.");
}

Panels Posterior::covarianceAt(const Targets& targets, const LatentOptions& options) {
  const Smoothed smoothed = smoother().smooth(targets, options);
  Panels lower = smoother().covariance(targets.points), errors;
  errors.assignTransposed(trendErrors(targets, smoothed).transpose());
  addProduct(lower, 1, errors, errors);

  // Scaled to the variances, from which it differs by rounding, or for large data by the choice of points.
  const Vector variances = latentFrom(targets, smoothed, options).variance;
  Vector scales(targets.size());
  for (Index i = 0; i < targets.size(); ++i) {
    const double own = lower(i, i);
    scales[i] = own > variances[i] / 100 && own > 0 ? std::sqrt(variances[i] / own) : 0;
    for (Index j = 0; j < i; ++j) lower(i, j) *= scales[i] * scales[j];
    lower(i, i) = variances[i];
  }
  return lower;
}

double Posterior::bytes() const {
  const double factor = solution_ && solution_->factor ? 8.0 * double(solution_->factor->lower().size()) : 0;
  return factor + 32.0 * double(problem.data->size()) + (smoother_ ? smoother_->bytes() : 0);
}

}  // namespace kriglet
