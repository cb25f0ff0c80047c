// The expected values come from gstat and nlme, as printed by meuse.R.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fromRoot } from '../../../tools/paths.js';
import { numbersOf, useSite } from '../site/support.js';
import { expectPrinted, proseOf } from './published.js';

const site = useSite();
const open = () => site.open('lessons/meuse.html');

test('the front page fits gstat’s variogram, and clips its maps to the outline', async () => {
  const page = await site.open('index.html');
  const numbers = await numbersOf(page, 'kriglet-survey-map');
  expectPrinted(numbers, { samples: '155', nugget: '0.051', partialSill: '0.591', practicalRange: '897' });
  const painted = await page.$$eval('kriglet-survey-map >>> canvas', (canvases) =>
    canvases.map((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((alpha, index) => index % 4 === 3 && alpha).length;
    }),
  );
  // sp's grid has 3,103 cells of 40 m, and these are of 20 m.
  expect(painted).toEqual([4 * 3103, 4 * 3103]);
});

test('a handle on the variogram changes the curve, and a button fits it again', async () => {
  const page = await open();
  const fitted = await numbersOf(page, '#first');
  await page.focus('#first >>> .handle');
  await page.keyboard.press('ArrowUp');
  const moved = await numbersOf(page, '#first');
  expect(moved.nugget).toBeGreaterThan(fitted.nugget + 0.01);
  expect(moved.sill).toBeCloseTo(fitted.sill, 2);
  await page.click('#first >>> button::-p-text(Fit the curve)');
  expect(await numbersOf(page, '#first')).toEqual(fitted);
});

test('the logarithm is the better scale', async () => {
  const page = await open();
  const raw = await numbersOf(page, '#scale');
  expectPrinted(raw, { gain: '68.12', rmse: '222.0', negative: '84' });
  expect(raw.highMisses).toBeGreaterThan(raw.lowMisses);
  expectPrinted(await numbersOf(page, '#scale', { power: 0 }), { rmse: '216.2', negative: '0' });
});

test('the river takes over from the kernel', async () => {
  const page = await open();
  const numbers = await numbersOf(page, '#trend');
  expectPrinted(numbers, { linearGain: '2.61', covariateGain: '46.42', constantRmse: '216.2', covariateRmse: '215.4' });
  expectPrinted(numbers, { covariatePartialSill: '0.143', covariateLengthScale: '170', slope: '-2.569' });
  expect(await proseOf(page)).toContain('gains 46.4 with a single coefficient');
});

test('the long axis follows the river, and gains less beside the trend', async () => {
  const page = await open();
  expectPrinted(await numbersOf(page, '#grain'), { angle: '27', ratio: '0.40', gain: '6.90' });
  expectPrinted(await numbersOf(page, '#grain', { trend: true }), { angle: '21', ratio: '0.30', gain: '3.47' });
  expect((await numbersOf(page, '#grain', { trend: false, angle: 117, ratio: 0.4 })).gain).toBeLessThan(0);
});

test('the weights are gstat’s, and a sample behind another is screened', async () => {
  const page = await open();
  const weights = await numbersOf(page, '#weights');
  expectPrinted(weights, { total: '1.000000000', greatest: '0.249', least: '-0.0307', negativeTotal: '-0.428' });
  expectPrinted(await numbersOf(page, '#screen'), { weightA: '0.561122', weightB: '-0.003279', weightC: '0.221078' });
  expect((await numbersOf(page, '#screen', { model: 'gaussian' })).weightB).toBeLessThan(-0.3);
  expect((await numbersOf(page, '#screen', { model: 'exponential', layout: 'cluster' })).weightD).toBeGreaterThan(0.4);
});

test('the model is calibrated, and not once its variances are changed', async () => {
  const page = await open();
  expectPrinted(await numbersOf(page, '#check'), { rmse: '215.4', coverage: '0.935484', meanSquaredZ: '1.010' });
  expectPrinted(await numbersOf(page, '#check', { inflation: 0.5 }), { meanSquaredZ: '2.020' });
});

test('across blocks, the trend makes the better predictions', async () => {
  const page = await open();
  const withTrend = await numbersOf(page, '#check', { holdOut: 'block' });
  expect((await numbersOf(page, '#check', { trend: false })).rmse).toBeGreaterThan(1.15 * withTrend.rmse);
});

test('simulations are rougher than the kriged map, with higher peaks', async () => {
  const numbers = await numbersOf(await open(), '#draws');
  expectPrinted(numbers, { draws: '20', krigedPeak: '1902' });
  expect(numbers.roughness).toBeLessThan(0.3);
  expect(numbers.drawnPeak).toBeGreaterThan(numbers.krigedPeak);
});

test('the chances are gstat’s, and the simulations agree with them', async () => {
  const numbers = await numbersOf(await open(), '#limit');
  expectPrinted(numbers, { limit: '500', expectedArea: '0.2346', krigedArea: '0.238', above: '0.114', below: '0.632' });
  const standardError = (numbers.greatest - numbers.least) / 3.92 / Math.sqrt(numbers.draws);
  expect(Math.abs(numbers.simulatedArea - 0.234573)).toBeLessThan(3.5 * standardError);
});

test('the smooth map has too little of both very clean and very dirty ground', async () => {
  const page = await open();
  const low = await numbersOf(page, '#limit', { limit: 150 });
  expect(low.krigedArea).toBeGreaterThan(low.greatest);
  const high = await numbersOf(page, '#limit', { limit: 1500 });
  expect(high.krigedArea).toBeLessThan(high.expectedArea / 2);
});

test('an author’s table, outline and covariate grid give what the example gives', async () => {
  const page = await open();
  const expected = await numbersOf(page, '#limit');
  const text = (name) => readFileSync(fromRoot(`examples/data/${name}.csv`), 'utf8');
  const corners = text('meuse-outline')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(',').map(Number));
  await page.$eval('#limit', (figure, data) => (figure.data = data), text('meuse'));
  const settings = {
    covariate: 'sqrtDist',
    covariateGrid: text('meuse-full-grid'),
    outline: { type: 'Polygon', coordinates: [corners] },
  };
  expect(await numbersOf(page, '#limit', settings)).toEqual(expected);
  const inHull = await numbersOf(page, '#limit', { covariate: '', outline: null });
  expect(inHull.draws).toBe(200);
  expect(inHull.expectedArea).not.toBeCloseTo(expected.expectedArea, 2);
});
