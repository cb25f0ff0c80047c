import { crossValidate, fit, grid, kernelWeights, krige, krigingWeights, predict, prior, variogram } from 'kriglet';
import { describe, expect, test } from 'vitest';
import { denseKriging, distance, expectation, normalCdf, Z_95 } from './dense.js';
import {
  average,
  codes,
  expectClose,
  expectRefusal,
  expectSamePrediction,
  known,
  range,
  sum,
  survey,
} from './support.js';

const { x, y } = survey(30, 1);
const targets = survey(5, 2).x;
const model = fit(x, y, known);
const dense = denseKriging(x, y);
const variances = (system) => targets.map((target) => system.covariance(target));

test('every form of points gives the same model, and inputs are copied', () => {
  const columns = [0, 1].map((axis) => Float64Array.from(x, (row) => row[axis]));
  const values = Float64Array.from(y);
  const copy = fit({ columns }, values, known);
  for (const array of [values, ...columns]) array.fill(0);
  expect(copy).toEqual(model);
  expect(
    fit(
      x.map((row) => Float64Array.from(row)),
      y,
      known,
    ),
  ).toEqual(model);
  expect(fit(Int16Array.from(range(30)), y, known)).toEqual(
    fit(
      range(30).map((i) => [i]),
      y,
      known,
    ),
  );
});

test('a model with other parameters predicts with them, and can be spread into options', () => {
  const noisier = denseKriging(x, y, { noise: x.map(() => 1) });
  expectClose(predict({ ...model, noiseVariance: 1 }, targets).mean, targets.map(noisier.mean));
  expect(krige(x, y, targets, { ...model })).toEqual(predict(model, targets));
  expectClose(
    predict(prior(model), targets).mean,
    targets.map(() => dense.coefficients[0]),
  );
});

test('known noise for each row', () => {
  const noise = x.map((_, i) => (i % 3) / 10);
  const own = fit(x, y, { ...known, noiseVariance: noise });
  const expected = variances(denseKriging(x, y, { noise }));
  expectClose(
    predict(own, targets).observation.variance,
    expected.map((variance) => variance + 0.1),
  );
  expectClose(
    predict(own, targets, { noiseVariance: range(5) }).observation.variance,
    expected.map((variance, i) => variance + i),
  );
});

test('weights', () => {
  expectClose(kernelWeights(model), dense.alpha);
  expectClose(krigingWeights(model, targets[0]), dense.weights(targets[0]));
  const nearest = x.toSorted((a, b) => distance(a, targets[0]) - distance(b, targets[0])).slice(0, 6);
  const local = denseKriging(nearest, range(6)).weights(targets[0]);
  expectClose(
    krigingWeights(model, targets[0], { nearest: 6 }),
    x.map((site) => local[nearest.indexOf(site)] ?? 0),
  );
  const simple = denseKriging(x, y, { terms: () => [] });
  expectClose(krigingWeights(fit(x, y, { ...known, mean: 0 }), targets[0]), simple.weights(targets[0]));
});

test('an empty window gives the prior if the mean is known, and NaN with a warning if not', () => {
  const options = { maxDistance: 0.1 };
  const { latent } = krige(x, y, [[5, 5]], { ...known, mean: 2 }, options);
  expectClose([latent.mean, latent.variance], [2, 1]);
  const unknown = predict(model, [[5, 5]], options);
  expect([unknown.mean[0], codes(unknown)]).toEqual([NaN, ['empty-window']]);
});

test('a block has the mean and variance of the average over it', () => {
  const cells = grid({ extent: [0.2, 0.3, 0.6, 0.4], width: 2, height: 1 });
  const smooth = fit(x, y, { ...known, kernel: { ...known.kernel, type: 'rbf' }, mean: 'quadratic' });
  const inside = predict(smooth, grid({ extent: [0.2, 0.3, 0.4, 0.4], width: 30, height: 30 }), { covariance: true });
  const blocks = predict(smooth, cells, { block: true });
  expectClose(blocks.mean[0], average(inside.mean), 1e-3);
  expectClose(blocks.latent.variance[0], average(inside.latent.covariance), 1e-3);
  expectSamePrediction(
    predict(
      smooth,
      [
        [0.3, 0.35],
        [0.5, 0.35],
      ],
      { block: [0.2, 0.1] },
    ),
    blocks,
  );
  expectSamePrediction(predict(smooth, cells, { block: true, nearest: 30 }), blocks);
});

test('a nugget term averages out over a block, as noise does', () => {
  const kernel = { type: 'sum', terms: [known.kernel, { type: 'nugget', variance: 0.09 }] };
  const options = { block: [0.1, 0.1] };
  const { latent } = krige(x, y, targets, { kernel, noiseVariance: 0 }, options);
  expectClose(latent.variance, predict(model, targets, options).latent.variance);
});

