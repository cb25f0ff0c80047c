// What holds for every model, tried on seeded mixes of kernel, mean, likelihood and inference.
import { crossValidate, fit, grid, gridAxes, loadModel, predict, saveModel } from 'kriglet';
import { describe, expect, test } from 'vitest';
import { expectClose, expectSamePrediction, expectSound, range, survey } from './support.js';

const scaled = (type, own) => (unit) => ({ type, variance: 0.8, lengthScale: 0.4 * unit, ...own });

/** Each at a unit of distance. */
const isotropic = {
  ...Object.fromEntries(
    ['rbf', 'exponential', 'matern', 'spherical', 'cubic', 'wendland', 'holeEffect'].map((type) => [
      type,
      scaled(type),
    ]),
  ),
  'matern 0.8': scaled('matern', { nu: 0.8 }),
  poweredExponential: scaled('poweredExponential', { power: 1.3 }),
  rationalQuadratic: scaled('rationalQuadratic', { alpha: 0.7 }),
  sum: (unit) => ({ type: 'sum', terms: [scaled('rbf')(unit), { type: 'nugget', variance: 0.1 }] }),
  product: (unit) => ({ type: 'product', terms: [scaled('rbf')(unit), scaled('exponential')(2 * unit)] }),
  power: (unit) => ({ type: 'power', variance: unit ** -1.2, power: 1.2 }),
};
const kernels = {
  ...isotropic,
  periodic: (unit) => ({ type: 'periodic', variance: 0.8, lengthScale: 1.1, period: 0.7 * unit }),
  rotated: scaled('exponential', { anisotropy: { angle: 30, ratio: 0.4 } }),
  stretched: (unit) => ({ type: 'matern', variance: 0.8, lengthScale: [0.2 * unit, 0.6 * unit] }),
};

/** The options, and the responses of a survey. */
const likelihoods = {
  gaussian: [{ noiseVariance: 0.1 }, ({ y }) => y],
  lognormal: [{ noiseVariance: 0.1, transform: 'log' }, ({ y }) => y.map(Math.exp)],
  logit: [{ likelihood: 'bernoulli' }, ({ y }) => y.map((value) => Math.sin(9 * value) > 0)],
  probit: [{ likelihood: { type: 'binomial', link: 'probit' }, trials: 6 }, ({ successes }) => successes(6)],
  poisson: [{ likelihood: 'poisson', exposure: 2 }, ({ counts }) => counts()],
  negativeBinomial: [{ likelihood: { type: 'negativeBinomial', dispersion: 0.3 } }, ({ counts }) => counts()],
};

const means = [0.2, 'constant', 'linear', 'quadratic'];
const ROWS = 40;

// Every kernel meets every likelihood, and the means and methods go round beside them.
const mixes = Object.keys(kernels)
  .flatMap((kernel, k) =>
    Object.keys(likelihoods).map((likelihood, l) => ({
      kernel,
      likelihood,
      mean: means[(k + l) % 4],
      inference: (k + (l >> 1) + (k >> 2)) % 2 ? 'vecchia' : 'exact',
      seed: 10 * k + l + 1,
    })),
  )
  .filter(
    ({ kernel, likelihood, mean }) => kernel !== 'power' || (likelihoods[likelihood][0].noiseVariance && mean !== 0.2),
  );

