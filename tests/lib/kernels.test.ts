import { covariance, fit, fitVariogram, predict, prior, semivariance, simulate } from 'kriglet';
import { expect, test } from 'vitest';
import { denseKriging, distance, dot } from './dense.js';
import { expectClose, expectRefusal, range, survey } from './support.js';

const { x, y } = survey(30, 1);
const targets = survey(5, 2).x;
const matrixOf = (kernel, points) => predict(prior({ kernel }), points, { covariance: true }).latent.covariance;
const compact = (shape) => (r) => (r < 1 ? shape(r) : 0);

/** 2^(1−ν)/Γ(ν) z^ν K_ν(z), from K_ν(z) = ∫ exp(−z cosh t) cosh νt dt. */
const matern = (nu, gamma) => (r) => {
  const z = Math.sqrt(2 * nu) * r;
  const bessel =
    range(600).reduce(
      (total, i) => total + Math.exp(-z * Math.cosh((i + 0.5) / 50)) * Math.cosh((nu * (i + 0.5)) / 50),
      0,
    ) / 50;
  return r === 0 ? 1 : (2 ** (1 - nu) / gamma) * z ** nu * bessel;
};

test.each([
  [{ type: 'cubic' }, compact((r) => 1 - 7 * r ** 2 + 8.75 * r ** 3 - 3.5 * r ** 5 + 0.75 * r ** 7)],
  [{ type: 'wendland' }, compact((r) => (1 - r) ** 4 * (1 + 4 * r))],
  [{ type: 'holeEffect' }, (r) => (r === 0 ? 1 : Math.sin(r) / r)],
  [{ type: 'poweredExponential', power: 0.7 }, (r) => Math.exp(-(r ** 0.7))],
  [{ type: 'rationalQuadratic', alpha: 3 }, (r) => (1 + (r * r) / 6) ** -3],
  [{ type: 'matern', nu: 1 }, matern(1, 1)],
  [{ type: 'matern', nu: 0.25 }, matern(0.25, 3.625609908221908)],
  [{ type: 'matern', nu: 7 }, matern(7, 720)],
])('%j follows its formula', (family, correlation) => {
  const kernel = { ...family, variance: 2, lengthScale: 0.3 };
  const k = (a, b) => 2 * correlation(distance(a, b) / 0.3);
  expectClose(
    matrixOf(kernel, x),
    x.map((a) => x.map((b) => k(a, b))),
  );
  const curve = (h) => k([0], [h]);
  expectClose(covariance({ kernel, noiseVariance: 0.5 }, [0, 0.1, 2]), [2.5, curve(0.1), curve(2)]);
  expectClose(semivariance({ kernel, noiseVariance: 0.5 }, [0, 0.1]), [0, 2.5 - curve(0.1)]);
  expectClose(fit(x, y, { kernel, noiseVariance: 0.09 }).logLikelihood, denseKriging(x, y, { k }).ml(), 1e-8);
});

test('linear and constant kernels, in sums and products', () => {
  const line = {
    type: 'sum',
    terms: [
      { type: 'linear', variance: 2 },
      { type: 'constant', variance: 3 },
    ],
  };
  const kernel = { type: 'product', terms: [line, { type: 'rbf', variance: 1, lengthScale: 0.5 }] };
  const k = (a, b) => (2 * dot(a, b) + 3) * Math.exp(-2 * distance(a, b) ** 2);
  const { latent } = predict(fit(x, y, { kernel, noiseVariance: 0.09 }), targets);
  const dense = denseKriging(x, y, { k });
  expectClose(latent.mean, targets.map(dense.mean));
  expectClose(
    latent.variance,
    targets.map((target) => dense.covariance(target)),
  );
  expectRefusal(() => semivariance({ kernel: line }, [1]), 'invalid-parameter', /type: 'power'/);
});

