// The worker entry gives exactly what the direct entry gives, whose numbers the other tests check.
import * as direct from 'kriglet';
import * as worker from 'kriglet/worker';
import { beforeAll, describe, expect, test } from 'vitest';
import { asColumns, survey } from '../bench/inputs.js';
import { expectIdentical, known, unitGrid } from './support.js';

await direct.init();
const { x, y } = survey(60, 1);
const model = direct.fit(x, y, { kernel: { type: 'exponential' } });
const axis = (path) => ({ path, values: [0.1, 0.2] });

const calls = {
  fit: [x, y, { kernel: { type: 'rbf' }, mean: 'linear' }],
  prior: [known],
  selectModel: [x, y],
  saveModel: [model],
  loadModel: [direct.saveModel(model)],
  predict: [model, x, { covariance: true, threshold: 1 }],
  krige: [x, y, unitGrid(5, 4), known, { nearest: 8 }],
  simulate: [model, x, { draws: 3, seed: 1 }],
  standardNormals: [5, 1],
  krigingWeights: [model, [0.5, 0.5]],
  kernelWeights: [model],
  neighborSets: [x, { neighbors: 4 }],
  profile: [model, 'kernel.lengthScale'],
  likelihoodSurface: [model, axis('kernel.lengthScale'), axis('noiseVariance')],
  standardErrors: [model],
  crossValidate: [model, { folds: 5 }],
  score: [model, x, y],
  variogram: [x, y],
  variogramCloud: [x, y],
  variogramMap: [x, y],
  fitVariogram: [direct.variogram(x, y)],
  semivariance: [model, [0, 0.1]],
  covariance: [model, [0, 0.1]],
  fromVariogramModel: [{ model: 'spherical', partialSill: 1, range: 2 }],
  toVariogramModel: [model],
};

test('it has every export of the direct entry, and each is tried below', () => {
  const onThePage = ['init', 'KrigletError', 'grid', 'gridAxes'];
  expect(Object.keys(direct).sort()).toEqual([...Object.keys(calls), ...onThePage].sort());
  expect(Object.keys(worker).sort()).toEqual([...Object.keys(direct), 'terminate', 'workerMemory'].sort());
});

test.each(Object.entries(calls))('%s', async (name, args) => {
  const before = structuredClone(args);
  expectIdentical(await worker[name](...args), direct[name](...args));
  expectIdentical(args, before);
});

const many = survey(70_000, 2);
const large = survey(21_000, 3);
const triangle = {
  type: 'Polygon',
  coordinates: [
    [
      [0, 0],
      [1, 0.2],
      [0.3, 1],
      [0, 0],
    ],
  ],
};
const habitat = (rows) => rows.map(([east]) => (east < 0.4 ? 'fen' : 'wood'));
const withFactor = direct.fit(x, y, { ...known, covariates: { habitat: habitat(x), depth: y.map(Math.cos) } });
const withCounts = direct.fit(x, survey(60, 1).counts(), { kernel: known.kernel, likelihood: 'poisson' });
const sparse = direct.fit(x, y, { ...known, inference: 'vecchia', neighbors: 10 });

const sharedCalls = [
  ['a grid', 'predict', model, unitGrid(260, 300)],
  ['a masked Mercator grid', 'predict', model, unitGrid(260, 300, { mask: triangle, rows: 'mercator' })],
  ['a grid of means', 'predict', model, unitGrid(260, 300), { uncertainty: false }],
  ['a grid in windows, some of them empty', 'predict', model, unitGrid(260, 300), { maxDistance: 0.05 }],
  ['a grid of blocks', 'predict', model, unitGrid(260, 130), { block: true, uncertainty: false }],
  ['a grid from a Vecchia model', 'predict', sparse, unitGrid(260, 300)],
  ['rows, one of them missing', 'predict', model, many.x.with(50_000, null), { threshold: 0 }],
  [
    'columns with covariates',
    'predict',
    withFactor,
    asColumns(many.x),
    { covariates: { habitat: habitat(many.x), depth: many.y } },
  ],
  ['counts with exposures', 'predict', withCounts, many.x, { exposure: many.y.map(Math.exp) }],
  ['kriging, with a warning from the fit', 'krige', x, y.with(3, NaN), unitGrid(260, 300), known],
  ['draws', 'simulate', model, unitGrid(20, 20), { draws: 2001, seed: 4, firstDraw: 2, scale: 'observation' }],
  ['draws on a large grid', 'simulate', model, unitGrid(150, 150), { draws: 37, seed: 4 }],
  ['a Vecchia fit', 'fit', large.x, large.y, { kernel: { type: 'exponential' }, mean: 'linear', inference: 'vecchia' }],
];

describe.each(sharedCalls.map(([title, name, ...args]) => [title, name, args]))('shared work: %s', (_, name, args) => {
  let whole;
  beforeAll(() => void (whole = direct[name](...args)));

  test.each([1, 3])('on %i workers', async (workers) => {
    worker.terminate();
    await worker.init({ workers });
    expectIdentical(await worker[name](...args), whole);
    expect(worker.workerMemory().length > 1).toBe(workers > 1);
  });
});

test('draws without a seed differ from each other, though made in parts', async () => {
  await worker.init({ workers: 2 });
  const draws = await worker.simulate(model, unitGrid(20, 20), { draws: 2000 });
  expect(new Set(draws.map((draw) => draw[0])).size).toBe(2000);
});
