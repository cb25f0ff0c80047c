#include "bindings/guard.hpp"
#include "estimation/least_squares.hpp"
#include "variogram/curves.hpp"
#include "variogram/dictionary.hpp"

namespace kriglet {
namespace {

// The complete rows, none of them averaged, with their least-squares residuals.
struct Residuals {
  explicit Residuals(const val& request) : problem(problemOf(fieldOf(request, "model"))), data(*problem.data) {
    // A constant cancels in a difference, and taking it out would only add rounding.
    const Vector parameters = valuesOf(problem.spec.parameters);
    const Transform transform = problem.transformAt(parameters);
    const bool isLevel = data.trend.size() == 1 && data.trend.names()[0] == "intercept";
    values = isLevel ? data.y.unaryExpr([&](double y) { return transform.forward(y); })
                     : problem.workingAt(parameters).residual;
    filter = {numberOf(request, "cutoff"), numberOf(request, "direction"), numberOf(request, "tolerance"),
              data.domain.onSphere};
  }

  Problem problem;
  const Data& data;
  Vector values;
  PairFilter filter;
};

val variogramCall(const val& request) {
  const Residuals own(request);
  const auto [distance, gamma, pairs] =
      empiricalVariogram(own.data.points, own.values, own.filter,
                         {placeOf(request, "bins"), vectorOf(request, "boundaries"), flagOf(request, "robust")});
  return objectOf({{"distance", toArray(distance)},
                   {"gamma", toArray(gamma)},
                   {"pairs", toArray(pairs)},
                   {"warnings", toArray(own.data.warnings)}});
}

val cloudCall(const val& request) {
  const Residuals own(request);
  auto [distance, gamma, first, second] = variogramCloud(own.data.points, own.values, own.filter);
  const Indices callerRow = own.data.callerRows();
  for (size_t k = 0; k < first.size(); ++k)
    std::tie(first[k], second[k]) = std::minmax(callerRow[first[k]], callerRow[second[k]]);
  return objectOf({{"distance", toArray(distance)},
                   {"gamma", toArray(gamma)},
                   {"first", toArray(first)},
                   {"second", toArray(second)},
                   {"warnings", toArray(own.data.warnings)}});
}

val mapCall(const val& request) {
  const Residuals own(request);
  const auto [reach, gamma, pairs] = variogramMap(own.data.points, own.values, own.filter, placeOf(request, "bins"));
  return objectOf({{"reach", val(reach)},
                   {"gamma", toArray(gamma)},
                   {"pairs", toArray(pairs)},
                   {"warnings", toArray(own.data.warnings)}});
}

val fitVariogramCall(const val& request) {
  const EmpiricalVariogram bins{vectorOf(request, "distance"), vectorOf(request, "gamma"), vectorOf(request, "pairs")};
  const VariogramFit found =
      fitVariogram(readCovariance(fieldOf(request, "model")), bins, Weighting(placeOf(request, "weighting")));
  return objectOf({{"values", toArray(found.values)},
                   {"objective", val(found.objective)},
                   {"converged", val(found.converged)},
                   {"warnings", toArray(found.warnings)}});
}

template <auto Curve>
val curveCall(const val& request) {
  return toArray(
      Curve(readCovariance(fieldOf(request, "model")), vectorOf(request, "distances"), numberOf(request, "direction")));
}

val rangesCall(const val& request) {
  const double nu = numberOf(request, "nu");
  return objectOf(
      {{"practicalRange", val(practicalRangeFactor(stringOf(request, "family"), nu))},
       {"range", val(1 / lengthScalePerRange(stringOf(request, "convention"), stringOf(request, "model"), nu))}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(variograms) {
  emscripten::function("variogram", &guarded<variogramCall>);
  emscripten::function("variogramCloud", &guarded<cloudCall>);
  emscripten::function("variogramMap", &guarded<mapCall>);
  emscripten::function("fitVariogram", &guarded<fitVariogramCall>);
  emscripten::function("semivariance", &guarded<curveCall<semivarianceAt>>);
  emscripten::function("covariance", &guarded<curveCall<covarianceAt>>);
  emscripten::function("ranges", &guarded<rangesCall>);
}

}  // namespace kriglet
