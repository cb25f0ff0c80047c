import { fit, grid, krige, predict, prior, variogram } from 'kriglet';
import { test } from 'vitest';
import { expectClose, expectRefusal, expectSamePrediction, survey } from './support.js';

const { x, y } = survey(40, 1);
const coordinates = 'lonlat';
const options = { kernel: { type: 'exponential', variance: 1, lengthScale: 300 }, noiseVariance: 0.09, coordinates };

test.each([
  ['at high latitude', [10, 80], [20, 80], 2 * Math.cos((80 * Math.PI) / 180) * Math.sin((5 * Math.PI) / 180)],
  ['across the date line', [179, 0], [-179, 0], 2 * Math.sin(Math.PI / 180)],
  ['from 0 to 360', [359, 0], [1, 0], 2 * Math.sin(Math.PI / 180)],
  ['from a pole', [123, 90], [-40, 88], 2 * Math.sin(Math.PI / 180)],
])('a distance %s', (_, a, b, chord) => {
  const km = 6371.0088 * chord;
  expectClose(variogram([a, b], [0, 1], { coordinates, cutoff: 1000 }).distance, [km]);
  expectClose(predict(prior(options), [a, b], { covariance: true }).latent.covariance[1], Math.exp(-km / 300));
});

test('a map with a trend is the same when turned across the date line', () => {
  const from =
    (west) =>
    ([a, b]) => [((west + 10 * a + 180) % 360) - 180, 60 + 10 * b];
  const map = (west, window) =>
    krige(
      x.map(from(west)),
      y,
      grid({ extent: [west, 60, west + 10, 70], width: 5, height: 4 }),
      { ...options, mean: 'linear' },
      window,
    );
  for (const window of [{}, { nearest: 12 }]) expectSamePrediction(map(175, window), map(20, window));
});

test('a pole is one site at any longitude, and a target beyond it is refused', () => {
  const model = fit(
    [
      [0, 90],
      [77, 90],
      [0, 85],
    ],
    [1, 3, 0],
    { ...options, noiseVariance: 0 },
  );
  expectClose(predict(model, [[-120, 90]]).mean, [2]);
  expectRefusal(
    () =>
      predict(model, [
        [0, 0],
        [50, 100],
      ]),
    'invalid-input',
    /targets\[1\].*swapped/,
  );
});
