// Kriging from the textbook's equations, on arrays of rows. It shares nothing with the library.
import { sum } from './support.js';

export const dot = (a, b) => sum(a.map((value, i) => value * b[i]));
export const distance = (a, b) => Math.hypot(...a.map((value, d) => value - b[d]));

/** The kernel of `known`. */
export const exponential = (a, b) => Math.exp(-distance(a, b) / 0.2);

/** Gauss–Jordan elimination with partial pivoting. */
export function invert(matrix) {
  const n = matrix.length;
  const rows = matrix.map((row, i) => [...row, ...row.map((_, j) => Number(i === j))]);
  let logDeterminant = 0;
  for (let k = 0; k < n; k++) {
    const best = rows.reduce((at, row, i) => (i > k && Math.abs(row[k]) > Math.abs(rows[at][k]) ? i : at), k);
    const pivot = rows[best];
    logDeterminant += Math.log(Math.abs(pivot[k]));
    rows[best] = rows[k];
    rows[k] = pivot.map((value) => value / pivot[k]);
    rows.forEach((row, i) => i !== k && (rows[i] = row.map((value, j) => value - row[k] * rows[k][j])));
  }
  return { solve: (right) => rows.map((row) => dot(row.slice(n), right)), logDeterminant };
}

/** The system [C X; Xᵀ 0]. `terms(point)` is a row of X, and `noise` a variance for each point. */
export function denseKriging(x, y, { k = exponential, noise = x.map(() => 0.09), terms = () => [1] } = {}) {
  const design = x.map(terms);
  const zeros = design[0].map(() => 0);
  const covariance = x.map((a, i) => x.map((b, j) => k(a, b) + (i === j ? noise[i] : 0)));
  const system = invert([
    ...covariance.map((row, i) => [...row, ...design[i]]),
    ...zeros.map((_, t) => [...design.map((row) => row[t]), ...zeros]),
  ]);
  const solution = system.solve([...y, ...zeros]);
  const column = (target) => [...x.map((point) => k(point, target)), ...terms(target)];
  const squares = dot(y, solution);
  const deviance = (count, logDeterminant) => count * Math.log(2 * Math.PI) + logDeterminant + squares;
  return {
    alpha: solution.slice(0, x.length),
    coefficients: solution.slice(x.length),
    mean: (target) => dot(column(target), solution),
    weights: (target) => system.solve(column(target)).slice(0, x.length),
    covariance: (a, b = a) => k(a, b) - dot(column(a), system.solve(column(b))),
    ml: () => -deviance(x.length, invert(covariance).logDeterminant) / 2,
    reml: () => -deviance(x.length - zeros.length, system.logDeterminant) / 2,
  };
}

/** E g(f) for a normal f, by the trapezoid rule, which converges geometrically for a smooth g. */
export function expectation(g, mean, variance) {
  const nodes = Array.from({ length: 801 }, (_, i) => (i - 400) / 40);
  return (
    sum(nodes.map((z) => g(mean + z * Math.sqrt(variance)) * Math.exp((-z * z) / 2))) / 40 / Math.sqrt(2 * Math.PI)
  );
}

/** Φ, from its power series. */
export function normalCdf(z) {
  if (Math.abs(z) > 9) return Number(z > 0);
  let total = 0;
  for (let term = z, k = 3; total + term !== total; term *= (z * z) / k, k += 2) total += term;
  return 0.5 + (total * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
}

export const Z_95 = 1.959963984540054;
