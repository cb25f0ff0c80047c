#include "bindings/specs.hpp"

#include "kernels/family.hpp"

namespace kriglet {
namespace {

KernelSpec readKernel(const val& node) {
  KernelSpec spec;
  const std::string type = stringOf(node, "type");
  spec.family = findFamily(type);
  if (spec.family == nullptr) {
    spec.isProduct = type == "product";
    for (const val& term : listOf(node, "terms")) spec.terms.push_back(readKernel(term));
    return spec;
  }
  spec.variance = placeOf(node, "variance"), spec.shape = placeOf(node, "shape");
  spec.angle = placeOf(node, "angle"), spec.ratio = placeOf(node, "ratio");
  for (const val& place : listOf(node, "lengthScales")) spec.lengthScales.push_back(place.as<int>());
  return spec;
}

}  // namespace

CovarianceSpec readCovariance(const val& spec) {
  CovarianceSpec covariance{{}, readKernel(fieldOf(spec, "kernel")), placeOf(spec, "noise")};
  for (const val& given : listOf(spec, "parameters")) {
    covariance.parameters.push_back({stringOf(given, "path"), flagOf(given, "estimated"), numberOf(given, "value"),
                                     numberOf(given, "min"), numberOf(given, "max")});
  }
  return covariance;
}

ModelSpec readModel(const val& spec) {
  ModelSpec model;
  static_cast<CovarianceSpec&>(model) = readCovariance(spec);
  model.dispersion = placeOf(spec, "dispersion"), model.lambda = placeOf(spec, "lambda");
  model.likelihood = {stringOf(spec, "likelihood"), stringOf(spec, "link")};
  using Type = Transform::Type;
  const std::string transform = stringOf(spec, "transform"), inference = stringOf(spec, "inference");
  model.transform.type = transform == "log"      ? Type::log
                         : transform == "sqrt"   ? Type::sqrt
                         : transform == "boxCox" ? Type::boxCox
                                                 : Type::none;
  model.transform.shift = numberOf(spec, "shift", 0);
  model.restricted = flagOf(spec, "restricted"), model.corrected = flagOf(spec, "corrected");
  model.inference = inference == "exact"     ? Inference::exact
                    : inference == "vecchia" ? Inference::vecchia
                                             : Inference::automatic;
  model.neighbors = placeOf(spec, "neighbors");
  model.mayWiden = flagOf(spec, "mayWiden"), model.mayCorrect = flagOf(spec, "mayCorrect");
  return model;
}

std::shared_ptr<const Data> readData(const val& spec, Merging merging) {
  const val data = spec.call<val>("data");
  TrendOptions trend{placeOf(data, "degree"), numberOf(data, "offset"), flagOf(data, "lonLat"), {}};
  for (const val& name : listOf(data, "covariateNames")) trend.covariateNames.push_back(name.as<std::string>());
  const Observations given{matrixOf(data, "x"), vectorOf(data, "y"), matrixOf(data, "covariates"),
                           vectorOf(data, "sizes"), vectorOf(data, "noise")};
  return std::make_shared<Data>(given, trend, merging);
}

TargetInput readTargets(const val& targets) {
  TargetInput input{matrixOf(targets, "x"),          {},
                    matrixOf(targets, "covariates"), vectorOf(targets, "sizes"),
                    vectorOf(targets, "blockSides"), placeOf(targets, "firstRow")};
  if (const val raster = fieldOf(targets, "raster"); !raster.isUndefined()) {
    input.raster = {vectorOf(raster, "x"),
                    vectorOf(raster, "y"),
                    numberOf(raster, "wholeCells"),
                    numberOf(raster, "rowSpacing"),
                    {}};
    for (const double isWanted : vectorOf(raster, "mask")) input.raster->mask.push_back(isWanted != 0);
  }
  requireMemory(200 * double(input.size()), text("Predicting %d targets at once", int(input.size())),
                "Use fewer, or a narrower grid.");
  return input;
}

std::optional<WindowOptions> readWindow(const val& options) {
  const val window = fieldOf(options, "window");
  if (window.isUndefined()) return std::nullopt;
  return WindowOptions{int(std::min(numberOf(window, "nearest", 1e9), 1e9)),
                       numberOf(window, "maxDistance", kInfinity)};
}

}  // namespace kriglet
