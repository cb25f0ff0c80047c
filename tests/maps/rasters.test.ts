import { describe, expect, test } from 'vitest';
import { gridColumns, projection, toAsciiGrid, toCsv, toGeoTiff } from 'kriglet/maps';
import { grid, gridAxes } from '../../web/lib/grid.js';
import { epsgDefinition } from '../../web/maps/epsg.js';
import { gdal, numberRows, scratchFile } from './support.js';

const cells = grid({ extent: [178_000, 329_000, 178_300, 329_200], cellSize: 100 });
const values = [1.5, -2, 1e-30, NaN, 1 / 3, 6e20];
const describeFile = (file) => JSON.parse(gdal('gdalinfo', ['-json', file]));
const lonLatOfPixel = (file, pixel) => numberRows(gdal('gdaltransform', [file, '-t_srs', 'EPSG:4326'], pixel))[0];

describe('GDAL reads a GeoTIFF', () => {
  test('at the right place, with the right values, names and no-data', () => {
    const doubled = values.map((value) => 2 * value);
    const file = scratchFile('map.tif', toGeoTiff({ mean: values, 'Zn <µg> & sd': doubled }, cells, { crs: 28992 }));
    const { size, geoTransform, bands } = describeFile(file);
    expect([size, geoTransform]).toEqual([
      [3, 2],
      [178_000, 100, 0, 329_200, 0, -100],
    ]);
    expect(bands.map(({ description, noDataValue }) => [description, noDataValue])).toEqual([
      ['mean', 'NaN'],
      ['Zn <µg> & sd', 'NaN'],
    ]);
    expect(gdal('gdalsrsinfo', ['-o', 'epsg', file]).trim()).toBe('EPSG:28992');
    const places = '178050 329150\n178250 329150\n178050 329050\n178150 329050\n';
    const read = numberRows(gdal('gdallocationinfo', ['-valonly', '-geoloc', file], places)).flat();
    expect(read).toEqual([1.5, 3, 1e-30, 2e-30, NaN, NaN, expect.closeTo(1 / 3, 14), expect.closeTo(2 / 3, 14)]);
  });

  test('in degrees', () => {
    const file = scratchFile('degrees.tif', toGeoTiff(values, { ...cells, extent: [5, 50, 8, 52] }, { crs: 4326 }));
    expect(gdal('gdalsrsinfo', ['-o', 'epsg', file]).trim()).toBe('EPSG:4326');
    expect(lonLatOfPixel(file, '0.5 0.5').slice(0, 2)).toEqual([5.5, 51.5]);
  });

  test('with Mercator rows, far north', () => {
    const arctic = grid({ extent: [10, 70, 40, 82], width: 3, height: 2, rows: 'mercator' });
    const [lon, lat] = lonLatOfPixel(scratchFile('arctic.tif', toGeoTiff(values, arctic)), '2.5 1.5');
    expect([lon, lat]).toEqual([expect.closeTo(35, 9), expect.closeTo(gridAxes(arctic).y[1], 9)]);
  });

  test.each([
    ['a proj string', '+proj=laea +lat_0=47 +lon_0=8 +x_0=1000 +datum=WGS84 +units=m'],
    ['a proj string in feet', '+proj=tmerc +lat_0=31 +lon_0=-110 +k=0.9999 +x_0=213360 +datum=WGS84 +units=ft'],
    ['the text of a .prj file', gdal('gdalsrsinfo', ['-o', 'wkt_esri', '--single-line', 'EPSG:32755']).trim()],
  ])('whose system is %s', (_, crs) => {
    const [lon, lat] = lonLatOfPixel(scratchFile('own.tif', toGeoTiff(values, cells, { crs })), '0 0');
    const [expected] = numberRows(gdal('gdaltransform', ['-s_srs', crs, '-t_srs', 'EPSG:4326'], '178000 329200'));
    expect([lon, lat]).toEqual([expect.closeTo(expected[0], 8), expect.closeTo(expected[1], 8)]);
    expect(projection(crs).toLonLat([178_000, 329_200])).toEqual([expect.closeTo(lon, 6), expect.closeTo(lat, 6)]);
  });
});

