// The expected values are those printed in Tidy Ecology, "The variogram and the GP kernel".
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fromRoot } from '../../../tools/paths.js';
import { numbersOf, useSite } from '../site/support.js';
import { expectPrinted, proseOf } from './published.js';

const site = useSite();
const open = () => site.open('lessons/variogram.html');

test('the curves add up to the sill, and the practical range is three length-scales', async () => {
  const page = await open();
  const numbers = await numbersOf(page, '#mirror');
  expectPrinted(numbers, { sill: '4.8000', factor: '2.9957', practicalRange: '7.4893', correlation: '0.3679' });
  expect(numbers.gap).toBeLessThan(1e-14);
  expect(await proseOf(page)).toContain('is 2.9957 times as long: 7.4893 km');
  expect(await numbersOf(page, '#mirror', { vocabulary: 'process' })).toEqual(numbers);
});

test('120 plots make the published pairs', async () => {
  const page = await open();
  const numbers = await numbersOf(page, '#cloud');
  expect(numbers).toMatchObject({ plots: 120, pairs: 7140, pairsUsed: 3512, closePairs: 64, binPairs: 62 });
  expectPrinted(numbers, { shortest: '0.0622' });
  expect((await numbersOf(page, '#cloud', { bin: 15 })).binPairs).toBe(323);
});

test('a click in the cloud chooses a pair at that distance', async () => {
  const page = await open();
  await numbersOf(page, '#cloud');
  const [, cloud] = await page.$$('#cloud >>> .surface');
  const { x, y, width, height } = await cloud.boundingBox();
  await page.mouse.click(x + width / 2, y + 0.98 * height);
  expect(await page.$eval('#cloud', ({ value }) => value)).toMatchObject({ bin: 8, pair: expect.any(Array) });
  expect((await numbersOf(page, '#cloud')).binPairs).toBe(283);
});

test('the average of 1,500 variograms lies on the curve, and that of 10 does not yet', async () => {
  const page = await open();
  const many = await numbersOf(page, '#average');
  // These fields are not the published ones, whose largest standard error was 0.0322.
  expect(many.fields).toBe(1500);
  expect(many.worstZ).toBeLessThan(3.5);
  expect(many.worst).toBeLessThan(3.5 * 0.0322);
  expect((await numbersOf(page, '#average', { fields: 10 })).worst).toBeGreaterThan(2 * many.worst);
});

test('both routes give one map, with variances a nugget apart', async () => {
  const page = await open();
  const simple = await numbersOf(page, '#routes');
  expectPrinted(simple, { krigingLeast: '1.4086', krigingGreatest: '4.2865', leastRatio: '1.109' });
  expectPrinted(simple, { posteriorLeast: '0.6086', posteriorGreatest: '3.4865', greatestRatio: '1.521' });
  for (const numbers of [simple, await numbersOf(page, '#routes', { kriging: 'ordinary' })]) {
    expect(numbers.nodes).toBe(400);
    expect(numbers.mapGap).toBeLessThan(1e-11);
    expect(numbers.varianceGap).toBeCloseTo(0.8, 11);
    expect(numbers.varianceGapSd).toBeLessThan(1e-11);
  }
});

test('the two estimators disagree about the published survey', async () => {
  const page = await open();
  const numbers = await numbersOf(page, '#fits');
  expectPrinted(numbers, { squaresNugget: '0.8914', squaresPartialSill: '4.1769', squaresPracticalRange: '19.1' });
  expectPrinted(numbers, {
    likelihoodNugget: '0.9585',
    likelihoodPartialSill: '2.7837',
    likelihoodPracticalRange: '13.2',
  });
  expect(await proseOf(page)).toContain('a length-scale of 6.3736 km and the likelihood 4.3904 km');
});

test('least squares scatters twice as widely over the 200 fields', async () => {
  const numbers = await numbersOf(await open(), '#study');
  expect(numbers).toMatchObject({ fields: 200, squaresAtBound: 11, likelihoodAtBound: 1 });
  expectPrinted(numbers, {
    noiseVarianceLikelihoodBias: '-0.077',
    varianceLikelihoodBias: '-0.221',
    lengthScaleLikelihoodBias: '-0.119',
    noiseVarianceLikelihoodSd: '0.315',
    varianceLikelihoodSd: '0.950',
    lengthScaleLikelihoodSd: '1.170',
  });
  // One field has a second least-squares minimum, which moves these by up to 0.007.
  const squares = {
    noiseVarianceSquaresBias: '-0.078',
    varianceSquaresBias: '0.379',
    lengthScaleSquaresBias: '0.583',
    noiseVarianceSquaresSd: '0.506',
    varianceSquaresSd: '1.573',
    lengthScaleSquaresSd: '2.311',
  };
  expectPrinted(numbers, squares, 8);
  expectPrinted(numbers, { varianceSdRatio: '1.66', lengthScaleSdRatio: '1.98', lengthScaleRmseRatio: '2.03' });
});

