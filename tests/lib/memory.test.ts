// The module's memory never shrinks, so these tests go from the least use of it to the most.
import * as kriglet from 'kriglet';
import { fit, grid, predict, simulate } from 'kriglet';
import { expect, test } from 'vitest';
import { memoryBytes } from '../../web/lib/engine.js';
import { expectClose, expectRefusal, known, range, survey } from './support.js';

const { x, y } = survey(8, 1);
const model = fit(x, y, known);
const prediction = predict(model, x);
const before = structuredClone(prediction);
const million = grid({ extent: [0, 0, 1, 1], width: 1000, height: 1000 });
const many = survey(100_000, 2);

test('100,000 mixed calls, refusals among them, leave memory flat', () => {
  let latest = model;
  const calls = [
    (i) => (latest = fit(x, y.with(0, i), known)),
    () => predict(latest, x),
    (i) => predict({ ...latest, noiseVariance: i }, x, { nearest: 3 }),
    (seed) => simulate(latest, x, { seed }),
    () => kriglet.crossValidate(latest),
    () => kriglet.variogram(x, y),
    () => kriglet.krigingWeights(latest, x[0]),
    () => kriglet.semivariance(latest, [1]),
    (i) => fit(x, range(8).with(0, i % 100), { kernel: known.kernel, likelihood: 'poisson' }),
    () => {
      try {
        predict(latest, [[1, 2, 3]]);
      } catch (error) {
        if (error.code !== 'invalid-input') throw error;
      }
    },
  ];
  const start = memoryBytes();
  for (let i = 0; i < 100_000; i++) calls[i % calls.length](i);
  expect(memoryBytes()).toBe(start);
});

test('what is beyond a limit is refused before memory is taken, with the limit and the alternative', () => {
  const nested = range(10_000).reduce((inner) => ({ type: 'sum', terms: [inner] }), known.kernel);
  const shared = range(8).reduce((inner) => ({ type: 'product', terms: range(200).fill(inner) }), known.kernel);
  const levels = { site: many.y.map((_, i) => `site ${i}`) };
  for (const [call, message] of [
    [() => fit(many.x, many.y, { inference: 'exact' }), /limit is.*vecchia/],
    [
      () =>
        predict(
          { ...fit(many.x.slice(0, 30_000), many.y.slice(0, 30_000), { ...known, neighbors: 2 }), inference: 'exact' },
          x,
        ),
      /limit is.*vecchia/,
    ],
    [() => predict(model, million, { covariance: true }), /limit is.*simulate/],
    [() => simulate(model, million, { draws: 10_000 }), /limit is.*firstDraw/],
    [() => fit(x, y, { kernel: nested }), /nest 8 deep/],
    [() => fit(x, y, { kernel: shared }), /200 parameters/],
    [() => fit(many.x, many.y, { covariates: levels }), /limit is 200/],
    [() => fit(Array(2 ** 32 - 1), y), /25000000/],
    [() => kriglet.variogramCloud(many.x, many.y), /at most.*cutoff/],
  ]) {
    expectRefusal(call, 'limit-exceeded', message);
    expect(predict(model, x)).toEqual(before);
  }
  expect(memoryBytes()).toBeLessThan(100e6);
});

test('100 points onto a million cells, and arrays of 500,000, need little memory', () => {
  const hundred = fit(many.x.slice(0, 100), many.y.slice(0, 100), known);
  expectClose(
    predict(hundred, million).latent.variance.at(-1),
    predict(hundred, [[0.9995, 0.0005]]).latent.variance,
    1e-7,
  );
  const times = range(500_000);
  const { mean } = kriglet.krige(times, times, times, known, { nearest: 1, uncertainty: false });
  expectClose(mean, times);
  expect(memoryBytes()).toBeLessThan(300e6);
});

test('results and models outlive the growth of memory and the loss of their factors', () => {
  const start = memoryBytes();
  kriglet.standardNormals(25_000_000);
  expect(memoryBytes()).toBeGreaterThan(start);
  for (const i of range(100)) fit(x, y.with(0, i), known);
  expect(prediction).toEqual(before);
  expect(predict(model, x)).toEqual(before);
});
