import {
  crossValidate,
  fit,
  likelihoodSurface,
  predict,
  prior,
  profile,
  score,
  selectModel,
  simulate,
  standardErrors,
} from 'kriglet';
import { describe, expect, test } from 'vitest';
import { denseKriging, invert, normalCdf, Z_95 } from './dense.js';
import { average, codes, expectClose, expectRefusal, expectSamePrediction, known, range, survey } from './support.js';

const { x, y } = survey(60, 1);
const fixed = fit(x, y, known);

describe('folds', () => {
  const quadrant = ([east, north]) =>
    [east, north].map((value, d) => value - Math.min(...x.map((row) => row[d])) >= 0.5).join();

  describe.each([{ inference: 'exact' }, { inference: 'vecchia', neighbors: 60 }])('$inference', (method) => {
    test.each([
      ['numbers', range(60).map((i) => i % 5)],
      ['labels', range(60).map((i) => 'abc'[i % 3])],
      ['spatial blocks', x.map(quadrant), { blockSize: 0.5 }],
    ])('given as %s equal fitting without each', (_, labels, folds = labels) => {
      const { mean, variance } = crossValidate(fit(x, y, { ...known, ...method }), { folds });
      for (const row of [0, 1, 2]) {
        const isKept = (_, i) => labels[i] !== labels[row];
        const rest = denseKriging(x.filter(isKept), y.filter(isKept));
        expectClose([mean[row], variance[row]], [rest.mean(x[row]), rest.covariance(x[row]) + 0.09]);
      }
    });
  });

  test('at random follow their seed, and as many as rows are leave-one-out', () => {
    const means = (options) => crossValidate(fixed, options).mean;
    expect(means({ folds: 5, seed: 1 })).toEqual(means({ folds: 5, seed: 1 }));
    expect(means({ folds: 5, seed: 1 })).not.toEqual(means({ folds: 5, seed: 2 }));
    expectClose(means({ folds: 60 }), means());
    expectRefusal(() => means({ folds: 61 }), 'invalid-option', /only 60 rows/);
  });

  test('that hold all of a level leave those rows unscored', () => {
    const result = crossValidate(
      fit(x, y, { ...known, covariates: { soil: range(60).map((i) => (i ? 'clay' : 'peat')) } }),
    );
    expect([result.mean[0], codes(result)]).toEqual([NaN, ['unpredictable-rows']]);
    expectClose(result.mae, average(result.residual.slice(1).map(Math.abs)));
  });
});

test('held-out scores follow their definitions', () => {
  const held = survey(20, 1, 'gridded');
  const dense = denseKriging(x, y);
  const deviations = held.x.map((site) => Math.sqrt(dense.covariance(site) + 0.09));
  const z = held.x.map((site, i) => (held.y[i] - dense.mean(site)) / deviations[i]);
  const over = (term) => average(z.map((value, i) => term(value, deviations[i])));
  const density = (value) => Math.exp(-(value ** 2) / 2) / Math.sqrt(2 * Math.PI);
  const scores = score(fixed, held.x, held.y);
  expectClose(scores.pit, z.map(normalCdf));
  expectClose(
    scores.rmse ** 2,
    over((value, sd) => (value * sd) ** 2),
  );
  expectClose(
    scores.coverage,
    over((value) => Math.abs(value) < Z_95),
  );
  expectClose(
    scores.logScore,
    over((value, sd) => Math.log(density(value) / sd)),
  );
  expectClose(
    scores.crps,
    over((value, sd) => sd * (value * (2 * normalCdf(value) - 1) + 2 * density(value) - Math.PI ** -0.5)),
  );
});

