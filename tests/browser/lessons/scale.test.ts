// The yardsticks here are exact inference, and the truth behind the simulated data. No test depends on a time.
import { expect, test } from 'vitest';
import { fit, init } from 'kriglet';
import { numbersOf, useSite } from '../site/support.js';
import { proseOf } from './published.js';

const site = useSite();
const open = () => site.open('lessons/scale.html');

/** Six places along a line. There the exponential kernel is Markov: without noise, one neighbour on each side is all. */
const LINE = { x: [0, 10, 25, 45, 70, 100], y: [0, 0, 0, 0, 0, 0], value: [1, 2, 3, 4, 5, 6] };

const giveData = (page, id, data) => page.$eval(id, (figure, table) => (figure.data = table), data);

test('the race is run to 100,000 points, and its times reach the prose', async () => {
  const page = await open();
  const numbers = await numbersOf(page, '#timing');
  const [exact, projected, vecchia] = ['exact', 'projected', 'vecchia'].map((name) => numbers[name].replace(/\s/, ' '));
  const prose = await proseOf(page);
  expect(prose).toContain(`took ${exact} for the exact likelihood of 3,200 points`);
  expect(prose).toContain(`would take ${projected},`);
  expect(prose).toMatch(/reached 100,000 in [\d.,]+ (ms|s|minutes)\./);
  expect(prose).toContain(`in ${vecchia}.`);
});

test('ten neighbours screen the rest, less well with noise or a smooth kernel, and wholly on a line', async () => {
  const page = await open();
  const rough = await numbersOf(page, '#screening');
  expect(rough.excess).toBeLessThan(0.02);
  for (const harder of [{ noise: 1 }, { smoothness: 'smoother', noise: 0.001 }]) {
    const { share, excess } = await numbersOf(page, '#screening', harder);
    expect(share).toBeLessThan(rough.share);
    expect(excess).toBeGreaterThan(rough.excess);
  }
  await giveData(page, '#screening', LINE);
  const onLine = await numbersOf(page, '#screening', { smoothness: 'rough', target: [35, 0], neighbors: 2 });
  expect(onLine.share).toBeCloseTo(1, 2);
});

test('max-min goes from far neighbours to near ones, and keeps m pairs a point', async () => {
  const page = await open();
  const early = await numbersOf(page, '#ordering', { step: 12 });
  // The first six points have 0 to 5 neighbours.
  expect(early).toMatchObject({ kept: 15 + 6 * 194, all: (200 * 199) / 2 });
  expect(early.reach).toBeGreaterThan(4 * (await numbersOf(page, '#ordering', { step: 183 })).reach);
  await giveData(page, '#ordering', LINE);
  // From 45, the farthest place is 100. Then comes 0, whose nearest earlier point is 45 away.
  expect((await numbersOf(page, '#ordering', { step: 3, neighbors: 1 })).reach).toBe(45);
});

test('the loss of max-min, summed point by point, is what the library’s likelihood loses', async () => {
  const page = await open();
  const losses = await numbersOf(page, '#loss');
  expect(losses.maxMin10).toBeLessThan(losses.sweep10 / 2);
  expect(losses.maxMin30).toBeLessThan(losses.sweep30 / 2);

  const code = await page.$eval('#loss', (figure) => figure.code);
  const points = { columns: JSON.parse(code.match(/columns: (\[\[.*\]\])/)[1]) };
  const values = points.columns[0].map(() => 0);
  const options = { kernel: { type: 'exponential', variance: 9, lengthScale: 15 }, noiseVariance: 0.09, mean: 0 };
  await init();
  const likelihood = (method) => fit(points, values, { ...options, ...method }).logLikelihood;
  for (const neighbors of [5, 10, 30]) {
    const lost = likelihood({ inference: 'exact' }) - likelihood({ inference: 'vecchia', neighbors });
    expect(losses[`maxMin${neighbors}`]).toBeCloseTo(lost, 6);
  }
});

test('thirty neighbours give the exact estimate and map, to a small part of their uncertainty', async () => {
  const numbers = await numbersOf(await open(), '#error');
  expect(numbers.shortest).toBeLessThan(15);
  expect(numbers.longest).toBeGreaterThan(15);
  expect(Math.abs(numbers.lengthScale30 / numbers.exactLengthScale - 1)).toBeLessThan(0.02);
  expect(numbers.likelihood30).toBeLessThan(numbers.likelihood5 / 10);
  expect(numbers.map30).toBeLessThan(0.01);
});

test('in a gap, patches stay closer to the exact map than even a large window', async () => {
  const page = await open();
  for (const nearest of [30, 100]) {
    const { windowError, patchError } = await numbersOf(page, '#gap', { nearest });
    expect(patchError).toBeGreaterThan(0);
    expect(patchError).toBeLessThan(windowError / 4);
  }
});

test('100,000 points are fitted and checked, with progress, and the work can be stopped and started again', async () => {
  const page = await open();
  await page.$eval('#large', (figure) => figure.scrollIntoView());
  await page.waitForSelector('#large >>> progress');
  await page.click('#large >>> .progress button');
  expect((await numbersOf(page, '#large')).coverage).toBeUndefined();

  await page.click('#large >>> .progress button');
  const numbers = await numbersOf(page, '#large');
  expect(numbers.count).toBe(100_000);
  expect(numbers.slope).toBeCloseTo(9 / 15, 1);
  expect(numbers.noiseVariance).toBeCloseTo(0.09, 2);
  expect(numbers.coverage).toBeGreaterThan(0.92);
  expect(numbers.coverage).toBeLessThan(0.98);
  expect(await proseOf(page)).toContain('The fit to 100,000 points took');
});
