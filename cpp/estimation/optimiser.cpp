#include "estimation/optimiser.hpp"

#include <algorithm>

#include "linalg/small.hpp"

namespace kriglet {
namespace {

constexpr int kMostEvaluations = 200;
constexpr int kMostFlatSteps = 6;

// The quadratic model gᵀd − ½ dᵀHd.
struct Quadratic {
  Vector gradient;
  Matrix curvature;

  [[nodiscard]] double gain(const Vector& step) const { return step.dot(gradient - times(curvature, step) / 2); }

  // The Newton step of the coordinates that are not held, damped as little as makes H positive definite.
  [[nodiscard]] Vector newtonStep(const Vector& from, const Indices& moving) const {
    const Matrix block = rowsOf(rowsOf(curvature, moving).transpose(), moving);
    const Vector slope = entriesOf(gradient - times(curvature, from), moving);
    for (int power = -10; power < 20; ++power) {
      Matrix damped = block;
      damped.diagonal().array() += std::pow(10, power) * (block.diagonal().array().abs() + 1e-20);
      if (const auto root = inverseRoot(damped)) return times(*root, crossProduct(*root, slope));
    }
    return Vector::Zero(slope.size());
  }

  // The maximum within a box about 0, by the active-set method.
  [[nodiscard]] Vector best(const Vector& low, const Vector& high) const {
    Vector step = Vector::Zero(gradient.size());
    Indices moving = sequence(step.size());
    for (Index round = 0; round < 4 * step.size(); ++round) {
      const Vector direction = newtonStep(step, moving);
      double length = 1;
      int blocked = -1;
      for (int k = 0; k < std::ssize(moving); ++k) {
        const double room = (direction[k] > 0 ? high : low)[moving[k]] - step[moving[k]];
        if (std::abs(room) < length * std::abs(direction[k])) length = room / direction[k], blocked = k;
      }
      for (int k = 0; k < std::ssize(moving); ++k) step[moving[k]] += length * direction[k];
      if (blocked >= 0) {
        step[moving[blocked]] = (direction[blocked] > 0 ? high : low)[moving[blocked]];
        moving.erase(moving.begin() + blocked);
        continue;
      }
      const Vector slope = gradient - times(curvature, step);
      const size_t before = moving.size();
      for (int k = 0; k < step.size() && moving.size() == before; ++k) {
        const bool pullsIn = slope[k] > 0 ? step[k] < high[k] : step[k] > low[k];
        if (pullsIn && std::ranges::count(moving, k) == 0) moving.push_back(k);
      }
      if (moving.size() == before) break;
    }
    return step;
  }
};

class Climb {
 public:
  Climb(Objective& objective, const Space& space)
      : objective_(objective), space_(space), size_(std::ssize(space.free)) {}

  Optimum from(const Vector& start, const OptimiserOptions& options) {
    result_.trace = {evaluate(start)};
    for (int flatSteps = 0; here().objective > -kInfinity && result_.evaluations < kMostEvaluations;) {
      const Quadratic model = modelHere();
      Vector step = model.best(limits(-1), limits(1));
      const double gain = model.gain(step);
      // On a plateau a step gains little and yet leads somewhere: to a bound, or off the plateau.
      if (gain < options.tolerance && (!isHeldBack(model, step) || ++flatSteps > kMostFlatSteps)) {
        if (isStuck(model)) break;
        return step.size() > 0 && step.cwiseAbs().maxCoeff() < 0.1 ? finish(moved(step), gain, true)
                                                                   : finish(here().values, 0, true);
      }
      const auto isAhead = [&](const Optimum& known) {
        return space_.distance(moved(step), known.values) < 0.35 && here().objective + gain / 2 < known.objective;
      };
      if (std::ranges::any_of(options.known, isAhead)) break;
      // If no step along an ascent helps, rounding hides what is left.
      if (!advance(model, step)) return finish(here().values, 0, gain < 0.05 && !isStuck(model));
    }
    return finish(here().values, 0, false);
  }

 private:
  [[nodiscard]] const Evaluation& here() const { return result_.trace.back(); }
  [[nodiscard]] const Parameter& parameter(Index k) const { return space_.spec.parameters[space_.free[k]]; }
  [[nodiscard]] double value(Index k) const { return here().values[space_.free[k]]; }
  [[nodiscard]] bool isVanishing(Index k) const { return parameter(k).scale == Parameter::Scale::vanishing; }

  Evaluation evaluate(const Vector& values) {
    ++result_.evaluations;
    return attempt(objective_, space_, values, true);
  }

  Optimum finish(Vector values, double gain, bool converged) {
    result_.values = std::move(values);
    result_.objective = here().objective + gain;
    result_.converged = converged;
    return std::move(result_);
  }

