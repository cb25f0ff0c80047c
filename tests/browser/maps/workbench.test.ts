import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { init, loadModel, predict } from 'kriglet';
import { readTable } from 'kriglet/maps';
import { fromRoot } from '../../../tools/paths.js';
import { useSite } from '../site/support.js';
import { benchOn, runScript, scratchFolder } from './bench.js';

const site = useSite();
const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true }));

const data = (name) => readFileSync(fromRoot('tests/reference/data', name), 'utf8');
const meuse = data('meuse.csv');
const meuseWith = (header, cellsOf) => {
  const { columns } = readTable(meuse);
  const rows = Array.from(columns.x, (x, row) => [x, columns.y[row], ...cellsOf((name) => columns[name][row], row)]);
  return [`easting,northing,${header}`, ...rows].join('\n');
};

async function open(files) {
  const page = await site.open('workbench.html');
  const bench = await benchOn(page);
  await bench.drop(files);
  return { page, bench };
}

/** Gives the exported table, once the exported code has written the same numbers in Node. */
async function reproduced(bench) {
  expect(await bench.text('.error')).toBe('');
  const exported = readTable(String((await bench.download('CSV', folder)).bytes)).columns;
  const again = readTable(runScript(await bench.download('JavaScript', folder), folder)).columns;
  expect(Object.keys(again)).toEqual(Object.keys(exported));
  for (const [name, cells] of Object.entries(exported)) {
    expect(again[name].length).toBe(cells.length);
    const differs = (cell, row) =>
      cell !== again[name][row] && !(Math.abs(cell - again[name][row]) <= 1e-6 * (1 + Math.abs(cell)));
    expect([name, cells.findIndex(differs)]).toEqual([name, -1]);
  }
  return exported;
}

const gdalValueAt = (file, lon, lat) =>
  Number(execFileSync('gdallocationinfo', ['-valonly', '-b', '1', '-wgs84', file.path, `${lon}`, `${lat}`]));

test('a measurement file goes from drop to every export, and its model opens again', async () => {
  const { bench } = await open({ 'Böden.csv': `Survey\n\n${meuse.replaceAll(',', ';').replaceAll('.', ',')}` });
  const guesses = ['East', 'North', 'Column to map', 'It is', 'Transform'];
  expect(await Promise.all(guesses.map(bench.valueOf))).toEqual(['x', 'y', 'zinc', 'measurement', 'log']);
  expect(await bench.text('.verdict')).toMatch(/You can trust the error bars/);
  await bench.set('Coordinate system', '28992');
  expect(await bench.text('#export .hint')).toMatch(/50.97° N, 5.74° E/);
  await bench.set('Class breaks', '200 500');
  await bench.set('Cell size', '50');

  const { estimate, x, y, lon, lat } = await reproduced(bench);
  expect(gdalValueAt(await bench.download('GeoTIFF', folder), lon[700], lat[700])).toBeCloseTo(estimate[700], 8);
  const { features } = JSON.parse(String((await bench.download('GeoJSON', folder)).bytes));
  expect(features.map(({ properties }) => properties.upper)).toEqual([200, 500, null]);
  expect(features[0].geometry.coordinates[0][0][0]).toEqual([expect.closeTo(5.74, 1), expect.closeTo(50.97, 1)]);
  expect(String((await bench.download('ASCII grid', folder)).bytes)).toContain('cellsize 50\n');
  expect((await bench.download('PNG', folder)).bytes.subarray(1, 4).toString()).toBe('PNG');
  expect(readTable(String((await bench.download('Cross-validation', folder)).bytes)).columns.z).toHaveLength(155);

  const saved = await bench.download('Model', folder);
  await init();
  expect(predict(loadModel(String(saved.bytes)), [[x[700], y[700]]]).mean[0]).toBeCloseTo(estimate[700], 4);
  const { bench: later } = await open({ [saved.name]: saved.bytes });
  expect(await later.valueOf('Coordinate system')).toBe('28992');
  expect((await reproduced(later)).estimate[700]).toBeCloseTo(estimate[700], 6);
});

test('a presence file, with labels and a boundary in longitude and latitude', async () => {
  const { bench } = await open({ 'lime.csv': meuseWith('lime', (cell) => [cell('lime') ? 'yes' : 'no']) });
  expect([await bench.valueOf('It is'), await bench.valueOf('Present when')]).toEqual(['presence', 'yes']);
  expect(await bench.text('#columns .summary')).toMatch(/Present at 44 of 155 sites/);

  const triangle = [
    [5.73, 50.96],
    [5.76, 50.96],
    [5.76, 50.99],
    [5.73, 50.96],
  ];
  await bench.drop({ 'reserve.geojson': JSON.stringify({ type: 'Polygon', coordinates: [triangle] }) });
  expect(await bench.text('#map .error')).toMatch(/give the coordinate system/);
  await bench.set('Coordinate system', 'EPSG:28992');
  const { estimate, lon, lat } = await reproduced(bench);
  expect(estimate.every((chance) => chance > 0 && chance < 1)).toBe(true);
  expect(lon.every((east, cell) => east - 5.73 > lat[cell] - 50.96 - 1e-4)).toBe(true);
});

