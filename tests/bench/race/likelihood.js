// A plain, slow evaluation of a zero-mean model's log-likelihood, to check the one that a fit reports.

const correlations = {
  rbf: (r) => Math.exp((-r * r) / 2),
  exponential: (r) => Math.exp(-r),
  matern: (r) => (1 + Math.sqrt(3) * r) * Math.exp(-Math.sqrt(3) * r),
};

export function logLikelihood({ kernel, noiseVariance }, x, y) {
  const covariance = (a, b) =>
    kernel.variance * correlations[kernel.type](Math.hypot(...a.map((v, d) => v - b[d])) / kernel.lengthScale);
  const dot = (a, b, length) => {
    let sum = 0;
    for (let i = 0; i < length; i++) sum += a[i] * b[i];
    return sum;
  };
  const factor = x.map((_, i) => new Float64Array(i + 1));
  const whitened = new Float64Array(y.length);
  let total = 0;
  for (const [i, row] of factor.entries()) {
    for (let j = 0; j < i; j++) row[j] = (covariance(x[i], x[j]) - dot(row, factor[j], j)) / factor[j][j];
    row[i] = Math.sqrt(kernel.variance + noiseVariance - dot(row, row, i));
    whitened[i] = (y[i] - dot(row, whitened, i)) / row[i];
    total -= Math.log(row[i]) + (whitened[i] ** 2 + Math.log(2 * Math.PI)) / 2;
  }
  return total;
}
