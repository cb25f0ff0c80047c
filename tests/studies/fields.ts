// Simulated truths for the studies. Nothing here calls kriglet.
import { range } from 'd3-array';
import { randomBinomial, randomGamma, randomLcg, randomNormal, randomPoisson } from 'd3-random';

const correlations = {
  rbf: (r) => Math.exp(-(r ** 2) / 2),
  exponential: (r) => Math.exp(-r),
  matern: (r) => (1 + Math.sqrt(3) * r) * Math.exp(-Math.sqrt(3) * r),
};

/** Over the entries of `a`, which may be the shorter. */
export function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** The rows of the covariance's Cholesky factor, each up to its diagonal. */
export function choleskyRows({ type, variance, lengthScale }, points) {
  const rows = [];
  for (const [i, point] of points.entries()) {
    const row = (rows[i] = new Float64Array(i + 1));
    for (let j = 0; j <= i; j++) {
      const distance = Math.hypot(...point.map((value, axis) => value - points[j][axis]));
      const rest = variance * correlations[type](distance / lengthScale) - dot(rows[j], row);
      row[j] = j < i ? rest / rows[j][j] : Math.sqrt(rest + 1e-9 * variance);
    }
  }
  return rows;
}

export const logistic = (f) => 1 / (1 + Math.exp(-f));

export function randomFrom(seed) {
  const uniform = randomLcg(seed);
  const normal = randomNormal.source(uniform)();
  const poisson = (rate) => randomPoisson.source(uniform)(rate)();
  const responses = {
    bernoulli: (f) => randomBinomial.source(uniform)(1, logistic(f))(),
    poisson: (f) => poisson(Math.exp(f)),
    negativeBinomial: (f, { dispersion }) =>
      poisson(randomGamma.source(uniform)(1 / dispersion, dispersion * Math.exp(f))()),
  };
  return {
    uniform,
    normal,
    sites: (count, side = 1) => range(count).map(() => [side * uniform(), side * uniform()]),
    field(kernel, points, mean = 0) {
      const normals = Float64Array.from(points, normal);
      return choleskyRows(kernel, points).map((row) => mean + dot(row, normals));
    },
    responses: (likelihood, latent) => latent.map((f) => responses[likelihood.type](f, likelihood)),
  };
}

/** The centres of a square's cells. */
export const cells = (across, side = 1) =>
  range(across ** 2).map((i) => [i % across, Math.floor(i / across)].map((place) => ((place + 0.5) * side) / across));
