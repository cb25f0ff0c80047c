import { checkOptions, fail } from '../lib/checks.js';
import { ROW_SPACINGS } from '../lib/grid.js';
import type { Extent, Grid, Numbers } from '../lib/types/inputs.js';
import { cellValues, type Layers, layerValues, rangeOf } from './cells.js';
import { type Crs, definitionOf, epsgCode, projection } from './projection.js';
import { encodeTiff, type Field } from './tiff.js';

const WEB_MERCATOR = 3857;
const METRES_PER_DEGREE = (6378137 * Math.PI) / 180;
const USER_DEFINED = 32767;
const MAX_VALUES = 250_000_000;

/**
 * A GeoTIFF in double precision, one band a layer, with NaN as no-data. Without `crs` it has a place but no system.
 * A grid with Mercator rows is written in EPSG:3857, where its rows are even.
 */
export function toGeoTiff(values: Layers, grid: Grid, options: { crs?: Crs } = {}): Uint8Array<ArrayBuffer> {
  checkOptions('toGeoTiff options', options, ['crs']);
  const layers = layerValues(values, grid);
  const { width, height } = grid;
  if (layers.length * width * height > MAX_VALUES) {
    fail('limit-exceeded', 'A GeoTIFF holds at most 250 million values. Write one file a layer.');
  }
  const [xMin, yMin, xMax, yMax] = evenExtent(grid);
  const crs = fileSystem(grid, options.crs);
  const perBand = (value: number, count = layers.length) => new Uint16Array(count).fill(value);
  const fields: Record<number, Field> = {
    256: Uint32Array.of(width), // ImageWidth
    257: Uint32Array.of(height), // ImageLength
    258: perBand(64), // BitsPerSample
    259: Uint16Array.of(1), // Compression: none
    262: Uint16Array.of(1), // PhotometricInterpretation: black is zero
    277: Uint16Array.of(layers.length), // SamplesPerPixel
    278: Uint32Array.of(height), // RowsPerStrip
    284: Uint16Array.of(layers.length > 1 ? 2 : 1), // PlanarConfiguration: band after band
    339: perBand(3), // SampleFormat: floating point
    33550: Float64Array.of((xMax - xMin) / width, (yMax - yMin) / height, 0), // ModelPixelScale
    33922: Float64Array.of(0, 0, 0, xMin, yMax, 0), // ModelTiepoint
    ...(crs !== undefined && systemFields(crs, [xMin, yMin, xMax, yMax])),
    42112: bandNames(layers.map(([name]) => name)), // GDAL_METADATA
    42113: 'nan', // GDAL_NODATA
  };
  if (layers.length > 1) fields[338] = perBand(0, layers.length - 1); // ExtraSamples
  return encodeTiff(
    fields,
    layers.map(([, cells]) => cells),
  );
}

/**
 * An ESRI ASCII grid, a format that has no place for a coordinate system. Mercator rows are written in EPSG:3857.
 * Cells that are not square get `dx` and `dy`, which GDAL and QGIS read and ArcGIS does not.
 */
export function toAsciiGrid(values: Numbers, grid: Grid): string {
  const cells = cellValues('values', values, grid);
  const { width, height } = grid;
  const [xMin, yMin, xMax, yMax] = evenExtent(grid);
  const [dx, dy] = [(xMax - xMin) / width, (yMax - yMin) / height];
  const least = rangeOf(cells)?.[0] ?? 0;
  const noData = least > -9998 ? -9999 : Math.floor(10 * least);
  const header = { ncols: width, nrows: height, xllcorner: xMin, yllcorner: yMin };
  const size = Math.abs(dx - dy) < 1e-9 * dx ? { cellsize: dx } : { dx, dy };
  const lines = Object.entries({ ...header, ...size, NODATA_value: noData }).map((entry) => entry.join(' '));
  const filled = cells.map((value) => (Number.isNaN(value) ? noData : value));
  for (let row = 0; row < height; row++) lines.push(filled.subarray(row * width, (row + 1) * width).join(' '));
  return `${lines.join('\n')}\n`;
}

function evenExtent({ extent, rows }: Grid): Extent {
  if (rows === 'linear') return extent;
  const [x, y] = [(value: number) => value * METRES_PER_DEGREE, ROW_SPACINGS.mercator.to];
  return [x(extent[0]), x(y(extent[1])), x(extent[2]), x(y(extent[3]))];
}

function fileSystem(grid: Grid, crs: Crs | undefined): Crs | undefined {
  if (grid.rows === 'linear') return crs;
  if (crs === undefined || epsgCode(crs) === WEB_MERCATOR || projection(crs).geographic) return WEB_MERCATOR;
  return fail('invalid-option', "A grid with rows: 'mercator' is in longitude and latitude. Leave out crs.");
}

/** GeoKeyDirectory, each key as (id, the field that holds it or 0, count, value), and GeoAsciiParams. */
function systemFields(crs: Crs, [xMin, yMin, xMax, yMax]: Extent): Record<number, Field> {
  const code = epsgCode(crs);
  const directory = (model: number, key: number[]) =>
    Uint16Array.of(1, 1, 0, 3, 1024, 0, 1, model, /* a pixel is an area */ 1025, 0, 1, 1, ...key);
  if (code !== undefined && code < USER_DEFINED) {
    const fitsDegrees = xMin >= -360 && xMax <= 720 && yMin >= -90 && yMax <= 90;
    const geographic = definitionOf(crs) === undefined ? fitsDegrees : projection(crs).geographic;
    return { 34735: geographic ? directory(2, [2048, 0, 1, code]) : directory(1, [3072, 0, 1, code]) };
  }
  // GDAL reads any other system from WKT in the citation key.
  const citation = `ESRI PE String = ${toWkt(crs).replace(/[^ -{]/g, ' ')}|`;
  if (citation.length > 2000)
    fail('limit-exceeded', 'crs is over 2,000 characters long. Give its EPSG code or proj string.');
  return { 34735: directory(USER_DEFINED, [3073, 34737, citation.length, 0]), 34737: citation };
}

/** A proj string goes into WKT as an extension, which overrides the rest. */
function toWkt(crs: Crs): string {
  const { geographic } = projection(crs);
  const definition = definitionOf(crs)!.replace(/\s+/g, ' ');
  if (!definition.startsWith('+')) return definition;
  const extension = `EXTENSION["PROJ4","${definition.replaceAll('"', '""')}"]`;
  const globe =
    'GEOGCS["unknown",DATUM["unknown",SPHEROID["WGS 84",6378137,298.257223563]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]';
  if (geographic) return `${globe},${extension}]`;
  return `PROJCS["unknown",${globe}],PROJECTION["custom_proj4"],UNIT["metre",1],${extension}]`;
}

/** GDAL unescapes an item's text twice. */
function bandNames(names: string[]): string {
  const escape = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  const item = (name: string, band: number) =>
    `<Item name="DESCRIPTION" sample="${band}" role="description">${escape(escape(name.replace(/\p{Cc}/gu, ' ')))}</Item>`;
  return `<GDALMetadata>${names.map(item).join('')}</GDALMetadata>`;
}
