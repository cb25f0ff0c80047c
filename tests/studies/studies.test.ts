// Short runs of the studies. Each limit is the study's aim, or about three standard errors of the short run.
import { mean, range, sum } from 'd3-array';
import { fit, init, predict, selectModel } from 'kriglet';
import { beforeAll, describe, expect, test } from 'vitest';
import * as approximations from './approximations.js';
import * as bands from './bands.js';
import { calibration, designs } from './calibration.js';
import { randomFrom } from './fields.js';
import { binSweep } from './reserve.js';

beforeAll(init);

const expectWithin = (value, target, margin) => expect(Math.abs(value - target), `${value}`).toBeLessThan(margin);

describe('parameterUncertainty', () => {
  test('brings the gradient example from about 90% to 93–97%', () => {
    const { plugIn, widened } = bands.bandCoverage(bands.designs.gradient, 400);
    expectWithin(plugIn, 0.9, 0.025);
    expectWithin(widened, 0.95, 0.02);
  });

  test('does not mistake a rough field for noise', () => {
    const { plugIn, widened } = bands.bandCoverage(bands.designs['reserve, 40 sites'], 200);
    expect(widened).toBeGreaterThan(plugIn);
  });

  test('allows for a signal where the estimate is that there is none', () => {
    const x = range(30);
    const model = fit(
      x,
      x.map((i) => (-1) ** i),
      { kernel: { type: 'rbf', lengthScale: { min: 2 } } },
    );
    const varianceOf = (options) => mean(predict(model, x, options).latent.variance);
    expectWithin(varianceOf({}), 1 / 30, 1e-4);
    expect(varianceOf({ parameterUncertainty: true })).toBeGreaterThan(1.5 / 30);
  });
});

describe('the corrected approximation', () => {
  test.each(['Poisson, variance 2', 'negative binomial, variance 2', 'Bernoulli, variance 4, rare'])(
    'is near the exact posterior, and Laplace’s is not: %s',
    (name) => {
      const { exact, laplace, corrected } = approximations.mapsOf(approximations.designs[name], randomFrom(1), 2000);
      expectWithin(mean(corrected) / mean(exact), 1, 0.05);
      expect(mean(laplace) / mean(exact)).toBeGreaterThan(1.1);
    },
  );

  // With a flat prior on the mean, the exact posterior's expected total is the observed one.
  test.each([1, 25, 100])('keeps the total count at a latent variance of %d', (variance) => {
    const random = randomFrom(1);
    const x = random.sites(80);
    const y = random.responses(
      { type: 'poisson' },
      x.map(([east]) => 4 * east - 5),
    );
    const model = fit(x, y, { likelihood: 'poisson', kernel: { type: 'matern', variance, lengthScale: 0.1 } });
    expect(model.warnings).toEqual([]);
    expectWithin(sum(predict(model, x).mean) / sum(y), 1, 0.01);
  });
});

describe('a default latent fit', () => {
  test('gives probabilities that come true', () => {
    expect(calibration(designs.Bernoulli, 100).reliabilityGap).toBeLessThan(0.06);
  });

  test.each(['Poisson', 'Poisson, sparse', 'negative binomial'])('gives count intervals that hold: %s', (name) => {
    const { intervalCoverage, pitCoverage } = calibration(designs[name], 40);
    expect(intervalCoverage).toBeGreaterThan(0.94);
    expectWithin(pitCoverage, 0.95, 0.02);
  });
});

test.each([
  ['exponential', /^Exponential, anisotropic/],
  ['rbf', /^(Gaussian|Matérn 5).*anisotropic/],
])('selectModel finds the roughness and anisotropy of a field: %s', (type, name) => {
  const random = randomFrom(1);
  const x = random.sites(150);
  const field = random.field(
    { type, variance: 1, lengthScale: 0.5 },
    x.map(([east, north]) => [east, 4 * north]),
  );
  expect(
    selectModel(
      x,
      field.map((f) => f + 0.03 * random.normal()),
    )[0].name,
  ).toMatch(name);
});

test('the bin sweep of the forest reserve example', () => {
  const published = {
    nugget: [0.498, 0.4289, 0.605, 0.6882, 0.7242],
    partialSill: [4.3664, 4.3006, 4.2055, 4.0934, 4.0758],
    lengthScale: [2.2051, 2.0077, 2.0813, 2.1097, 2.1016],
    nuggetIqr: [1.3051, 0.8642, 0.6766, 0.5573, 0.5429],
    lengthScaleIqr: [2.9926, 1.9334, 1.9173, 2.0779, 2.3137],
    atBound: [5, 1, 3, 3, 4],
    spreads: [0.5337, 0.3848],
  };
  const near = (values) => values.map((value) => expect.closeTo(value, 3));
  expect(binSweep()).toEqual(Object.fromEntries(Object.entries(published).map(([name, row]) => [name, near(row)])));
});
