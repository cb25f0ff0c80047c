import { fit, grid, gridAxes, predict, prior, simulate, standardNormals } from 'kriglet';
import { expect, test } from 'vitest';
import { average, expectClose, expectFinite, known, range, survey } from './support.js';

const { x, y } = survey(40, 1);
const targets = survey(6, 2).x;
const model = fit(x, y, { ...known, mean: 'linear' });
const square = (side) => grid({ extent: [0, 0, 1.2, 1.2], width: side, height: side });

/** Each sample mean and covariance is within 4.5 standard errors. */
function expectMoments(draws, { mean, covariance }) {
  const at = (i, j) => covariance[i * mean.length + j];
  const errors = range(mean.length).flatMap((i) => [
    (average(draws.map((draw) => draw[i])) - mean[i]) / Math.sqrt(at(i, i)),
    ...range(i + 1).map(
      (j) =>
        (average(draws.map((draw) => (draw[i] - mean[i]) * (draw[j] - mean[j]))) - at(i, j)) /
        Math.sqrt(at(i, i) * at(j, j) + at(i, j) ** 2),
    ),
  ]);
  expect(Math.max(...errors.map(Math.abs)) * Math.sqrt(draws.length)).toBeLessThan(4.5);
}

const models = [
  ['a prior', prior({ ...known, mean: 2 })],
  ['a trend', model],
  ['a smooth kernel', fit(x, y, { kernel: { ...known.kernel, type: 'rbf' }, noiseVariance: 0.01 })],
  ['a power variogram', fit(x, y, { kernel: { type: 'power', variance: 2, power: 1 }, noiseVariance: 0.09 })],
  ["Vecchia's approximation", fit(x, y, { ...known, inference: 'vecchia' })],
  ['counts', fit(x, survey(40, 1).counts(), { kernel: known.kernel, likelihood: 'poisson' })],
];

test.each(models)('unit normals give a root of the covariance of %s', (_, each) => {
  const { mean, covariance } = predict(each, targets, { covariance: true }).latent;
  const draws = simulate(each, targets, { normals: range(6).map((i) => range(6).map((j) => Number(i === j))) });
  const products = range(6).map((i) =>
    range(6).map((j) => 6 * average(draws.map((draw) => (draw[i] - mean[i]) * (draw[j] - mean[j])))),
  );
  expectClose(products, covariance, 1e-7);
  expectMoments(simulate(each, targets, { draws: 2000, seed: 1 }), { mean, covariance });
});

test.each(models)('draws on a large grid have the mean and covariance of %s', (_, each) => {
  const axes = gridAxes(square(50));
  const cells = [0, 1, 51, 49, 1220, 1221, 1225, 2499];
  const { latent } = predict(
    each,
    cells.map((cell) => [axes.x[cell % 50], axes.y[Math.floor(cell / 50)]]),
    { covariance: true },
  );
  expectMoments(
    simulate(each, square(50), { draws: 1000, seed: 1 }).map((draw) => cells.map((cell) => draw[cell])),
    latent,
  );
});

test('a draw of 500 × 500 cells has the variogram of its kernel', () => {
  const [draw] = simulate(prior(known), square(500), { seed: 1 });
  expectFinite(average(draw));
  for (const lag of [1, 4]) {
    const halves = draw.subarray(500 * lag).map((value, cell) => (value - draw[cell]) ** 2 / 2);
    expectClose(average(halves), 1 - Math.exp((-lag * 1.2) / 500 / 0.2), 0.03);
  }
});

test('a seed repeats its draws, which can be made in parts', () => {
  const draws = simulate(model, targets, { draws: 3, seed: 7, scale: 'observation' });
  expectClose(simulate(model, targets, { firstDraw: 2, seed: 7, scale: 'observation' })[0], draws[2], 1e-12);
  expect(simulate(model, targets)).not.toEqual(simulate(model, targets));
});

test('observations add the noise, and the mean scale applies the link', () => {
  const draw = (each, scale, options) => simulate(each, square(41), { seed: 1, scale, ...options })[0];
  const latent = draw(model, 'latent');
  expectClose(average(draw(model, 'observation').map((value, i) => (value - latent[i]) ** 2)), 0.09, 0.12);
  const rates = prior({ kernel: known.kernel, likelihood: 'poisson' });
  expectClose(
    draw(rates, 'mean', { exposure: 3 }),
    draw(rates, 'latent').map((f) => 3 * Math.exp(f)),
  );
});

test('with normals held, a draw moves smoothly with the parameters', () => {
  const normals = standardNormals(100, 1);
  const draw = (lengthScale) =>
    simulate(prior({ kernel: { type: 'rbf', variance: 1, lengthScale } }), range(100), { normals })[0];
  expectClose(draw(20.001), draw(20), 0.01);
});

test('targets at one place get one value', () => {
  for (const others of [targets, survey(2000, 3).x]) {
    const [draw] = simulate(model, [[0.5, 0.5], ...others, [0.5, 0.5]], { seed: 1 });
    expect(Math.abs(draw[0] - draw.at(-1))).toBeLessThan(1e-3);
  }
});