describe('named covariates', () => {
  const soil = ([east]) => (east < 0.3 ? 'sand' : east < 0.6 ? 'clay' : 'peat');
  const depth = ([, north]) => Math.sin(5 * north);
  const at = (points) => ({ soil: points.map(soil), depth: points.map(depth) });
  const drift = fit(x, y, { ...known, covariates: at(x) });

  test('a factor has an indicator for each level but the first', () => {
    const system = denseKriging(x, y, {
      terms: (p) => [1, Number(soil(p) === 'peat'), Number(soil(p) === 'sand'), depth(p)],
    });
    expect(drift.coefficientNames).toEqual(['intercept', 'soil: peat', 'soil: sand', 'depth']);
    expectClose(drift.coefficients, system.coefficients);
    const { latent } = predict(drift, targets, { covariates: { depth: targets.map(depth), soil: targets.map(soil) } });
    expectClose(latent.mean, targets.map(system.mean));
    expectClose(latent.variance, variances(system));
  });

  test('the targets need the same columns and known levels', () => {
    expectRefusal(() => predict(drift, targets), 'invalid-input', /soil, depth/);
    const covariates = { ...at(targets), soil: targets.map(soil).with(2, 'rock') };
    expectRefusal(() => predict(drift, targets, { covariates }), 'invalid-input', /soil\[2\].*rock.*clay, peat, sand/);
  });
});

test('exceedance is the upper tail, of the function and of a measurement', () => {
  const { exceedance, observation } = predict(model, targets, { threshold: 0.3 });
  const tail = (noise) =>
    targets.map((target) => normalCdf((dense.mean(target) - 0.3) / Math.sqrt(dense.covariance(target) + noise)));
  expectClose(exceedance, tail(0));
  expectClose(observation.exceedance, tail(0.09));
});

test('a conformal interval takes the ⌈(n + 1) · level⌉-th smallest error', () => {
  const conformal = crossValidate(model);
  const factor = conformal.zScore.map(Math.abs).sort()[Math.ceil(31 * 0.9) - 1];
  const { observation } = predict(model, targets, { conformal, level: 0.9 });
  expectClose(
    observation.upper,
    observation.mean.map((mean, i) => mean + factor * Math.sqrt(observation.variance[i])),
  );
  expect(() => predict(model, targets, { conformal, level: 0.99 })).toThrow(/at least 99/);
});

describe.each([
  ['log', Math.log, Math.exp, (v) => 1 / v],
  [{ type: 'log', shift: 2 }, (v) => Math.log(v + 2), (f) => Math.exp(f) - 2, (v) => 1 / (v + 2)],
  ['sqrt', Math.sqrt, (f) => f * f, (v) => 0.5 / Math.sqrt(v)],
  [{ type: 'boxCox', lambda: 0.3 }, (v) => (v ** 0.3 - 1) / 0.3, (f) => (1 + 0.3 * f) ** (1 / 0.3), (v) => v ** -0.7],
])('the transform %j', (transform, forward, back, slope) => {
  const values = y.map((value) => back(15 + value));
  const transformed = fit(x, values, { ...known, transform });
  const system = denseKriging(x, values.map(forward));

  test('gives unbiased means, and intervals and exceedances on the scale of the data', () => {
    const { mean, upper, exceedance, observation } = predict(transformed, targets, { threshold: back(15) });
    const over = (g, noise) =>
      targets.map((target) => expectation(g, system.mean(target), system.covariance(target) + noise));
    expectClose(mean, over(back, 0));
    expectClose(observation.mean, over(back, 0.09));
    expectClose(
      observation.variance,
      over((f) => back(f) ** 2, 0.09).map((square, i) => square - observation.mean[i] ** 2),
      1e-7,
    );
    expectClose(
      upper,
      targets.map((target) => back(system.mean(target) + Z_95 * Math.sqrt(system.covariance(target)))),
    );
    expectClose(
      exceedance,
      targets.map((target) => normalCdf((system.mean(target) - 15) / Math.sqrt(system.covariance(target)))),
    );
  });

  test('has its Jacobian in the likelihood, and applies to the variogram', () => {
    expectClose(transformed.logLikelihood, system.ml() + sum(values.map((value) => Math.log(slope(value)))));
    expectClose(variogram(x, values, { transform }).gamma, variogram(x, values.map(forward)).gamma);
  });
});

test("Box–Cox's estimated λ beats every fixed one, and stays in [0, 1]", () => {
  const many = survey(80, 3);
  const values = many.y.map((value) => (3 + value) ** 2.5);
  const best = fit(many.x, values, { transform: 'boxCox' });
  for (const lambda of [0, 0.25, 0.5, 0.75, 1]) {
    expect(best.logLikelihood).toBeGreaterThan(
      fit(many.x, values, { transform: { type: 'boxCox', lambda } }).logLikelihood - 1e-6,
    );
  }
  expect(
    fit(
      many.x,
      many.y.map((value) => (4 + value) ** 0.1),
      { transform: 'boxCox' },
    ).transform.lambda,
  ).toBe(1);
});

test('blockSize changes no result', () => {
  expectSamePrediction(predict(model, x, { blockSize: 7 }), predict(model, x), 1e-12);
});
