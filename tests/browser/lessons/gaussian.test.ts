import { expect, test } from 'vitest';
import { numbersOf, useSite } from '../site/support.js';

const site = useSite();

test('the figures agree with the formulas in the text', async () => {
  const page = await site.open('lessons/gaussian.html');
  const correlation = Math.exp(-0.5);
  const pair = await numbersOf(page, '#pair', { distance: 1, observed: 2 });
  expect(pair.mean).toBeCloseTo(2 * correlation, 9);
  expect(pair.sd).toBeCloseTo(Math.sqrt(1 - correlation ** 2), 9);

  expect((await numbersOf(page, '#kernel', { scale: 2, signalSd: 0.5, a: -1, b: 1 })).covariance).toBeCloseTo(
    correlation / 4,
    9,
  );
  expect((await numbersOf(page, '#kernel', { kernel: 'periodic', scale: 3, b: 2 })).correlation).toBeCloseTo(1, 9);

  const one = await numbersOf(page, '#posterior', { points: { x: [0], y: [1] }, noiseSd: 1 });
  expect(one.smallestSd).toBeCloseTo(Math.SQRT1_2, 9);
});

test('the forecasts behave as the text says', async () => {
  const page = await site.open('lessons/gaussian.html');
  const results = {};
  for (const structure of ['smooth', 'season', 'sum', 'line'])
    results[structure] = await numbersOf(page, '#forecast', { structure });
  expect(Math.max(results.sum.error, results.line.error)).toBeLessThan(
    Math.min(results.smooth.error, results.season.error) / 2,
  );
  expect(results.season.coverage).toBeLessThan(0.7);
});

test('draws move smoothly with a slider, and only while they play', async () => {
  const page = await site.open('embed/kernel-draws.html');
  const heights = async (settings) => {
    await numbersOf(page, '#figure', settings);
    const path = await page.$eval('>>> kriglet-plot.wide svg svg path[stroke="var(--blue)"]', (line) =>
      line.getAttribute('d'),
    );
    return path.match(/(?<=,)[-\d.]+/g).map(Number);
  };
  const distance = (first, second) => Math.max(...first.map((height, index) => Math.abs(height - second[index])));
  const start = await heights({ scale: 1.5 });
  expect(distance(start, await heights({ scale: 1.53 }))).toBeLessThan(5);
  expect(await heights({ scale: 1.5 })).toEqual(start);
  expect(distance(start, await heights({ seed: 2 }))).toBeGreaterThan(20);
  await heights({ seed: 1, playing: true });
  expect(await heights({ playing: false })).not.toEqual(start);
});
