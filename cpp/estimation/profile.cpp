#include "estimation/profile.hpp"

#include <algorithm>

#include "core/progress.hpp"
#include "estimation/optimiser.hpp"
#include "inference/evidence.hpp"
#include "likelihoods/special.hpp"

namespace kriglet {
namespace {

// Refuses values that the parameter cannot take.
void checkValues(const Problem& problem, int place, const Vector& values) {
  for (const double value : {values.minCoeff(), values.maxCoeff()}) {
    ModelSpec spec = problem.spec;
    spec.parameters[place] = {.path = spec.parameters[place].path, .value = value};
    const Problem checked(problem.data, spec);
  }
}

double toleranceFor(const Problem& problem) { return problem.data->size() <= 500 ? 1e-7 : 1e-3; }

class Profiler {
 public:
  Profiler(const Problem& problem, int place)
      : place_(place),
        space_(spaceOf(problem)),
        held_(space_.holding(place)),
        evidence_(makeEvidence(problem)),
        tolerance_(toleranceFor(problem)) {
    visited_.push_back(maximise(*evidence_, space_, valuesOf(problem.spec.parameters), {tolerance_}));
  }

  [[nodiscard]] const Parameter& parameter() const { return space_.spec.parameters[place_]; }
  [[nodiscard]] double peak() const { return visited_[0].values[place_]; }

  // From the nearest point so far, so as to stay on its ridge.
  double at(double value) {
    const auto gap = [&](const Optimum& known) {
      return parameter().toCoordinate(value) - parameter().toCoordinate(known.values[place_]);
    };
    const Optimum& nearest =
        *std::ranges::min_element(visited_, {}, [&](const Optimum& known) { return std::abs(gap(known)); });
    Vector start = nearest.values;
    start[place_] = value;
    Optimum found = maximise(*evidence_, held_, start, {tolerance_});
    const double height = found.objective;
    if (std::isfinite(height) && std::isfinite(parameter().toCoordinate(value))) visited_.push_back(std::move(found));
    return height;
  }

  // Solves √(2 · drop) = z, which is nearly linear in the coordinate, by secants kept inside a bracket.
  double end(int side, double z, Warnings& warnings) {
    const Parameter& own = parameter();
    const double centre = own.toCoordinate(peak()), bound = side < 0 ? own.min : own.max;
    const double room = std::min(side * (own.toCoordinate(bound) - centre),
                                 own.scale == Parameter::Scale::radians ? std::numbers::pi / 2 : kInfinity);
    const auto valueAt = [&](double offset) { return own.clamped(own.fromCoordinate(centre + side * offset)); };
    const auto excess = [&](double offset) {
      return std::sqrt(std::clamp(2 * (visited_[0].objective - at(valueAt(offset))), 0.0, 1e4)) - z;
    };

    double inner = 0, innerExcess = -z, outer = std::min(0.25, room), outerExcess = excess(outer);
    while (outerExcess < 0) {
      if (outer == room) {
        warnings.push_back({"open-interval", text("The data does not limit %s from %s: the interval ends at the bound.",
                                                  own.path.c_str(), side < 0 ? "below" : "above")});
        return std::isfinite(bound) ? bound : valueAt(room);
      }
      inner = outer, innerExcess = outerExcess;
      outer = std::min(room, outer * std::clamp(1.1 * z / (outerExcess + z), 1.2, 3.0));
      outerExcess = excess(outer);
    }
    double offset = outer;
    for (int round = 0; round < 40; ++round) {
      offset = inner + (outer - inner) * innerExcess / (innerExcess - outerExcess);
      const double found = excess(offset);
      if (std::abs(found) < 10 * tolerance_ || outer - inner < 1e-9) break;
      // Anderson and Björck's scaling keeps the end that stays from slowing the secant.
      const double shrink = 1 - found / (found < 0 ? innerExcess : outerExcess);
      (found < 0 ? outerExcess : innerExcess) *= shrink > 0 ? shrink : 0.5;
      found < 0 ? (inner = offset, innerExcess = found) : (outer = offset, outerExcess = found);
    }
    return valueAt(offset);
  }

 private:
  int place_;
  Space space_, held_;
  std::unique_ptr<Evidence> evidence_;
  double tolerance_;
  std::vector<Optimum> visited_;  // the maximum first
};

}  // namespace

Profile profile(Problem problem, int place, const Vector& values, double level) {
  if (values.size() > 0) checkValues(problem, place, values);
  problem.spec.parameters[place].estimated = true;
  Profiler profiler(problem, place);
  Profile result;
  const double z = normalQuantile((1 + level) / 2);
  result.lower = profiler.end(-1, z, result.warnings);
  result.upper = profiler.end(1, z, result.warnings);

  const Parameter& parameter = profiler.parameter();
  result.values = values;
  if (values.size() == 0) {
    // A noise's interval often starts at 0, which a logarithmic axis would stretch without end.
    const bool isLinear = parameter.scale == Parameter::Scale::vanishing;
    const auto axis = [&](double value) { return isLinear ? value : parameter.toCoordinate(value); };
    const double margin = 0.15 * (axis(result.upper) - axis(result.lower));
    result.values = Vector::LinSpaced(21, std::max(axis(result.lower) - margin, axis(parameter.min)),
                                      std::min(axis(result.upper) + margin, axis(parameter.max)));
    for (double& value : result.values) value = parameter.clamped(isLinear ? value : parameter.fromCoordinate(value));
  }
  const Indices order = ascending((result.values.array() - profiler.peak()).abs());
  result.logLikelihood.resize(result.values.size());
  for (double done = 0; const int i : order) {
    result.logLikelihood[i] = profiler.at(result.values[i]);
    reportProgress("profile", ++done / double(order.size()));
  }
  return result;
}

Matrix likelihoodSurface(const Problem& problem, int xPlace, const Vector& x, int yPlace, const Vector& y,
                         bool optimises) {
  checkValues(problem, xPlace, x), checkValues(problem, yPlace, y);
  Space space = spaceOf(problem).holding(xPlace).holding(yPlace);
  while (!optimises && !space.free.empty()) space = space.holding(space.free[0]);
  const auto evidence = makeEvidence(problem);
  Matrix heights(x.size(), y.size());
  Vector values = valuesOf(problem.spec.parameters);
  for (Index j = 0; j < y.size(); ++j) {
    for (Index i = 0; i < x.size(); ++i) {
      values[xPlace] = x[i], values[yPlace] = y[j];
      heights(i, j) = maximise(*evidence, space, values, {1e-4}).objective;
    }
    reportProgress("likelihoodSurface", double(j + 1) / double(y.size()));
  }
  return heights;
}

}  // namespace kriglet
