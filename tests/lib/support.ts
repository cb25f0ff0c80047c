import { init, KrigletError } from 'kriglet';
import { expect } from 'vitest';

await init();

export { survey } from '../bench/inputs.js';

export const known = { kernel: { type: 'exponential', variance: 1, lengthScale: 0.2 }, noiseVariance: 0.09 };
export const noiseless = { ...known, noiseVariance: 0 };

export const range = (length) => Array.from({ length }, (_, i) => i);
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const average = (values) => sum(values) / values.length;
export const codes = ({ warnings }) => warnings.map(({ code }) => code);

const flat = (value) => (typeof value === 'number' ? [value] : Array.from(value).flatMap(flat));

/** Equal within a share of the largest expected value, and NaN in the same places. */
export function expectClose(actual, expected, tolerance = 1e-9) {
  const [got, want] = [flat(actual), flat(expected)];
  expect(got.length).toBe(want.length);
  const size = want.reduce((most, value) => Math.max(most, Math.abs(value) || 0), 0) || 1;
  const errors = want.map((value, i) => (Object.is(value, got[i]) ? 0 : Math.abs(value - got[i]) / size));
  expect(errors.reduce((most, error) => Math.max(most, error), 0)).toBeLessThanOrEqual(tolerance);
}

/** A prediction's columns, so that two can be compared whole. */
export const columnsOf = ({ mean, lower, upper, latent, observation }) => [
  mean,
  lower,
  upper,
  ...[latent, observation].flatMap((part) => [part.mean, part.variance, part.lower, part.upper]),
];

export function expectSamePrediction(actual, expected, tolerance) {
  const wanted = columnsOf(expected);
  columnsOf(actual).forEach((column, index) => expectClose(column, wanted[index], tolerance));
}

export const expectFinite = (...values) => expect(flat(values).filter((value) => !Number.isFinite(value))).toEqual([]);

export function expectSound(prediction) {
  const { lower, upper, latent, observation } = prediction;
  expectFinite(columnsOf(prediction));
  expect(flat([latent.variance, observation.variance]).filter((variance) => variance < 0)).toEqual([]);
  expect(lower.every((end, i) => end <= upper[i] && observation.lower[i] <= observation.upper[i])).toBe(true);
}

export function expectRefusal(work, code, message) {
  expect(work).toThrow(KrigletError);
  expect(work).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
}