test('a count file, with effort and a covariate from a grid', async () => {
  const countOf = (cell, row) => [1 + (row % 3), Math.floor(((1 + (row % 3)) * cell('zinc')) / 200), cell('sqrtDist')];
  const { page, bench } = await open({ 'snails.csv': meuseWith('effort,count,sqrtDist', countOf) });
  expect([await bench.valueOf('It is'), await bench.valueOf('Effort or area')]).toEqual(['count', 'effort']);
  await bench.tick('sqrtDist');
  expect(await bench.text('#map .warning')).toMatch(/held at these values everywhere/);
  await reproduced(bench);

  const pickers = await page.$$('kriglet-workbench >>> #map input[type=file]');
  await pickers.at(-1).uploadFile(fromRoot('tests/reference/data/meuse-full-grid.csv'));
  await bench.settled();
  expect((await reproduced(bench)).estimate).toHaveLength(3103);
});

test('a lon/lat file across the date line, with a limit, a simulation and a dragged range', async () => {
  const { page, bench } = await open({ 'quakes.csv': data('quakes.csv') });
  expect(await bench.valueOf('Position')).toBe('lonlat');
  await bench.set('Cell size', '0.5');
  await bench.press('Above a limit');
  await bench.set('Limit', '300');
  expect(await bench.text('#map .colorbar')).toMatch(/Probability that depth exceeds 300/);
  await (await page.$('kriglet-workbench >>> .handle')).press('ArrowLeft');
  await bench.settled();
  expect(await bench.text('#model .name')).toMatch(/set by hand/);
  await bench.press('Simulation');

  const { x, y, estimate, simulation } = await reproduced(bench);
  expect([Math.min(...x) > 160, Math.max(...x) < 195, simulation.every(Number.isFinite)]).toEqual([true, true, true]);
  expect(gdalValueAt(await bench.download('GeoTIFF', folder), x[0], y[0])).toBeCloseTo(estimate[0], 8);
});

test('a dated series, once the order of day and month is settled', async () => {
  const rows = Array.from(
    { length: 36 },
    (_, row) => `0${1 + (row % 3) * 4}/${1 + Math.floor(row / 3)}/2024\t${Math.sin(row / 4).toFixed(2)}`,
  );
  const { bench } = await open({ 'levels.txt': ['day\tlevel', ...rows].join('\n') });
  expect(await bench.text('#source .warning')).toMatch(/whether the day or the month comes first/);
  await bench.set('Date order', 'dayFirst');
  expect((await reproduced(bench)).date[0]).toMatch(/^2023-12-2/);
});

test('names and cells stay text, and a wrong file leaves the work as it was', async () => {
  const name = '<img src=x onerror=alert(1)>';
  const { bench } = await open({ 'odd.csv': meuseWith(`${name},note`, (cell) => [cell('zinc'), '<b>bold</b>']) });
  expect(await bench.text('#map .colorbar > span')).toBe(name);
  expect(await bench.inside("(root) => root.querySelectorAll('img, b').length")).toBe(0);

  const summary = await bench.text('#map .summary');
  for (const [file, content, cause] of [
    ['plots.shp', 'x', /Export the layer from your GIS/],
    ['notes.txt', 'Dear all,\nthe survey is late.', /No column holds numbers/],
    ['ragged.csv', 'x,y\n1,2\n3,4\n5,6,7', /Row 4 has "7" in column 3/],
    ['model.json', '{"format":99,"kernel":{}}', /model/i],
  ]) {
    await bench.drop({ [file]: content });
    expect(await bench.text('#source .error')).toMatch(cause);
    expect(await bench.text('#map .summary')).toBe(summary);
  }
});

test('work on 100,000 rows shows its progress and can be stopped', async () => {
  const rows = Array.from({ length: 100_000 }, (_, row) => {
    const [x, y] = [0.754878, 0.56984].map((step) => 1000 * ((row * step) % 1));
    return [x, y, Math.sin(x / 90) + Math.cos(y / 70) + 0.2 * Math.sin(row ** 2)].map((value) => value.toFixed(3));
  });
  const page = await site.open('workbench.html');
  const bench = await benchOn(page);
  await bench.send({ 'large.csv': ['x,y,value', ...rows].join('\n') });
  await expect.poll(() => bench.text('.jobs'), { timeout: 100_000 }).toMatch(/Comparing models: \d+%/);
  await bench.inside("(root) => root.querySelectorAll('.jobs button').forEach((stop) => stop.click())");
  await bench.settled();
  expect(await bench.text('.jobs')).toMatch(/Comparing models: stopped.*Start again/);
  expect(await bench.text('#columns .summary')).toMatch(/100,000 values/);
});

test.each(['Zinc in soil', 'Lime in soil', 'Bird counts', 'Carbon dioxide'])(
  'the example "%s" runs to its end, accessibly, on a phone',
  async (title) => {
    const page = await site.open('workbench.html', { width: 375 });
    const bench = await benchOn(page);
    await bench.press(title);
    expect([await bench.text('.error, .waiting'), await bench.text('.verdict')]).toEqual([
      '',
      expect.stringMatching(/left-out/),
    ]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
    await page.evaluate(readFileSync(fromRoot('node_modules/axe-core/axe.min.js'), 'utf8'));
    const { violations } = await page.evaluate('axe.run()');
    expect(violations.filter(({ impact }) => ['serious', 'critical'].includes(impact)).map(({ id }) => id)).toEqual([]);
  },
);
