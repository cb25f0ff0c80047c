import { expect, test } from 'vitest';
import { numbersOf, useSite } from '../site/support.js';

const site = useSite();

/** The numbers of a figure as the prose prints them. */
const printed = (page, id) =>
  page.$$eval(`.number[data-figure="${id}"]`, (all) =>
    Object.fromEntries(all.map(({ dataset, textContent }) => [dataset.name, textContent])),
  );

// Expected values are those of Tidy Ecology, "Gaussian process regression from scratch".
test('the prose shows the published numbers', async () => {
  const page = await site.open('lessons/gradient.html');
  const fit = await numbersOf(page, '#fit');
  expect(await printed(page, 'fit')).toMatchObject({
    lengthScale: '0.24',
    signalSd: '0.59',
    noiseSd: '0.19',
    error: '0.070',
  });
  expect(fit.gapWidth).toBeGreaterThan(fit.denseWidth);
  expect(fit.edgeWidth).toBeGreaterThan(fit.gapWidth);

  const sum = await numbersOf(page, '#sum');
  expect(await printed(page, 'sum')).toMatchObject({ ratio: '0.10', penalty: '0.10' });
  expect(sum.ridgeDifference).toBeLessThan(1e-12);
  expect(sum.sumDifference).toBeLessThan(1e-12);
  expect((await numbersOf(page, '#sum', { penalty: 10 })).ridgeDifference).toBeGreaterThan(0.1);

  // scikit-learn's maximum.
  expect((await numbersOf(page, '#surface')).endTotal).toBeCloseTo(2.0248, 2);

  await numbersOf(page, '#profile');
  expect(await printed(page, 'profile')).toMatchObject({
    best: '0.24',
    short: '0.14',
    long: '0.34',
    factor: '2.4',
    denseDifference: '0.06',
    gapDifference: '0.10',
    shortWidth: '0.47',
    longWidth: '0.24',
  });

  const wider = await numbersOf(page, '#wider');
  expect(wider.gapGain).toBeGreaterThan(wider.denseGain);
  const coverage = await numbersOf(page, '#coverage');
  expect(coverage.widerGap).toBeGreaterThan(coverage.plugInGap);
});

test('a link in the prose sets its figure, and the numbers follow', async () => {
  const page = await site.open('lessons/gradient.html');
  await page.$eval('.setting::-p-text(Hold the length-scale)', (link) => link.click());
  await numbersOf(page, '#fit');
  expect((await printed(page, 'fit')).lengthScale).toBe('0.03');
});

test('points can be removed down to none, and added again', async () => {
  const page = await site.open('embed/curve-fit.html');
  const start = await numbersOf(page, '#figure', {
    points: { x: [0.2, 0.2, 0.5, 0.7, 0.9], y: [1, 0.5, 1.2, 0.3, 0] },
  });
  await page.focus('>>> .handle');
  for (let count = start.count - 1; count >= 0; count--) {
    await page.keyboard.press('Delete');
    expect((await numbersOf(page, '#figure')).count).toBe(count);
  }
  const empty = await numbersOf(page, '#figure');
  expect(empty.gapWidth).toBeCloseTo(2 * 1.959964 * empty.signalSd, 5);
  await page.keyboard.press('Enter');
  await page.click('>>> .surface', { offset: { x: 100, y: 100 } });
  expect((await numbersOf(page, '#figure')).count).toBe(2);
});