test.each([
  ['square', cells, 100],
  ['oblong', { ...cells, extent: [178_000, 329_100, 178_300, 329_200] }, 50],
])('GDAL reads an ASCII grid of %s cells, and no value is taken for no-data', (_, layout, cellHeight) => {
  const file = scratchFile('map.asc', toAsciiGrid([1.5, -9999, 3, NaN, 5, 6], layout));
  const { geoTransform, bands } = describeFile(file);
  expect(geoTransform).toEqual([178_000, 100, 0, 329_200, 0, -cellHeight]);
  const read = numberRows(gdal('gdallocationinfo', ['-valonly', file], '0 0\n1 0\n0 1\n2 1\n')).flat();
  expect(read).toEqual([1.5, -9999, bands[0].noDataValue, 6]);
  expect(bands[0].noDataValue).not.toBe(-9999);
});

describe('built-in systems', () => {
  const codes = Array.from({ length: 32_000 }, (_, code) => code).filter(epsgDefinition);
  // Of a run of zones, the first and the last.
  const ends = codes.filter((code) => !codes.includes(code - 1) || !codes.includes(code + 1));

  test.each([...ends, 3857, 32601, 32760])('EPSG:%i lies within 3 m of where PROJ puts it', (code) => {
    const { bbox } = JSON.parse(gdal('gdalsrsinfo', ['-o', 'projjson', `EPSG:${code}`]));
    const east = bbox.east_longitude + (bbox.east_longitude < bbox.west_longitude ? 360 : 0);
    const lon = ((0.45 * bbox.west_longitude + 0.55 * east + 180) % 360) - 180;
    const lat = 0.45 * bbox.south_latitude + 0.55 * bbox.north_latitude;
    const [place] = numberRows(
      gdal('gdaltransform', ['-s_srs', 'EPSG:4326', '-t_srs', `EPSG:${code}`], `${lon} ${lat}`),
    );
    const found = projection(code).toLonLat(place);
    const degrees = Math.hypot((found[0] - lon) * Math.cos((lat * Math.PI) / 180), found[1] - lat);
    expect(111_200 * degrees).toBeLessThan(3);
  });

  test.each([
    ['nonsense', /not an EPSG code, a proj string or WKT/],
    ['+proj=longlat +nadgrids=x.gsb', /datum grid file/],
    [{}, /must be an EPSG code/],
  ])('%j is refused', (crs, message) => expect(() => projection(crs)).toThrow(message));
});

describe('CSV', () => {
  test('keeps every digit, and leaves missing entries empty', () => {
    const text = toCsv({ value: [0.1 + 0.2, NaN, -5], 'a, "b"': ['x\ny', null, true] });
    expect(text).toBe('value,"a, ""b"""\r\n0.30000000000000004,"x\ny"\r\n,\r\n-5,true\r\n');
  });

  test.each(['=1+1', '+A1', '-2+3', '@SUM(A1)', '\t=1', ' =1', '=1\n+2', '＝1'])('%j stays text', (cell) => {
    expect(toCsv({ [cell]: [cell] })).toBe(`"'${cell}"\r\n"'${cell}"\r\n`);
  });

  test('a grid gives a row for each cell inside its mask, with lon and lat', () => {
    const columns = gridColumns({ mean: values }, { ...cells, mask: Uint8Array.of(0, 1, 0, 0, 0, 1) }, { crs: 32631 });
    const [[lon, lat]] = numberRows(
      gdal('gdaltransform', ['-s_srs', 'EPSG:32631', '-t_srs', 'EPSG:4326'], '178150 329150'),
    );
    expect([columns.x, columns.y, columns.mean].map((column) => [...column])).toEqual([
      [178_150, 178_250],
      [329_150, 329_050],
      [-2, 6e20],
    ]);
    expect([columns.lon[0], columns.lat[0]]).toEqual([expect.closeTo(lon, 8), expect.closeTo(lat, 8)]);
  });

  test('columns of unequal length are refused', () => {
    expect(() => toCsv({ a: [1, 2], b: [1] })).toThrow(/Column "b" must be an array of 2/);
  });
});