test('in a product, one variance is estimated and the others are 1', () => {
  const terms = [{ type: 'rbf' }, { type: 'exponential' }];
  const variances = (kernel) =>
    fit(x, y, { kernel })
      .estimated.map(({ path }) => path)
      .filter((path) => path.endsWith('.variance'));
  expect(variances({ type: 'product', terms })).toEqual(['kernel.terms.0.variance']);
  expect(fit(x, y, { kernel: { type: 'product', terms } }).kernel.terms[1].variance).toBe(1);
  expect(variances({ type: 'product', terms: terms.with(1, { type: 'rbf', variance: {} }) })).toEqual([
    'kernel.terms.1.variance',
  ]);
  expect(variances({ type: 'sum', terms })).toHaveLength(2);
});

test.each([0.5, 1, 1.8])('a variogram of power %d kriges as the generalised covariance −γ does', (power) => {
  const kernel = { type: 'power', variance: 2, power };
  const model = fit(x, y, { kernel, noiseVariance: 0.09 });
  const dense = denseKriging(x, y, { k: (a, b) => -2 * distance(a, b) ** power });
  const far = [...targets, [30, -20]];
  for (const options of [{}, { nearest: 30 }]) {
    const { latent } = predict(model, far, options);
    expectClose(latent.mean, far.map(dense.mean));
    expectClose(
      latent.variance,
      far.map((target) => dense.covariance(target)),
    );
  }
  expectClose(model.logLikelihood, dense.reml());
  const [first, second] = simulate(model, [far[5], far[0]], {
    normals: [
      [1, 0],
      [0, 0],
    ],
  });
  expectClose(first[0] - second[0], Math.sqrt(dense.covariance(far[5])), 1e-6);
});

test('a power variogram is fitted by least squares, and refuses what needs a covariance', () => {
  const lags = range(10).map((i) => i + 1);
  const found = fitVariogram(
    { distance: lags, gamma: lags.map((h) => 0.5 + 2 * h ** 1.3), pairs: lags },
    { kernel: { type: 'power' } },
  );
  expectClose([found.kernel.variance, found.kernel.power, found.noiseVariance], [2, 1.3, 0.5], 1e-4);
  expectRefusal(() => covariance(found, [1]), 'invalid-parameter', /semivariance/);
  for (const options of [{ mean: 0 }, { estimator: 'ml' }]) {
    expectRefusal(() => fit(x, y, { ...found, ...options }), 'invalid-option', /unknown mean.*reml/);
  }
});

/** Noisy values drawn from a kernel. */
function drawn(kernel, sites) {
  return simulate(prior({ kernel, noiseVariance: 0.001 }), sites, { seed: 1, scale: 'observation' })[0];
}

test('anisotropy, a length-scale a dimension, ν and a period are recovered', () => {
  const sites = survey(250, 3).x;
  const truth = { type: 'matern', variance: 1, lengthScale: 0.4 };
  const rotated = fit(sites, drawn({ ...truth, anisotropy: { angle: 120, ratio: 0.25 } }, sites), {
    kernel: { type: 'matern', anisotropy: {} },
  });
  expect(Math.abs(rotated.kernel.anisotropy.angle - 120)).toBeLessThan(8);
  expectClose(rotated.kernel.anisotropy.ratio, 0.25, 0.3);
  const [across, up] = fit(sites, drawn({ ...truth, lengthScale: [0.1, 0.5] }, sites), {
    kernel: { type: 'matern', lengthScale: [{}, {}] },
  }).kernel.lengthScale;
  expectClose(up / across, 5, 0.3);
  expectClose(fit(sites, drawn({ ...truth, nu: 1 }, sites), { kernel: { type: 'matern', nu: {} } }).kernel.nu, 1, 0.4);
  const times = sites.slice(0, 100).map(([east]) => east);
  const periodic = { type: 'periodic', variance: 1, lengthScale: 1, period: 0.13 };
  expectClose(fit(times, drawn(periodic, times), { kernel: { type: 'periodic' } }).kernel.period, 0.13, 0.01);
});
