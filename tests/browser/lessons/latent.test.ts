// Published values are from the manual of the R package gaussianprocesses. The others are SciPy's, from latent.py.
import { expect, test } from 'vitest';
import { numbersOf, useSite } from '../site/support.js';
import { expectPrinted, proseOf } from './published.js';

const site = useSite();
const open = () => site.open('lessons/latent.html');

test('the published probabilities and plug-ins appear', async () => {
  const page = await open();
  const numbers = await numbersOf(page, '#curve');
  expect([numbers.place1, numbers.place2, numbers.place3, numbers.place4]).toEqual([-2, 0, 2, 6]);
  expectPrinted(numbers, {
    averaged1: '0.0832661',
    averaged2: '0.6497020',
    averaged3: '0.8880144',
    averaged4: '0.4972552',
  });
  expectPrinted(numbers, { plugIn1: '0.0492069', plugIn2: '0.6719558', plugIn3: '0.9236884', plugIn4: '0.4954687' });
  const prose = await proseOf(page);
  for (const printed of ['0.0833', '0.6497', '0.8880', '0.4973', '0.0492']) expect(prose).toContain(printed);
});

test('the shortcuts err by the published amounts, and the probit’s formula not at all', async () => {
  const page = await open();
  const numbers = await numbersOf(page, '#average');
  expectPrinted(numbers, { plugInAt1: '0.04', plugInAt4: '0.11', shrunkAt1: '0.005', shrunkAt4: '0.01' }, 0.5);
  expectPrinted(numbers, { averaged: '0.77520025' });
  expect(await proseOf(page)).toMatch(/as much as 0\.04, and at a variance of 4 by 0\.11\..* to 0\.005 and 0\.01\./);
  expect((await numbersOf(page, '#average', { link: 'probit' })).worstShrunk).toBeLessThan(1e-8);
});

test('the errors of Laplace, of 40 nodes and of the stretched probit are SciPy’s', async () => {
  const page = await open();
  expectPrinted(await numbersOf(page, '#laplace'), { exact: '0.77032', laplace: '0.72383' });
  expectPrinted(await numbersOf(page, '#laplace', { response: 'count', found: 0 }), {
    exact: '0.28056',
    laplace: '1.00070',
  });
  expectPrinted(await numbersOf(page, '#quadrature'), { errorAt100: '0.009582' });
  const plain = await numbersOf(page, '#links');
  const stretched = await numbersOf(page, '#links', { scale: 1.7 });
  expectPrinted(stretched, { linkGap: '0.009557' });
  expect(stretched.fitGap).toBeLessThan(plain.fitGap / 3);
});

test('an arrow key turns an absence into a presence, and Delete removes it', async () => {
  const page = await open();
  const { presences } = await numbersOf(page, '#curve');
  await page.focus('#curve >>> .handle');
  await page.keyboard.press('ArrowUp');
  expect(await numbersOf(page, '#curve')).toMatchObject({ sites: 30, presences: presences + 1 });
  await page.keyboard.press('Delete');
  expect(await numbersOf(page, '#curve')).toMatchObject({ sites: 29, presences });
});

test('joint draws know a difference better than independent ones, unless the places are far apart', async () => {
  const page = await open();
  const widthRatio = ({ lower, upper, lowerApart, upperApart }) => (upper - lower) / (upperApart - lowerApart);
  const near = await numbersOf(page, '#draws');
  expect(near.upperA).toBeGreaterThan(near.lowerB);
  expect(near.higher).toBeGreaterThan(near.higherApart + 0.05);
  expect(widthRatio(await numbersOf(page, '#draws', { a: -0.2, b: 0 }))).toBeLessThan(0.3);
  expect(widthRatio(await numbersOf(page, '#draws', { a: -2, b: 2 }))).toBeCloseTo(1, 1);
});

test('the exposure finds the true peak, and a long survey’s count follows the rate', async () => {
  const page = await open();
  const widthRatio = (each) => (each.countUpper - each.countLower) / (each.rateUpper - each.rateLower);
  const hour = await numbersOf(page, '#counts');
  expect(Math.abs(hour.peak - 2.8)).toBeLessThan(0.6);
  expect(widthRatio(hour)).toBeGreaterThan(2);
  const long = await numbersOf(page, '#counts', { exposure: 100 });
  expect(long.expected / hour.expected).toBeCloseTo(100, 6);
  expect(widthRatio(long)).toBeCloseTo(1, 1);
  const poisson = await numbersOf(page, '#counts', { flocks: true });
  expect((await numbersOf(page, '#counts', { likelihood: 'negativeBinomial' })).aic).toBeLessThan(poisson.aic);
});

test('the interval for a count covers at least its level, as published, and the rate’s does not', async () => {
  const page = await open();
  const numbers = await numbersOf(page, '#coverage');
  expectPrinted(numbers, { fewest: '0', most: '7', countCoverage: '0.981002', rateCoverage: '0.584026' });
  // Three standard errors of 4,000 draws.
  expect(Math.abs(numbers.inCount - 0.981)).toBeLessThan(0.0065);
  expect(Math.abs(numbers.inRate - 0.584)).toBeLessThan(0.024);
  expect(numbers.leastCoverage).toBeGreaterThanOrEqual(0.95);
  expect((await numbersOf(page, '#coverage', { level: 0.8, variance: 1 })).leastCoverage).toBeGreaterThanOrEqual(0.8);
});

test('plain Laplace overstates sparse counts, and the corrected fit matches their total', async () => {
  const { zeros, laplace, corrected } = await numbersOf(await open(), '#sparse');
  expect(zeros).toBeGreaterThan(0.5);
  expect(laplace).toBeGreaterThan(1.2);
  expect(corrected).toBeCloseTo(1, 1);
});

test('the map beats a flat one, admits that it does not know the empty corner, and takes an author’s data', async () => {
  const page = await open();
  const numbers = await numbersOf(page, '#map');
  expect(numbers.brier).toBeLessThan(0.8 * numbers.flatBrier);
  expect(numbers.cornerUpper - numbers.cornerLower).toBeGreaterThan(0.6);
  const added = [
    [8.5, 9],
    [9, 8.5],
    [9.3, 9.3],
    [8.8, 8],
  ].map((place) => [...place, 1]);
  expect(numbers.corner).toBeLessThan(0.4);
  expect((await numbersOf(page, '#map', { added })).corner).toBeGreaterThan(0.6);
  await numbersOf(page, '#map', { added: [] });
  await page.$eval('#map', (figure) => (figure.data = 'east,north,seen\n0,0,0\n1,0,0\n0,1,0\n4,4,1\n5,4,0'));
  expect(await numbersOf(page, '#map')).toMatchObject({ sites: 5, prevalence: 0.2 });
});
