// The forest reserve study through the public API. The expected figures are those of generate/study.R.
import { crossValidate, fit, fitVariogram, init, variogram } from 'kriglet';
import { beforeAll, expect, test } from 'vitest';
import { readColumn, readRows } from './data.js';

const plots = readRows('reserve-study', ['x', 'y']);
const folds = readColumn('reserve-study', 'fold');
const names = Array.from({ length: 200 }, (_, i) => `field${i + 1}`);
const table = readRows('reserve-study', names);
const fields = names.map((_, i) => table.map((row) => row[i]));

const model = (noiseVariance, variance, lengthScale) => ({
  kernel: { type: 'exponential', variance, lengthScale },
  noiseVariance,
});
const parametersOf = ({ noiseVariance, kernel }) => [noiseVariance, kernel.variance, kernel.lengthScale];
const truth = model(0.8, 4, 2.5);
const search = model(
  { start: 0.5, min: 0.001, max: 20 },
  { start: 3, min: 0.001, max: 100 },
  { start: 2, min: 0.05, max: 10 },
);

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const deviation = (values) => Math.hypot(...values.map((value) => value - mean(values))) / Math.sqrt(values.length - 1);
const largestError = (got, want) => Math.max(...want.map((value, i) => Math.abs(got[i] - value)));

const arms = { truth: fields.map(() => truth), wrongRange: fields.map(() => model(0.8, 4, 2.5 * Math.log(20))) };

beforeAll(async () => {
  await init();
  arms.ml = fields.map((values) => fit(plots, values, search));
  arms.wls = fields.map((values) => fitVariogram(variogram(plots, values, { cutoff: 10, bins: 15 }), search));
});

// One field has a second least-squares minimum, which moves those figures by up to 0.007.
test.each([
  ['wls', [-0.0778, 0.3792, 0.5826], [0.5062, 1.5733, 2.3108], 11, 0.008],
  ['ml', [-0.077, -0.2207, -0.1187], [0.3149, 0.9501, 1.1696], 1, 0.002],
])('the bias and spread of %s over 200 fields', (arm, bias, spread, atBound, tolerance) => {
  const estimates = [0, 1, 2].map((i) => arms[arm].map((each) => parametersOf(each)[i]));
  const biases = estimates.map((values, i) => mean(values) - parametersOf(truth)[i]);
  expect(largestError(biases, bias)).toBeLessThan(tolerance);
  expect(largestError(estimates.map(deviation), spread)).toBeLessThan(tolerance);
  expect(estimates[2].filter((lengthScale) => lengthScale > 9.999)).toHaveLength(atBound);
});

test.each([
  ['wls', [1.56539, 0.94433, 1.02847, 6.07133], 0.002],
  ['ml', [1.5565, 0.95033, 1.00003, 6.03191], 0.001],
  ['truth', [1.5657, 0.95125, 0.98318, 6.1359], 1e-5],
  ['wrongRange', [1.58161, 0.88025, 1.5708, 4.89856], 1e-5],
])('ten-fold kriging of 100 fields with the parameters of %s', (arm, expected, tolerance) => {
  const checks = fields
    .slice(0, 100)
    .map((values, i) => crossValidate(fit(plots, values, model(...parametersOf(arms[arm][i]))), { folds }));
  const scores = ['rmse', 'coverage', 'meanSquaredZ', 'intervalWidth'].map((name) =>
    mean(checks.map((each) => each[name])),
  );
  expect(largestError(scores, expected)).toBeLessThan(tolerance);
});