test('a study fills in as it goes, and can be stopped', async () => {
  const page = await open();
  await page.$eval('#study', (figure) => {
    figure.value = { fields: 1000 };
    figure.scrollIntoView();
  });
  await page.waitForFunction(() => document.querySelector('#study').numbers.fields > 0);
  await page.$eval('#study >>> .progress button', (stop) => stop.click());
  const { fields, lengthScaleSdRatio } = await numbersOf(page, '#study');
  expect(fields).toBeLessThan(1000);
  expect(lengthScaleSdRatio).toBeGreaterThan(0);
});

test('the ratio of sill to length-scale is a little steadier than the length-scale', async () => {
  const numbers = await numbersOf(await open(), '#ridge');
  expectPrinted(numbers, { correlation: '0.335', ratioVariation: '0.377', lengthVariation: '0.491' });
});

test('the number of bins moves the nugget', async () => {
  const numbers = await numbersOf(await open(), '#dial');
  expectPrinted(numbers, { coarseSag: '0.0588', fineSag: '0.0010', sagFactor: '61', sagShare: '0.19' });
  expectPrinted(numbers, { coarseNugget: '0.498', fineNugget: '0.724', nuggetFactor: '1.45' });
  expectPrinted(numbers, { coarseLength: '2.205', fineLength: '2.102', nuggetSwing: '0.534', lengthSwing: '0.385' });
  expectPrinted(numbers, { nuggetRelativeSwing: '1.07', lengthRelativeSwing: '0.21' });
});

test('the counts of operations are the published ones', async () => {
  const page = await open();
  const numbers = await numbersOf(page, '#cost');
  expectPrinted(numbers, { ratio: '5938', trillionsAt5000: '5.116' });
  expect(await proseOf(page)).toContain('costs 72,340 times as much');
  expect(numbers.evaluations).toBeGreaterThan(0);
});

test('the estimator leaves the error alone and unsteadies the intervals', async () => {
  const numbers = await numbersOf(await open(), '#scores');
  expectPrinted(numbers, {
    truthRmse: '1.56570',
    truthCoverage: '0.95125',
    truthSquaredZ: '0.98318',
    truthWidth: '6.13590',
  });
  expectPrinted(numbers, {
    mislabelledRmse: '1.58161',
    mislabelledCoverage: '0.88025',
    mislabelledSquaredZ: '1.57080',
  });
  expectPrinted(numbers, { likelihoodRmse: '1.5565', likelihoodCoverage: '0.9503', likelihoodSquaredZ: '1.000' });
  expectPrinted(numbers, {
    squaresRmse: '1.565',
    squaresCoverage: '0.944',
    squaresWorst: '0.034',
    spreadFactor: '4.9',
  });
  expectPrinted(numbers, { squaresErrorSd: '0.014', squaresWidthSd: '0.068', likelihoodWidthSd: '0.0596' });
  expectPrinted(numbers, { likelihoodMiscalibration: '0.0326', truthMiscalibration: '0.1091' });
  expect(numbers.likelihoodWins).toBeGreaterThan(50);
});

test('refitted in each fold, the likelihood no longer beats the truth', async () => {
  const numbers = await numbersOf(await open(), '#scores', { refit: true });
  expect(numbers.likelihoodExtraError).toBeGreaterThan(0);
  expect(numbers.likelihoodExtraError).toBeLessThan(numbers.squaresExtraError);
});

test('the mislabelled range takes coverage to 0.88', async () => {
  const page = await open();
  const numbers = await numbersOf(page, '#wrong');
  expectPrinted(numbers, { longCoverage: '0.88025', longExtraError: '0.01016', longNarrowing: '0.2017' });
  expect(await proseOf(page)).toContain('They promise 95% and cover 88.0%');
});

test('a study runs on an author’s plots, in their units', async () => {
  const page = await open();
  const inKilometres = await numbersOf(page, '#fits');
  const table = readFileSync(fromRoot('examples/data/reserve.csv'), 'utf8').trim().split('\n').slice(1);
  const rows = table.map((line) => line.split(',').map(Number));
  const data = rows.map(([east, north, cover]) => ({ east: 1000 * east, north: 1000 * north, cover }));
  await page.$$eval('#fits, #study', (figures, own) => figures.forEach((figure) => (figure.data = own)), data);
  const inMetres = await numbersOf(page, '#fits');
  expect(inMetres.likelihoodLengthScale / 1000).toBeCloseTo(inKilometres.likelihoodLengthScale, 2);
  const study = await numbersOf(page, '#study', { fields: 20 });
  expect(study.fields).toBe(20);
  expect(study.lengthScaleLikelihoodSd).toBeGreaterThan(500);
});
