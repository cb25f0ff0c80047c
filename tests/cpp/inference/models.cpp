#include "inference/models.hpp"

namespace kriglet::inference_tests {
namespace {

int addParameter(Parameters& parameters, double value, Parameter::Scale scale = Parameter::Scale::log) {
  parameters.push_back({.path = "parameter", .value = value, .scale = scale});
  return int(parameters.size()) - 1;
}

KernelSpec addKernel(Parameters& parameters, const Term& term) {
  KernelSpec spec{.family = findFamily(term.type), .isProduct = term.type == "product"};
  for (const Term& inner : term.terms) spec.terms.push_back(addKernel(parameters, inner));
  if (spec.family == nullptr) return spec;
  spec.variance = addParameter(parameters, kVariance);
  if (spec.family->scaling != Family::Scaling::none) {
    for (const double scale : term.lengthScales) spec.lengthScales.push_back(addParameter(parameters, scale));
  }
  if (*spec.family->shape.name != '\0') spec.shape = addParameter(parameters, term.shape);
  if (term.isRotated) {
    spec.angle = addParameter(parameters, kAngle, Parameter::Scale::radians);
    spec.ratio = addParameter(parameters, kRatio);
  }
  return spec;
}

Observations observationsOf(const Case& given) {
  Observations rows{uniformMatrix(given.size, given.dimensions, 1), Vector(given.size), Matrix(given.size, 0)};
  const std::string& type = given.likelihood.type;
  Vector& own = type == "gaussian" ? rows.noise : rows.sizes;
  own.resize(given.size);
  Random random(2);
  for (Index i = 0; i < given.size; ++i) {
    const double f = std::sin(6 * rows.x(i, 0)) + 0.5 * std::cos(5 * rows.x(i, given.dimensions - 1));
    own[i] = type == "bernoulli" ? 1 : double(1 + i % 3);
    rows.y[i] =
        type == "gaussian" ? 4 + f + 0.3 * random.normal() : makeLikelihood(given.likelihood)->draw(f, own[i], random);
  }
  return rows;
}

}  // namespace

std::vector<Term> everyKernel() {
  std::vector<Term> all;
  for (const Family* family : families()) all.push_back({.type = family->name});
  for (const double nu : {0.5, 1.5, 2.5}) all.push_back({.type = "matern", .shape = nu});
  const Term rotated{.type = "rationalQuadratic", .isRotated = true};
  const Term stretched{.type = "exponential", .lengthScales = {0.3, 0.8}};
  const Term sum{.type = "sum", .terms = {{.type = "rbf"}, {.type = "linear"}, {.type = "nugget"}}};
  const Term product{.type = "product", .terms = {stretched, sum, rotated}};
  all.push_back({.type = "power", .isRotated = true});
  all.insert(all.end(), {rotated, stretched, {.type = "periodic", .lengthScales = {0.7, 1.2}}, sum, product});
  return all;
}

std::string nameOf(const Term& term) {
  return text("%s, shape %g, %zu length-scales%s", term.type.c_str(), term.shape, term.lengthScales.size(),
              term.isRotated ? ", rotated" : "");
}

ModelSpec specOf(const Case& given) {
  ModelSpec spec;
  spec.kernel = addKernel(spec.parameters, given.kernel);
  spec.likelihood = given.likelihood;
  if (spec.isGaussian()) spec.noise = addParameter(spec.parameters, given.noise);
  if (given.likelihood.dispersion > 0) spec.dispersion = addParameter(spec.parameters, given.likelihood.dispersion);
  if (given.boxCox) {
    spec.transform.type = Transform::Type::boxCox;
    spec.lambda = addParameter(spec.parameters, 0.4, Parameter::Scale::plain);
  }
  spec.restricted = given.restricted, spec.inference = given.inference, spec.neighbors = given.neighbors;
  return spec;
}

Problem problemOf(const Case& given) {
  const TrendOptions trend{.degree = given.degree, .offset = given.degree < 0 ? 0.3 : 0};
  return {std::make_shared<Data>(observationsOf(given), trend, Merging::none), specOf(given)};
}

}  // namespace kriglet::inference_tests
