// Inputs that break other libraries, and the right result for each. tests/worker shows that the worker agrees.
import * as kriglet from 'kriglet';
import { crossValidate, fit, fitVariogram, krige, predict, simulate, variogram } from 'kriglet';
import { describe, expect, test } from 'vitest';
import { denseKriging } from './dense.js';
import {
  average,
  codes,
  columnsOf,
  expectClose,
  expectFinite,
  expectRefusal,
  expectSamePrediction,
  expectSound,
  known,
  noiseless,
  range,
  survey,
} from './support.js';

const { x, y } = survey(40, 1);
const targets = survey(6, 2).x;
const counts = survey(40, 1).counts();
const methods = [{ inference: 'exact' }, { inference: 'vecchia', neighbors: 10 }];

/** Everything that a model can be asked, none of it NaN or infinite. */
function expectUsable(model, at = targets) {
  for (const options of [{ covariance: true }, { nearest: 8 }, { parameterUncertainty: true }]) {
    expectSound(predict(model, at, options));
  }
  expectFinite(
    model.logLikelihood,
    model.coefficients,
    kriglet.kernelWeights(model),
    kriglet.krigingWeights(model, at[0]),
  );
  expectFinite(simulate(model, at, { seed: 1, scale: 'observation' }));
  expectSamePrediction(predict(kriglet.loadModel(kriglet.saveModel(model)), at), predict(model, at), 0);
}

