// Inputs that break other libraries, through the worker: each ends as it does through the direct entry, with the same
// numbers, warnings or error, and the next call works.
import * as direct from 'kriglet';
import * as worker from 'kriglet/worker';
import { expect, test } from 'vitest';
import { survey } from '../bench/inputs.js';
import { expectIdentical, known, unitGrid } from './support.js';

await direct.init();
const { x, y } = survey(40, 1);
const long = survey(70_000, 2);
const model = direct.fit(x, y, known);
const saved = direct.saveModel(model);
const noiseless = { ...known, noiseVariance: 0 };
const onGlobe = (latitude) => x.map(([east, north]) => [175 + 10 * east, latitude - 5 * north]);
const nested = Array.from({ length: 10_000 }).reduce((inner) => ({ type: 'sum', terms: [inner] }), { type: 'rbf' });
const krige = (sites, values, ...options) => ['krige', sites, values, sites.slice(0, 5), ...options];

const answered = {
  'repeated sites without noise': krige([...x, x[0]], [...y, 5], noiseless),
  'repeated sites in a window': krige([...x, x[0]], [...y, 5], noiseless, { nearest: 5 }),
  'equal values': krige(
    x,
    y.map(() => 3),
  ),
  'all zero but one': krige(
    x,
    y.map((_, i) => Number(i === 0)),
  ),
  'one point': krige([[0, 0]], [1], known),
  'three points': krige(x.slice(0, 3), y.slice(0, 3)),
  'missing rows': krige(x.with(7, null).with(8, [NaN, 1]), y.with(9, undefined)),
  'far coordinates and small values': krige(
    x.map(([a, b]) => [3.5e6 + a, 5.6e6 + b]),
    y.map((value) => value * 1e-6),
  ),
  'rows in reverse': krige(x.toReversed(), y.toReversed()),
  'white noise': krige(x, Array.from(direct.standardNormals(40, 1))),
  'an RBF kernel on points almost touching': krige([0, 1e-9, 1], [1, 1, 2], {
    ...noiseless,
    kernel: { ...known.kernel, type: 'rbf' },
  }),
  'a small sill': krige(
    long.x.slice(0, 2000),
    long.y.slice(0, 2000).map((value) => value * 1e-4),
    { kernel: { ...known.kernel, variance: 1e-8 }, noiseVariance: 1e-9 },
  ),
  'a parameter on its bound': krige(x, y, { kernel: { type: 'rbf', lengthScale: { min: 5, max: 6 } } }),
  'across the date line at the pole': krige(onGlobe(90), y, { coordinates: 'lonlat' }),
  rainfall: krige(
    x,
    y.map((value) => Math.max(0, value) ** 2),
    { transform: 'sqrt' },
  ),
  'classes that separate': krige(
    x,
    x.map(([east]) => east > 0.5),
    { likelihood: 'bernoulli' },
  ),
  'one class': krige(
    x,
    y.map(() => 1),
    { likelihood: 'bernoulli' },
  ),
  'counts of zero': krige(
    x,
    y.map(() => 0),
    { likelihood: 'poisson' },
  ),
  'counts near a million': krige(
    x,
    y.map((value) => Math.round(1e6 + 1e4 * value)),
    { likelihood: 'poisson' },
  ),
  'a million cells': ['krige', x, y, unitGrid(1000, 1000), known, { uncertainty: false }],
  'an array of 500,000': ['krige', [0, 1], [0, 1], Array.from({ length: 500_000 }, (_, i) => i / 1e5), known],
};

const refused = {
  'points on a line with a linear trend': ['fit', x.map(([east]) => [east, east]), y, { mean: 'linear' }],
  'a number as a string': ['fit', x, y.with(4, '1.5')],
  'a string far down a long list': ['fit', long.x, long.y.with(60_000, '1.5')],
  'an infinity in a late part of the targets': ['predict', model, long.x.with(60_000, [Infinity, 0])],
  'a short row in a late part of the targets': ['predict', model, long.x.with(60_000, [0])],
  'a negative noise variance in a late part': [
    'predict',
    model,
    long.x,
    { noiseVariance: long.y.map(Math.abs).with(60_000, -1) },
  ],
  'unequal lengths': ['fit', x, y.slice(1)],
  'a misspelt option': ['fit', x, y, { kernal: {} }],
  'a misspelt option on a large map': ['predict', model, unitGrid(400, 400), { levle: 0.9 }],
  'options that are not an object': ['predict', model, unitGrid(400, 400), 0.9],
  'a negative number of draws': ['simulate', model, x, { draws: -1 }],
  'no arguments': ['predict'],
  'no model': ['simulate', null, x],
  'a cutoff below the smallest spacing': ['variogram', x, y, { cutoff: 1e-9 }],
  'a latitude beyond the pole': ['fit', onGlobe(120), y, { coordinates: 'lonlat' }],
  'a spherical kernel in four dimensions': [
    'fit',
    x.map((row) => [...row, ...row]),
    y,
    { kernel: { type: 'spherical' } },
  ],
  'a negative variance': ['fit', x, y, { kernel: { type: 'rbf', variance: -1 } }],
  'exact inference on 70,000 points': ['fit', long.x, long.y, { inference: 'exact' }],
  'the covariance of a million targets': ['predict', model, unitGrid(1000, 1000), { covariance: true }],
  'more draws than memory holds': ['simulate', model, unitGrid(1000, 1000), { draws: 10_000 }],
  'a saved model cut short': ['loadModel', saved.slice(0, -20)],
  'a saved model of a later format': ['loadModel', JSON.stringify({ ...JSON.parse(saved), format: 999 })],
};

const cases = (table) => Object.entries(table).map(([title, [name, ...args]]) => [title, name, args]);

test.each(cases(answered))('answers: %s', async (_, name, args) => {
  const result = await worker[name](...args);
  expect(result.mean.every(Number.isFinite)).toBe(true);
  expectIdentical(result, direct[name](...args));
});

async function expectRefusal(call, expected) {
  const error = await call.catch((reason) => reason);
  expect(error).toBeInstanceOf(worker.KrigletError);
  expect(error).toMatchObject(expected);
  expectIdentical(await worker.predict(model, x), direct.predict(model, x));
}

test.each(cases(refused))('refuses: %s', async (_, name, args) => {
  const { code, message } = await (async () => direct[name](...args))().catch((reason) => reason);
  await expectRefusal(worker[name](...args), { code, message });
});

test('refuses a kernel nested 10,000 deep, and one that holds itself', async () => {
  const endless = { type: 'sum', terms: [] };
  endless.terms.push(endless);
  for (const kernel of [nested, endless]) await expectRefusal(worker.fit(x, y, { kernel }), { code: 'limit-exceeded' });
});

test('refuses what cannot be sent to a worker', async () => {
  await expectRefusal(worker.fit(x, y, { mean: () => 0 }), { code: 'invalid-input' });
});

test('ten thousand fits leave memory flat', async () => {
  await worker.init({ workers: 1 });
  const [sites, values] = [x.slice(0, 10), y.slice(0, 10)];
  const fitMany = (first) =>
    Promise.all(Array.from({ length: 5000 }, (_, i) => worker.fit(sites, values.with(0, first + i), known)));
  await fitMany(0);
  const halfway = worker.workerMemory();
  await fitMany(5000);
  expect(worker.workerMemory()).toEqual(halfway);
});
