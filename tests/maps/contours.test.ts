import { expect, test } from 'vitest';
import { isobands, isolines } from 'kriglet/maps';
import { grid } from '../../web/lib/grid.js';
import { areaOf, gdal, numberRows, randomLcg, ring, sample, scratchFile, signedArea } from './support.js';

const square = grid({ extent: [-2, -2, 2, 2], width: 160, height: 160 });
const cone = sample(square, Math.hypot);
const areas = ({ features }) => features.map(({ geometry }) => areaOf(geometry.coordinates));
const total = (bands) => areas(bands).reduce((sum, area) => sum + area);

/** How many features GEOS finds invalid, and the area of their union. */
function judge(collection) {
  const sql = 'SELECT SUM(1 - ST_IsValid(geometry)) AS invalid, ST_Area(ST_Union(geometry)) AS area FROM bands';
  const file = scratchFile('bands.geojson', JSON.stringify(collection));
  const text = gdal('ogr2ogr', ['-f', 'GeoJSON', '/vsistdout/', file, '-dialect', 'sqlite', '-sql', sql]);
  return JSON.parse(text).features[0].properties;
}

test("a cone's isolines are closed circles", () => {
  const { features } = isolines(cone, square, { breaks: [0.5, 1.5, 99] });
  expect(features.map(({ properties }) => properties.value)).toEqual([0.5, 1.5]);
  for (const { geometry, properties } of features) {
    const [circle, ...others] = geometry.coordinates;
    expect([others, circle[0]]).toEqual([[], circle.at(-1)]);
    for (const position of circle) expect(Math.hypot(...position)).toBeCloseTo(properties.value, 3);
  }
});

test("a plane's isoline is one stretch from edge to edge", () => {
  const plane = sample(square, (x) => x);
  const [line, ...others] = isolines(plane, square, { breaks: [0.3] }).features[0].geometry.coordinates;
  expect(others).toEqual([]);
  expect([line[0][1], line.at(-1)[1]].sort()).toEqual([-2, 2]);
  for (const [x] of line) expect(x).toBeCloseTo(0.3, 4);
});

test("a cone's bands are annuli, with outer rings anticlockwise and holes clockwise", () => {
  const bands = isobands(cone, square, { breaks: [1, 1.5] });
  expect(bands.features.map(({ properties }) => properties)).toEqual([
    { band: 0, lower: null, upper: 1 },
    { band: 1, lower: 1, upper: 1.5 },
    { band: 2, lower: 1.5, upper: null },
  ]);
  [Math.PI, 1.25 * Math.PI, 16 - 2.25 * Math.PI].forEach((area, band) =>
    expect(areas(bands)[band]).toBeCloseTo(area, 2),
  );
  expect(bands.features[1].geometry.coordinates[0].map((each) => Math.sign(signedArea(each)))).toEqual([1, -1]);
});

test('clipped bands fill a multipolygon exactly, also where the grid has it as its mask', () => {
  const star = ring(400, (angle) => 1.1 + 0.3 * Math.sin(5 * angle));
  const coordinates = [[star, ring(40, () => 0.3).reverse()], [ring(30, () => 0.2, [1.6, 1.6])]];
  const clip = { type: 'MultiPolygon', coordinates };
  for (const cells of [square, grid({ extent: square.extent, width: 160, height: 160, mask: clip })]) {
    const bands = isobands(cone, cells, { breaks: [0.5, 1, 1.2], clip });
    expect(total(bands)).toBeCloseTo(areaOf(coordinates), 6);
    expect(judge(bands).invalid).toBe(0);
  }
});

test.each([1, 2, 3, 4, 5, 6])('noise with ties and gaps gives valid bands that do not overlap (seed %i)', (seed) => {
  const random = randomLcg(seed);
  const cells = grid({ extent: [0, 0, 30, 20], cellSize: 1 });
  const values = sample(cells, () => (random() < 0.08 ? NaN : Math.floor(5 * random())));
  const clip = seed % 2 ? undefined : { type: 'Polygon', coordinates: [ring(17, () => 11, [15, 10])] };
  const bands = isobands(values, cells, { breaks: [1, 2, 2.5, 4], clip });
  const { invalid, area } = judge(bands);
  expect(invalid).toBe(0);
  expect(area).toBeCloseTo(total(bands), 3);
});

test('a constant surface is one band with no lines, and an empty one is none', () => {
  const flat = sample(square, () => 7);
  expect(areas(isobands(flat, square))).toEqual([16]);
  expect(isolines(flat, square).features).toEqual([]);
  expect(isobands(flat.fill(NaN), square).features).toEqual([]);
});

test('with a crs, a contour lies where PROJ puts it', () => {
  const cells = grid({ extent: [400_000, 7_700_000, 440_000, 7_740_000], cellSize: 500 });
  const values = sample(cells, (x, y) => Math.hypot(x - 420_000, y - 7_720_000));
  const [line] = isolines(values, cells, { breaks: [15_000], crs: 32634 }).features[0].geometry.coordinates;
  const input = line.map((position) => position.join(' ')).join('\n');
  for (const [x, y] of numberRows(gdal('gdaltransform', ['-s_srs', 'EPSG:4326', '-t_srs', 'EPSG:32634'], input))) {
    expect(Math.abs(Math.hypot(x - 420_000, y - 7_720_000) - 15_000)).toBeLessThan(5);
  }
});

test.each([
  [cone, { breaks: [2, 1] }, /finite and rising, but breaks\[1\] is 1/],
  [cone, { levels: 3 }, /no option 'levels'/],
  [cone, { crs: 9999 }, /EPSG:9999 is not built in/],
  [cone.subarray(1), {}, /25599 entries, but the grid has 160 × 160/],
  [{ mean: cone }, {}, /such as a prediction's mean/],
])('refuses bad input (%#)', (values, options, message) => {
  expect(() => isobands(values, square, options)).toThrow(message);
});
