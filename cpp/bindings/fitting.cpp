#include "bindings/guard.hpp"
#include "estimation/fit.hpp"
#include "estimation/profile.hpp"
#include "linalg/small.hpp"

namespace kriglet {
namespace {

val traceOf(const Optimum& optimum) {
  val steps = val::array();
  for (int i = 0; const Evaluation& step : optimum.trace) {
    steps.set(i++, objectOf({{"values", toArray(step.values)}, {"logLikelihood", val(step.objective)}}));
  }
  return steps;
}

void addSolution(val& result, const Solution& solution, const Trend& trend) {
  val names = val::array();
  for (int i = 0; const std::string& name : trend.names()) names.set(i++, name);
  result.set("logLikelihood", solution.logLikelihood);
  result.set("coefficientNames", names);
  result.set("coefficients", toArray(times(trend.toCallerUnits(), solution.working.base + solution.gls.coefficients)));
  result.set("coefficientStandardErrors", toArray(times(trend.toCallerUnits(), solution.gls.root).rowwise().norm()));
}

val fitOf(const val& spec, Problem problem, bool solves) {
  Fit found = fit(problem, solves);
  problem.sharing = nullptr;
  Vector least(std::ssize(found.parameters)), greatest(least.size());
  for (Index i = 0; i < least.size(); ++i) least[i] = found.parameters[i].min, greatest[i] = found.parameters[i].max;
  val result = objectOf({{"values", toArray(found.optimum.values)},
                         {"min", toArray(least)},
                         {"max", toArray(greatest)},
                         {"trace", traceOf(found.optimum)},
                         {"inference", val(problem.spec.inference == Inference::exact ? "exact" : "vecchia")},
                         {"neighbors", val(problem.spec.neighbors)},
                         {"corrected", val(problem.spec.corrected)},
                         {"converged", val(found.optimum.converged)},
                         {"evaluations", val(found.optimum.evaluations)},
                         {"warnings", toArray(found.warnings)}});
  if (found.solution) addSolution(result, *found.solution, problem.data->trend);
  remember(spec, std::move(problem), std::move(found.optimum.values), std::move(found.solution));
  return result;
}

val fitCall(const val& request) {
  return fitOf(fieldOf(request, "model"), problemOf(fieldOf(request, "model")), flagOf(request, "solves"));
}

val fitShareCall(const val& request) {
  const val spec = fieldOf(request, "model");
  auto& [key, data, sharing] = sharedFit(spec);
  sharing = {{}, 0, placeOf(request, "part"), placeOf(request, "parts"), sharing.sets};
  for (const val& pass : listOf(request, "passes")) sharing.passes.push_back(matrixOf(pass, "chunks"));
  const size_t known = sharing.passes.size();
  Problem problem(data, readModel(spec));
  problem.sharing = &sharing;
  try {
    return fitOf(spec, std::move(problem), true);
  } catch (const PassPending&) {
    val passes = val::array();
    for (size_t p = known; p < sharing.passes.size(); ++p) {
      passes.set(p - known, objectOf({{"chunks", toArrays(sharing.passes[p])}}));
    }
    return objectOf({{"passes", passes}});
  }
}

val checkCall(const val& request) {
  problemOf(fieldOf(request, "model"));
  return val::object();
}

val profileCall(const val& request) {
  const Profile found = profile(problemOf(fieldOf(request, "model")), placeOf(request, "place"),
                                vectorOf(request, "values"), numberOf(request, "level"));
  return objectOf({{"values", toArray(found.values)},
                   {"logLikelihood", toArray(found.logLikelihood)},
                   {"lower", val(found.lower)},
                   {"upper", val(found.upper)},
                   {"warnings", toArray(found.warnings)}});
}

val surfaceCall(const val& request) {
  const Matrix heights =
      likelihoodSurface(problemOf(fieldOf(request, "model")), placeOf(request, "xPlace"), vectorOf(request, "x"),
                        placeOf(request, "yPlace"), vectorOf(request, "y"), flagOf(request, "optimises"));
  return toArray(heights.data(), heights.size());
}

val standardErrorsCall(const val& request) { return toArray(standardErrors(problemOf(fieldOf(request, "model")))); }

}  // namespace

EMSCRIPTEN_BINDINGS(fitting) {
  emscripten::function("fit", &guarded<fitCall>);
  emscripten::function("fitShare", &guarded<fitShareCall>);
  emscripten::function("check", &guarded<checkCall>);
  emscripten::function("profile", &guarded<profileCall>);
  emscripten::function("likelihoodSurface", &guarded<surfaceCall>);
  emscripten::function("standardErrors", &guarded<standardErrorsCall>);
}

}  // namespace kriglet
