/**
 * Tables in; contours, rasters and images out. Nothing here needs `init()`.
 * @module kriglet/maps
 */
export { KrigletError } from '../lib/errors.js';
export type { Breaks } from './breaks.js';
export { type Layers, valueAt } from './cells.js';
export { type ColorScale, colorScale, type ColorScaleOptions, type Palette } from './colors.js';
export { type BandProperties, type ContourOptions, isobands, isolines } from './contours.js';
export { gridColumns, toCsv } from './csv.js';
export { convexHull, extentOf, type PlanarPoints } from './hull.js';
export { type Pixels, toImageData, toPixels } from './image.js';
export { gridFromPoints } from './lattice.js';
export { type Crs, type Projection, projection } from './projection.js';
export { toAsciiGrid, toGeoTiff } from './rasters.js';
export { readTable, type TextTableOptions } from './table/text.js';
export type { Table, TableOptions } from './table/types.js';
export { readWorkbook, type WorkbookOptions, type WorkbookTable } from './table/workbook.js';
