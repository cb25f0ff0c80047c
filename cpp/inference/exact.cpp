#include "inference/exact.hpp"

#include "kernels/matrices.hpp"
#include "linalg/products.hpp"
#include "linalg/small.hpp"

namespace kriglet {

void requireExact(Index points, int triangles) {
  if (points < 1000) return;
  requireMemory(4.0 * triangles * square(double(points)), text("Exact inference on %d points", int(points)),
                "Use inference: 'vecchia' for the whole data, or a moving window with a small nearest.");
}

void factorCovariance(Cholesky& factor, const Kernel& kernel, const Points& points, const Vector& noise,
                      double leastJitter) {
  factor.factor(points.rows(), [&](Panels& lower) { fillCovariance(kernel, points, noise, lower); }, leastJitter);
}

void projectOffTrend(Panels& inverse, const Matrix& solvedBasis, const Gls& gls) {
  if (solvedBasis.cols() == 0) return;
  Panels rows;
  rows.assignTransposed(times(solvedBasis, gls.root).transpose());
  addProduct(inverse, -1, rows, rows);
}

KernelSlopes kernelSlopes(const Kernel& kernel, const Points& points, const Panels& weights, const Vector& alpha,
                          const Indices& wanted, Index parameters) {
  const Index size = padded(points.rows()), count = std::ssize(wanted);
  Vector covariances(4 * size), x = Vector::Zero(size), traces = Vector::Zero(count);
  x.head(alpha.size()) = alpha;
  Matrix slopes = Matrix::Zero(4 * size, count), products = Matrix::Zero(size, count);
  std::vector<double*> destinations(parameters);
  for (Index k = 0; k < count; ++k) destinations[wanted[k]] = slopes.col(k).data();

  for (Index p = 0; p < weights.panels(); ++p) {
    fillLower(kernel, points, p, p + 1, covariances.data(), destinations);
    for (Index k = 0; k < count; ++k) {
      const double* slope = slopes.col(k).data();
      traces[k] += 2 * dot(weights.at(p), slope, 16 * p) + dot(weights.at(p, 4 * p), slope + 16 * p, 16);
      addSymmetricProduct(slope, p, x.data(), products.col(k).data());
    }
  }
  return {traces, products.topRows(points.rows())};
}

Matrix averageInformation(const Cholesky& factor, const Matrix& products, const Matrix& solvedBasis, const Gls& gls) {
  Panels rows;
  rows.assignTransposed(products);
  factor.whiten(rows);
  const Matrix alongTrend = crossProduct(gls.root, crossProduct(solvedBasis, products));
  return (productOf(rows, rows) - crossProduct(alongTrend, alongTrend)) / 2;
}

ExactEvidence::ExactEvidence(const Problem& problem) : GaussianEvidence(problem) {
  requireExact(problem.data->size(), 3);
}

GaussianEvidence::Terms ExactEvidence::termsAt(const Kernel& kernel, double noiseVariance, const Matrix& columns,
                                               const Indices& wanted) {
  const Data& data = *problem_.data;
  const ModelSpec& spec = problem_.spec;
  const Vector noise = noiseVariance * data.noise;
  factorCovariance(factor_, kernel, data.points, noise);
  Panels rows;
  rows.assignTransposed(columns);
  factor_.whiten(rows);

  Terms terms;
  terms.gls = Gls(productOf(rows, rows), data.trend.size());
  terms.logDeterminant = factor_.logDeterminant();
  terms.jitter = factor_.jitter();
  if (wanted.empty()) return terms;

  factor_.solveTransposed(rows);
  const Matrix solved = rows.transposed(), solvedBasis = solved.middleCols(1, data.trend.size());
  const Vector alpha = times(solved, terms.gls.residualWeights(columns.cols()));
  Panels weights = factor_.inverse();
  if (spec.restricted) projectOffTrend(weights, solvedBasis, terms.gls);

  auto [traces, products] = kernelSlopes(kernel, data.points, weights, alpha, wanted, std::ssize(spec.parameters));
  for (Index k = 0; k < std::ssize(wanted); ++k) {
    if (wanted[k] == spec.lambda) products.col(k) = -2 * columns.col(columns.cols() - 1);
    if (wanted[k] != spec.noise) continue;
    products.col(k) = noise.cwiseProduct(alpha);
    for (Index i = 0; i < data.size(); ++i) traces[k] += weights(i, i) * noise[i];
  }
  terms.traces = traces;
  terms.quadratics = crossProduct(products, alpha);
  terms.dataInformation = averageInformation(factor_, products, solvedBasis, terms.gls);
  terms.information = Matrix::Zero(traces.size(), traces.size());
  return terms;
}

Solution ExactEvidence::solve(const Vector& values) {
  Solution solution = GaussianEvidence::solve(values);
  solution.factor = std::make_shared<Cholesky>(std::exchange(factor_, {}));
  return solution;
}

}  // namespace kriglet