describe.each(methods)('$inference', (method) => {
  const [sites, values] = [
    [...x, x[0], x[0]],
    [...y, y[0] + 1, y[0] + 2],
  ];

  test('rows at one site, with noise, are all used', () => {
    const model = fit(sites, values, { ...known, ...method, neighbors: 50 });
    expect(model.warnings).toEqual([]);
    expectClose(predict(model, targets).mean, targets.map(denseKriging(sites, values).mean));
    expectUsable(fit(sites, values, method));
  });

  test('rows at one site, without noise, are averaged', () => {
    const model = fit(sites, values, { ...noiseless, ...method });
    const averaged = fit(x, y.with(0, y[0] + 1), { ...noiseless, ...method });
    expect(codes(model)).toEqual(['duplicate-sites']);
    for (const options of [{}, { nearest: 3 }, { maxDistance: 0.5 }]) {
      expectSamePrediction(predict(model, targets, options), predict(averaged, targets, options));
    }
    expectUsable(model);
    expectFinite(crossValidate(model).zScore, crossValidate(model, { folds: 4, nearest: 5 }).zScore);
  });

  test('rows at one site, with a nugget term and no noise, are averaged', () => {
    const kernel = { type: 'sum', terms: [known.kernel, { type: 'nugget', variance: 0.1 }] };
    expectClose(krige(sites, values, [x[0]], { ...noiseless, kernel, ...method }).mean, [y[0] + 1]);
  });

  test.each([0, 3, -1e9])('values that all equal %d', (level) => {
    const model = fit(
      x,
      y.map(() => level),
      method,
    );
    expect(codes(model)).toContain('constant-data');
    expectClose(
      predict(model, targets).mean,
      targets.map(() => level),
    );
    expectClose(
      crossValidate(model).mean,
      y.map(() => level),
    );
    expectUsable(model);
  });

  test('values that are all zero but one', () => {
    const model = fit(
      x,
      y.map((_, i) => Number(i === 0)),
      method,
    );
    expect(codes(model)).toContain('no-structure');
    expectUsable(model);
  });

  test.each([1, 2, 3])('%i points', (count) => {
    const model = fit(x.slice(0, count), y.slice(0, count), method);
    expect(codes(model)).toContain('few-points');
    expectUsable(model);
    expectUsable(fit(x.slice(0, count), counts.slice(0, count), { ...method, likelihood: 'poisson' }));
  });

  test('targets on the sites, without noise, get the data and no variance', () => {
    const model = fit(x, y, { ...noiseless, ...method });
    for (const options of [{}, { nearest: 5 }]) {
      const { mean, observation } = predict(model, x, options);
      expectClose(mean, y);
      expect(observation.variance).toEqual(new Float64Array(x.length));
    }
    expectClose(simulate(model, x, { seed: 1 })[0], y);
  });

  test('an RBF kernel without noise, on points that almost touch, gets a little jitter', () => {
    const sites = [0, 1e-9, 2e-9, 0.3, 1];
    const model = fit(sites, sites.map(Math.cos), {
      kernel: { ...known.kernel, type: 'rbf' },
      noiseVariance: 0,
      ...method,
    });
    expect(codes(model)).toEqual(['jitter']);
    expectClose(predict(model, sites).mean, sites.map(Math.cos), 1e-8);
    expectUsable(model, [0, 0.5]);
  });

  test.each([
    ['far coordinates', ([a, b]) => [3.5e6 + 1000 * a, 5.6e6 + 1000 * b], 1, 0],
    ['large values', (point) => point, 1e4, 0],
    ['small values', (point) => point, 1e-6, 0],
    ['values far from zero', (point) => point, 1, 1e6],
  ])('%s give the same map, rescaled', (_, move, scale, shift) => {
    for (const mean of ['constant', 'linear']) {
      const standard = krige(x, y, targets, { mean, ...method });
      const moved = krige(
        x.map(move),
        y.map((value) => scale * value + shift),
        targets.map(move),
        { mean, ...method },
      );
      expectClose(
        moved.mean.map((value) => (value - shift) / scale),
        standard.mean,
        1e-5,
      );
      expectClose(
        moved.latent.variance.map((value) => value / scale ** 2),
        standard.latent.variance,
        1e-5,
      );
    }
  });

  test('missing rows are left out and counted, and results keep their places', () => {
    const sites = [null, [NaN, 1], [0, undefined], [0, 0], [0, 1], [1, 1], [1, 0], ...x];
    const depth = x.map(([east]) => Math.sin(9 * east));
    const model = fit(sites, [1, 1, 1, NaN, null, undefined, 1, ...y], {
      ...method,
      covariates: [1, 1, 1, 1, 1, 1, null, ...depth],
    });
    const clean = fit(x, y, { ...method, covariates: depth });
    expect(model.warnings[0]).toEqual({ code: 'missing-rows', message: expect.stringContaining('7 of 47') });
    expect(model.kernel).toEqual(clean.kernel);
    for (const perRow of [
      (each) => crossValidate(each).zScore,
      (each) => crossValidate(each, { folds: 5 }).mean,
      (each) => crossValidate(each, { nearest: 9 }).variance,
      (each) => kriglet.krigingWeights(each, targets[0], { covariates: [0] }),
      kriglet.kernelWeights,
    ]) {
      expectClose(perRow(model), [...range(7).fill(NaN), ...perRow(clean)], 0);
    }
  });

  test('classes that separate, one class, counts of zero and counts near a million', () => {
    const east = x.map(([coordinate]) => coordinate > 0.5);
    const separated = fit(x, east, { ...method, likelihood: 'bernoulli' });
    expect(Array.from(predict(separated, x).mean, (p) => p > 0.5)).toEqual(east);
    const byTrend = fit(x, east, { ...method, likelihood: 'bernoulli', mean: 'linear' });
    const always = fit(
      x,
      y.map(() => 1),
      { ...method, likelihood: 'bernoulli' },
    );
    const never = fit(
      x,
      y.map(() => 0),
      { ...method, likelihood: 'poisson' },
    );
    for (const model of [byTrend, always, never]) expect(codes(model)).toContain('unbounded-mean');
    expect(Math.min(...predict(always, targets).mean)).toBeGreaterThan(0.9);
    expect(Math.max(...predict(never, targets).mean)).toBeLessThan(0.1);
    const huge = y.map((value) => Math.round(1e6 * Math.exp(0.1 * value)));
    const crowded = fit(x, huge, { ...method, likelihood: 'poisson' });
    expectClose(predict(crowded, x).mean, huge, 2e-3);
    for (const model of [separated, byTrend, always, never, crowded]) expectUsable(model);
  });
});

test('equal values have a flat variogram, which can be fitted and kriged with', () => {
  const values = y.map(() => 3);
  const empirical = variogram(x, values);
  expect(Math.max(...empirical.gamma)).toBe(0);
  const found = fitVariogram(empirical);
  expect(codes(found)).toContain('constant-data');
  expectClose(
    krige(x, values, targets, found).mean,
    targets.map(() => 3),
  );
  expectClose(
    predict(kriglet.selectModel(x, values)[0].model, targets).mean,
    targets.map(() => 3),
  );
});

test('what cannot be estimated is named', () => {
  const line = x.map(([east]) => [east, 2 * east + 1]);
  expectRefusal(() => fit(line, y, { mean: 'linear' }), 'insufficient-data', /'y' cannot be estimated.*simpler mean/);
  expectRefusal(() => variogram(line, y, { mean: 'linear' }), 'insufficient-data', /'y' cannot be estimated/);
  expectRefusal(() => fit(x.slice(0, 2), [1, 2], { mean: 'linear' }), 'insufficient-data', /3 unknown.*2 complete/);
  expectRefusal(() => fit([], []), 'insufficient-data', /prior/);
  expectRefusal(() => fit([1, 2], [NaN, null]), 'insufficient-data', /Every row/);
  expectRefusal(() => variogram([1], [1]), 'insufficient-data', /two points/);
  expectRefusal(() => crossValidate(fit([1], [1])), 'insufficient-data', /two rows/);
  expectUsable(fit(line, y));
});