describe.each(mixes)(
  '$kernel, $likelihood, mean $mean, $inference',
  ({ kernel, likelihood, mean, inference, seed }) => {
    const [own, responses] = likelihoods[likelihood];
    const data = survey(ROWS, seed);
    const [x, y] = [data.x, responses(data)];
    const targets = [...survey(5, -seed).x, x[0], [1.5, -0.2]];
    const options = { ...own, kernel: kernels[kernel](1), mean, inference };
    const model = fit(x, y, options);
    const prediction = predict(model, targets, { covariance: true });

    test('variances are sound, and are the diagonal of a symmetric covariance', () => {
      expectSound(prediction);
      const { covariance, variance } = prediction.latent;
      const size = targets.length;
      expectClose(
        range(size).map((i) => covariance[i * size + i]),
        variance,
      );
      expectClose(
        covariance.map((_, k) => covariance[(k % size) * size + Math.floor(k / size)]),
        covariance,
        0,
      );
      expectClose(predict(model, targets, { uncertainty: false }).mean, prediction.mean);
    });

    test('results follow a shift, a scaling, a rotation and the order of rows', () => {
      const [cos, sin] = kernel in isotropic ? [0.6, 0.8] : [1, 0];
      const move = ([a, b]) => [500 + 30 * (cos * a - sin * b), -70 + 30 * (sin * a + cos * b)];
      const moved = fit(x.map(move).reverse(), y.toReversed(), { ...options, kernel: kernels[kernel](30) });
      expectSamePrediction(predict(moved, targets.map(move)), prediction, 1e-6);
    });

    test('leave-one-out agrees with fitting again', () => {
      const { mean: held, variance } = crossValidate(model);
      const { trials, exposure } = own;
      for (const row of [0, 1]) {
        const { observation } = predict(fit(x, y.with(row, null), options), [x[row]], { trials, exposure });
        // In standard deviations. A latent model keeps the other rows' curvature, and Vecchia's its estimate of the mean.
        const tolerance = own.likelihood ? 0.15 : inference === 'vecchia' ? 0.02 : 1e-8;
        expect(Math.abs(held[row] - observation.mean[0]) / Math.sqrt(variance[row])).toBeLessThan(tolerance);
        expectClose(Math.sqrt(variance[row]), Math.sqrt(observation.variance[0]), tolerance);
      }
    });

    test('saving, loading and cloning change nothing', () => {
      for (const copy of [loadModel(saveModel(model)), structuredClone(model)]) {
        expect(copy).toEqual(model);
        expect(predict(copy, targets, { covariance: true })).toEqual(prediction);
      }
    });

    test("Vecchia's approximation with all earlier points is exact", () => {
      const [exact, vecchia] = ['exact', 'vecchia'].map((method) =>
        fit(x, y, { ...options, inference: method, neighbors: ROWS }),
      );
      expectClose(vecchia.logLikelihood, exact.logLikelihood, 1e-7);
      expectSamePrediction(predict(vecchia, targets), predict(exact, targets), 1e-6);
    });

    test('estimated variances do at least as well as those given', () => {
      const free = (given) =>
        given.terms ? { type: given.type, terms: given.terms.map(free) } : { ...given, variance: {} };
      const estimated = fit(x, y, { ...options, kernel: free(options.kernel), noiseVariance: own.noiseVariance && {} });
      expect(estimated.converged).toBe(true);
      expect(estimated.logLikelihood).toBeGreaterThan(model.logLikelihood - 1e-6);
      expectSound(predict(estimated, targets));
    });
  },
);

test.each(Object.keys(kernels))('a grid equals its cells as a list: %s', (kernel) => {
  const { x, y } = survey(300, 1);
  const model = fit(x, y, { kernel: kernels[kernel](0.5), noiseVariance: 0.01, mean: 'linear' });
  const cells = grid({ extent: [-0.1, 0, 1.1, 1], width: 150, height: 140 });
  const axes = gridAxes(cells);
  const sample = range(300).map((i) => (i * 7919) % (150 * 140));
  const listed = predict(
    model,
    sample.map((cell) => [axes.x[cell % 150], axes.y[Math.floor(cell / 150)]]),
  );
  const { mean, latent } = predict(model, cells);
  expectClose(
    sample.map((cell) => mean[cell]),
    listed.mean,
    1e-7,
  );
  expectClose(
    sample.map((cell) => latent.variance[cell]),
    listed.latent.variance,
    1e-7,
  );
});