describe.each([
  ['Gaussian data', survey(120, 2).y, {}],
  ['REML', survey(120, 2).y, { estimator: 'reml', mean: 'linear' }],
  ['counts', survey(120, 2).counts(), { likelihood: 'poisson' }],
])('the likelihood of %s', (_, values, options) => {
  const sites = survey(120, 2).x;
  const fitted = (kernel, more) => fit(sites, values, { ...options, kernel: { type: 'matern', ...kernel }, ...more });
  const model = fitted();

  test('has a profile that equals fitting again, with an interval where it drops by χ²/2', () => {
    const curve = profile(model, 'kernel.lengthScale', { values: [0.1, 0.2] });
    expectClose(
      curve.logLikelihood,
      [0.1, 0.2].map((lengthScale) => fitted({ lengthScale }).logLikelihood),
      1e-6,
    );
    const drops = curve.interval.map((lengthScale) => model.logLikelihood - fitted({ lengthScale }).logLikelihood);
    expectClose(drops, [Z_95 ** 2 / 2, Z_95 ** 2 / 2], 1e-4);
  });

  test('has a surface that equals fitting again', () => {
    const [variances, lengths] = [
      [0.5, 1, 2],
      [0.1, 0.2],
    ];
    const axes = [
      { path: 'kernel.variance', values: variances },
      { path: 'kernel.lengthScale', values: lengths },
    ];
    const heights = (more) =>
      lengths.map((lengthScale) => variances.map((variance) => fitted({ variance, lengthScale }, more).logLikelihood));
    expectClose(likelihoodSurface(model, ...axes).logLikelihood, heights(), 1e-5);
    expectClose(
      likelihoodSurface(model, ...axes, { others: 'fixed' }).logLikelihood,
      heights({ noiseVariance: model.noiseVariance }),
    );
  });

  test('has standard errors that match its curvature', () => {
    const peak = model.trace.at(-1).values;
    const height = (i, a, j, b) => {
      const [variance, lengthScale, noiseVariance] = peak.map(
        (value, k) => value * (1 + 0.003 * (a * (k === i) + b * (k === j))),
      );
      return fitted({ variance, lengthScale }, { noiseVariance }).logLikelihood;
    };
    const curvature = (i, j) =>
      (height(i, 1, j, -1) + height(i, -1, j, 1) - height(i, 1, j, 1) - height(i, -1, j, -1)) / 0.006 ** 2;
    const { solve } = invert(peak.map((_, i) => peak.map((_, j) => curvature(i, j))));
    const errors = standardErrors(model);
    model.estimated.forEach(({ path }, i) =>
      expectClose(errors[path], peak[i] * Math.sqrt(solve(peak.map((_, k) => Number(k === i)))[i]), 2e-3),
    );
  });

  test('rises along the trace', () => {
    const heights = model.trace.map((step) => step.logLikelihood);
    expect(heights.length).toBeGreaterThan(1);
    expectClose(
      heights,
      heights.toSorted((a, b) => a - b),
    );
    expect(heights.at(-1)).toBe(model.logLikelihood);
  });
});

test('a profile that never drops far enough ends at the bound, with a warning', () => {
  const model = fit(x, y, { kernel: { type: 'matern', lengthScale: { min: 0.14, max: 0.15 } } });
  const curve = profile(model, 'kernel.lengthScale');
  expect([curve.interval, codes(curve)[0]]).toEqual([[0.14, 0.15], 'open-interval']);
  expectRefusal(() => profile(model, 'range'), 'invalid-option', /kernel.lengthScale/);
});

describe('selectModel', () => {
  const sites = survey(120, 3).x;
  const drawn = (kernel) =>
    simulate(prior({ kernel, noiseVariance: 1e-3 }), sites, { seed: 1, scale: 'observation' })[0];

  test('ranks by AIC, with leave-one-out scores, and finds a smooth field and its anisotropy', () => {
    const ranked = selectModel(
      sites,
      drawn({ type: 'rbf', variance: 1, lengthScale: 0.4, anisotropy: { angle: 45, ratio: 0.3 } }),
    );
    expect(ranked[0].name).toBe('Gaussian (RBF), anisotropic');
    expect(ranked.map(({ aic }) => aic)).toEqual(ranked.map(({ aic }) => aic).sort((a, b) => a - b));
    expectClose(ranked[0].aic, 2 * 6 - 2 * ranked[0].model.logLikelihood);
    for (const { model, scores } of ranked) expect(crossValidate(model)).toMatchObject(scores);
  });

  test('compares a power variogram with the others by one estimator', () => {
    const ranked = selectModel(x, y, { kernels: [{ type: 'rbf' }, { type: 'power' }] });
    expect(ranked.map(({ model }) => model.estimator)).toEqual(['reml', 'reml']);
  });
});

describe('parameterUncertainty', () => {
  test('changes nothing where nothing was estimated', () => {
    expectSamePrediction(predict(fixed, x, { parameterUncertainty: true }), predict(fixed, x));
  });

  test('brings the coverage of small surveys up to its level', () => {
    const truth = prior({ kernel: { type: 'rbf', variance: 1, lengthScale: 0.15 } });
    const noise = prior({ kernel: { type: 'nugget', variance: 0.09 } });
    const coverages = range(150).map((seed) => {
      const sites = survey(50, seed + 1).x.map(([east]) => east);
      const [f] = simulate(truth, sites, { seed });
      const [errors] = simulate(noise, sites, { seed: -1 - seed });
      const model = fit(
        sites.slice(0, 20),
        range(20).map((i) => f[i] + errors[i]),
        { kernel: { type: 'rbf' } },
      );
      return [false, true].map((parameterUncertainty) => {
        const { lower, upper } = predict(model, sites, { parameterUncertainty });
        return average(f.map((value, i) => value >= lower[i] && value <= upper[i]));
      });
    });
    const [plugIn, full] = [0, 1].map((arm) => average(coverages.map((pair) => pair[arm])));
    expect(plugIn).toBeLessThan(0.92);
    expect(Math.abs(full - 0.95)).toBeLessThan(0.02);
  });
});