test('missing rows are left out of variograms, neighbour sets and scores, and a missing target gives NaN', () => {
  const [sites, values] = [
    [null, [0, 0], ...x],
    [1, NaN, ...y],
  ];
  for (const name of ['variogram', 'variogramCloud', 'variogramMap']) {
    expectClose(kriglet[name](sites, values).gamma, kriglet[name](x, y).gamma, 0);
    expect(codes(kriglet[name](sites, values))).toEqual(['missing-rows']);
  }
  expect(kriglet.variogramCloud(sites, values).first).toEqual(kriglet.variogramCloud(x, y).first.map((row) => row + 2));
  expect(kriglet.neighborSets([null, ...x]).order).toEqual(kriglet.neighborSets(x).order.map((row) => row + 1));
  const model = fit(x, y, known);
  expect(kriglet.score(model, sites, values).rmse).toBe(kriglet.score(model, x, y).rmse);
  for (const options of [{}, { nearest: 4 }, { block: [0.1, 0.1] }]) {
    const whole = columnsOf(predict(model, targets, options));
    columnsOf(predict(model, [null, ...targets], options)).forEach((column, i) =>
      expectClose(column, [NaN, ...whole[i]]),
    );
  }
  expect(
    Array.from(
      simulate(model, [
        [0, NaN],
        [0, 0],
      ])[0],
      Number.isNaN,
    ),
  ).toEqual([true, false]);
  expect(predict(model, [null]).mean).toEqual(Float64Array.of(NaN));
  expect(predict(model, []).mean).toHaveLength(0);
  expect(simulate(model, [])[0]).toHaveLength(0);
});

describe.each(['fit', 'selectModel', 'variogram', 'variogramCloud', 'variogramMap'])('%s', (name) => {
  test('names a string, an infinity, a wrong length and a misspelt option', () => {
    const call = kriglet[name];
    expectRefusal(() => call(x, y.with(4, '1.5')), 'invalid-input', /y\[4\] is the string "1.5".*Number\(\)/);
    expectRefusal(() => call(x.with(2, [0, '1']), y), 'invalid-input', /x\[2\]\[1\] is the string/);
    expectRefusal(() => call(x, y.with(3, Infinity)), 'invalid-input', /y\[3\] is Infinity/);
    expectRefusal(() => call(x.with(5, [1]), y), 'invalid-input', /x\[5\] is an array of 1.*2 coordinates/);
    expectRefusal(() => call(x, y.slice(1)), 'invalid-input', /y has 39 entries, and must have 40/);
    expectRefusal(
      () => call(x, y, { covariates: { depth: y.map(String) } }),
      'invalid-input',
      /depth\[0\].*Number\(\)/,
    );
    expectRefusal(() => call(x, y, { coordinate: 'lonlat' }), 'invalid-option', /Did you mean 'coordinates'/);
    expectRefusal(() => call(x.with(7, [10, 120]), y, { coordinates: 'lonlat' }), 'invalid-input', /x\[7\].*swapped/);
  });
});

test('common slips get their own remedy', () => {
  const depth = y.map(String).with(0, 'NA');
  expectRefusal(() => fit(x, y, { covariates: { depth } }), 'invalid-input', /depth\[1\].*Number\(\)/);
  expectRefusal(() => fit(x, y.with(1, '')), 'invalid-input', /y\[1\].*Use a number, or null/);
  expectRefusal(() => fit([1, 2], ['present', 'absent']), 'invalid-input', /bernoulli/);
  expectRefusal(() => fit([{ x: 1, y: 2 }], [1]), 'invalid-input', /as an array/);
  expectRefusal(() => fit([new Date(0)], [1]), 'invalid-input', /x\[0\] is a Date/);
  expectRefusal(() => krige(x, y, [0.5, 0.5], known), 'invalid-input', /\[\[x, y\]\]/);
});

test('a cutoff below the smallest spacing gives that spacing', () => {
  for (const call of [variogram, kriglet.variogramCloud, kriglet.variogramMap]) {
    expectRefusal(
      () =>
        call(
          [
            [0, 0],
            [3, 4],
            [30, 4],
          ],
          [1, 2, 3],
          { cutoff: 1 },
        ),
      'invalid-option',
      /spacing.* 5\./,
    );
  }
});