  [[nodiscard]] Vector moved(const Vector& step) const {
    Vector values = here().values;
    for (Index k = 0; k < size_; ++k) values[space_.free[k]] = parameter(k).moved(value(k), step[k]);
    return space_.clamped(values);
  }

  [[nodiscard]] double trustedStep(Index k, int side) const {
    if (!isVanishing(k)) return side * radius_ * (parameter(k).scale == Parameter::Scale::log ? 1 : 0.35);
    return side < 0 ? std::expm1(-2 * radius_)
                    : std::expm1(radius_) + radius_ * 0.1 * space_.typical[space_.free[k]] / value(k);
  }

  [[nodiscard]] Vector limits(int side) const {
    Vector limits(size_);
    for (Index k = 0; k < size_; ++k) {
      const double toBound = parameter(k).stepTo(value(k), side < 0 ? parameter(k).min : parameter(k).max);
      limits[k] = side * std::min(side * toBound, side * trustedStep(k, side));
    }
    return limits;
  }

  // Whether only a collapsed trust region makes the gain look small.
  bool isStuck(const Quadratic& model) {
    if (radius_ >= 0.01) return false;
    radius_ = 0.1;
    return model.gain(model.best(limits(-1), limits(1))) > 0.05;
  }

  [[nodiscard]] bool isHeldBack(const Quadratic& model, const Vector& step) const {
    for (Index k = 0; k < size_; ++k) {
      if (std::abs(step[k]) >= 0.1 && square(model.gradient[k]) > 1e-6 * model.curvature(k, k)) return true;
    }
    return false;
  }

  // BFGS updates of the information, from the last steps that were short enough to tell of the curvature here.
  [[nodiscard]] Quadratic modelHere() const {
    Quadratic model{here().gradient, here().information};
    const auto& trace = result_.trace;
    for (Index t = std::max<Index>(1, std::ssize(trace) - std::min<Index>(size_, 4)); t < std::ssize(trace); ++t) {
      if (space_.distance(trace[t - 1].values, here().values) > 0.7) continue;
      Vector step(size_), change(size_);
      for (Index k = 0; k < size_; ++k) {
        const double from = trace[t - 1].values[space_.free[k]], to = trace[t].values[space_.free[k]];
        step[k] = parameter(k).stepTo(value(k), to) - parameter(k).stepTo(value(k), from);
        change[k] = isVanishing(k) ? value(k) * (trace[t - 1].gradient[k] / from - trace[t].gradient[k] / to)
                                   : trace[t - 1].gradient[k] - trace[t].gradient[k];
      }
      const Vector expected = times(model.curvature, step);
      const double predicted = step.dot(expected), seen = step.dot(change);
      if (!(predicted > 1e-14)) continue;
      // Powell's damping keeps H positive definite.
      if (seen < 0.2 * predicted) change = expected + (change - expected) * (0.8 * predicted / (predicted - seen));
      model.curvature +=
          times(change, change.transpose()) / step.dot(change) - times(expected, expected.transpose()) / predicted;
    }
    return model;
  }

  // Shortens the step until it does not lose, and sets the trust radius from how it went.
  bool advance(const Quadratic& model, Vector step) {
    for (int trial = 0; trial < 6; ++trial) {
      Evaluation next = evaluate(moved(step));
      const double gain = next.objective - here().objective, slope = model.gradient.dot(step);
      if (gain > -1e-13 * std::abs(here().objective)) {
        const double length = space_.distance(next.values, here().values);
        if (trial > 0 || gain < 0.25 * model.gain(step)) {
          radius_ = std::clamp(length * (trial > 0 ? 1 : 0.6), radius_ / 10, radius_);
        } else {
          radius_ = std::min(radius_ * (gain > 0.6 * model.gain(step) ? 1.6 : 1), 5.0);
        }
        result_.trace.push_back(std::move(next));
        return true;
      }
      step *= std::clamp(slope / (2 * (slope - gain)), 0.1, 0.5);
    }
    return false;
  }

  Objective& objective_;
  const Space& space_;
  Index size_;
  double radius_ = 1;
  Optimum result_;
};

}  // namespace

Evaluation attempt(Objective& objective, const Space& space, const Vector& values, bool withSlopes) {
  try {
    Evaluation result = objective.evaluate(values, withSlopes ? space.free : Indices(), space.rescalingAt(values));
    result.values = space.clamped(result.values);
    if (std::isfinite(result.objective + result.gradient.sum() + result.information.sum())) return result;
  } catch (const Error& error) {
    if (error.code != std::string_view(code::kNumericalFailure)) throw;
  }
  return {values, -kInfinity, {}, {}};
}

Optimum maximise(Objective& objective, const Space& space, const Vector& start, const OptimiserOptions& options) {
  return Climb(objective, space).from(space.clamped(start), options);
}

}  // namespace kriglet
