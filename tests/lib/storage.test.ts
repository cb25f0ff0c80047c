import { readFileSync } from 'node:fs';
import { fit, loadModel, predict, prior, saveModel } from 'kriglet';
import { expect, test } from 'vitest';
import { denseKriging } from './dense.js';
import { expectClose, expectRefusal, known, survey } from './support.js';

const { x, y } = survey(20, 1);
const model = fit(x, y, { kernel: { type: 'rbf', anisotropy: {} } });
const saved = saveModel(model);

// This file was written by release 0.1.0. Never write it again: every later release must open it.
test('a file of format 1 opens, and predicts from its data', () => {
  const kept = loadModel(readFileSync(new URL('format-1.json', import.meta.url), 'utf8'));
  const sites = [
    [0, 0],
    [0.3, 0.1],
    [0.1, 0.4],
    [0.5, 0.5],
    [0.2, 0.2],
  ];
  const isPeat = (site) => Number(site[1] > 0.3);
  const dense = denseKriging(sites, [2, 3, 5, 7, 4].map(Math.log), { terms: (site) => [1, isPeat(site)] });
  const { latent } = predict(kept, [[0.25, 0.35]], { covariates: { soil: ['peat'] } });
  expectClose([latent.mean, latent.variance], [dense.mean([0.25, 0.35]), dense.covariance([0.25, 0.35])]);
});

test('a prior, missing rows, open bounds and labels come back as they were', () => {
  const labels = y.map((value) => (value > 0 ? 'présent "1"' : 'absent'));
  for (const each of [model, prior(known), fit(x.with(3, null), labels, { likelihood: 'bernoulli' })]) {
    expect(loadModel(saveModel(each))).toEqual(each);
  }
});

test('a file may be indented, have its keys sorted, start with a byte-order mark and hold other keys', () => {
  const sorted = (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  expect(loadModel(`\ufeff${JSON.stringify({ title: 'Zinc', ...JSON.parse(saved) }, sorted, 2)}\n`)).toEqual(model);
});

test.each([
  ['cut short', saved.slice(0, -20), /cut short/],
  ['edited', saved.replace('"rbf"', '"exponential"'), /edited/],
  ['from a later format', saved.replace('"format":1', '"format":2'), /format 2.*update/],
  ['some other JSON', '{"type":"Feature"}', /not a saved model/],
  ['nested without end', `{"format":1,"model":${'['.repeat(10_000)}${']'.repeat(10_000)}}`, /nested/],
  ['already parsed', JSON.parse(saved), /text/],
])('a file that is %s is refused', (_, text, message) =>
  expectRefusal(() => loadModel(text), 'invalid-model', message),
);

test('a model that went through JSON.stringify points to saveModel', () => {
  expectRefusal(() => predict(JSON.parse(JSON.stringify(model)), x), 'invalid-model', /saveModel/);
});