test('rows in another order give the same result, even with ties', () => {
  const lattice = survey(36, 3, 'gridded');
  const results = (sites, values) => [
    ...methods.map((method) => krige(sites, values, targets, method)),
    krige(sites, values, [[0.25, 0.25]], known, { nearest: 2 }),
    simulate(fit(sites, values, known), targets, { seed: 1 }),
    fitVariogram(variogram(sites, values)),
    crossValidate(fit(sites, values, known), { folds: 3 }).rmse.toPrecision(12),
  ];
  expect(results(lattice.x.toReversed(), lattice.y.toReversed())).toEqual(results(lattice.x, lattice.y));
});

test('white noise gives its mean and a warning, and structure is found from any start', () => {
  const sites = survey(100, 4).x;
  const models = range(10).map((seed) => fit(sites, kriglet.standardNormals(100, seed)));
  expect(models.filter((model) => codes(model).includes('no-structure')).length).toBeGreaterThanOrEqual(9);
  const checkered = range(60).map((i) => 5 + (-1) ** i);
  expectClose(krige(range(60), checkered, [10.5, 20]).mean, [5, 5], 1e-6);
  for (const start of [1e-6, 1e6]) {
    expectClose(
      fit(x, y, { kernel: { type: 'matern', lengthScale: { start } } }).logLikelihood,
      fit(x, y).logLikelihood,
      1e-6,
    );
  }
});

test('thousands of points with a small sill have a finite likelihood, which follows the scale', () => {
  const many = survey(2000, 5);
  const small = { kernel: { ...known.kernel, variance: 1e-12 }, noiseVariance: 0.09e-12 };
  const expected = fit(many.x, many.y, known).logLikelihood + 2000 * Math.log(1e6);
  expectClose(
    fit(
      many.x,
      many.y.map((value) => value * 1e-6),
      small,
    ).logLikelihood,
    expected,
  );
});

test('a parameter on a bound is named', () => {
  const options = { kernel: { type: 'exponential', lengthScale: { max: 0.05 } } };
  for (const found of [fit(x, y, options), fitVariogram(variogram(x, y), options)]) {
    expect(found).toMatchObject({ converged: true, kernel: { lengthScale: 0.05 } });
    expect(found.warnings).toContainEqual({
      code: 'parameter-at-bound',
      message: expect.stringMatching(/kernel.lengthScale.*upper/),
    });
  }
});

test.each(['sqrt', 'boxCox', { type: 'boxCox', lambda: 1 }, { type: 'log', shift: 0.1 }])(
  'rainfall under %j',
  (transform) => {
    const middle = average(y);
    const rain = y.map((value) => Math.max(0, value - middle) ** 2);
    const model = fit(x, rain, { transform });
    const { mean, lower, observation } = predict(model, [...x, ...targets]);
    const draws = simulate(model, targets, { draws: 50, seed: 1, scale: 'observation' });
    const least = Math.min(
      ...mean,
      ...lower,
      ...observation.lower,
      ...crossValidate(model).lower,
      ...draws.flatMap((draw) => [...draw]),
    );
    expect(least).toBeGreaterThanOrEqual(-(transform.shift ?? 0));
    expectUsable(model);
    expectRefusal(() => fit(x, rain, { transform: 'log' }), 'invalid-input', /y\[\d+\] is 0.*shift.*sqrt/);
  },
);

test('an invalid kernel is named', () => {
  const wide = x.map((row) => [...row, ...row]);
  for (const type of ['spherical', 'cubic', 'wendland', 'holeEffect']) {
    const kernel = { ...known.kernel, type };
    expectRefusal(() => fit(wide, y, { kernel }), 'invalid-parameter', `${type}.*4 dimensions`);
    expectRefusal(() => simulate(kriglet.prior({ kernel }), wide), 'invalid-parameter', `${type}.*4 dimensions`);
  }
  const kernel = { ...known.kernel, variance: -1 };
  for (const call of [
    () => fit(x, y, { kernel }),
    () => kriglet.prior({ kernel }),
    () => predict({ ...fit(x, y, known), kernel }, targets),
    () => fitVariogram(variogram(x, y), { kernel }),
    () => kriglet.semivariance({ kernel }, [1]),
    () => kriglet.toVariogramModel({ kernel }),
  ]) {
    expectRefusal(call, 'invalid-parameter', /kernel.variance must be at least 0, not -1/);
  }
});
