import { checkChoice, checkNumber, checkOptions, fail } from './checks.js';
import { polygonsOf, scanlineMask } from './mask.js';
import type { Extent, Grid, GridOptions } from './types/inputs.js';

const MAX_CELLS = 25_000_000;
const RADIANS = Math.PI / 180;

/** For each spacing, the map from y to the coordinate in which rows are even, and back. Mercator's is in degrees. */
export const ROW_SPACINGS = {
  linear: { to: (y: number) => y, from: (even: number) => even },
  mercator: {
    to: (y: number) => Math.asinh(Math.tan(y * RADIANS)) / RADIANS,
    from: (even: number) => Math.atan(Math.sinh(even * RADIANS)) / RADIANS,
  },
};

/**
 * The centres of a raster's cells, as targets: row by row, the northern row first. At most 25 million cells.
 * A mask is in the extent's own coordinates. With Mercator rows, `cellSize` is in degrees of longitude.
 */
export function grid(options: GridOptions): Grid {
  checkOptions('grid options', options, ['extent', 'width', 'height', 'cellSize', 'mask', 'rows']);
  const { rows = 'linear', mask } = options;
  checkChoice('rows', rows, ['linear', 'mercator']);
  const cells: Grid = { type: 'grid', ...layout(options, checkedExtent(options.extent, rows), rows), rows };
  checkGrid(cells);
  return mask === undefined ? cells : { ...cells, mask: scanlineMask(polygonsOf('mask', mask), gridAxes(cells)) };
}

/** The x of each column's centres, west first, and the y of each row's, north first. */
export function gridAxes(cells: Grid): { x: Float64Array; y: Float64Array } {
  checkGrid(cells);
  const place = gridPlacement(cells);
  return {
    x: Float64Array.from({ length: cells.width }, (_, column) => place.x(column + 0.5)),
    y: Float64Array.from({ length: cells.height }, (_, row) => place.y(row + 0.5)),
  };
}

/** Coordinates at a number of cells east and south of the north-west corner, and the reverse. */
export function gridPlacement({ extent: [xMin, yMin, xMax, yMax], width, height, rows }: Grid) {
  const { to, from } = ROW_SPACINGS[rows];
  const top = to(yMax);
  const columnStep = (xMax - xMin) / width;
  const rowStep = (top - to(yMin)) / height;
  return {
    x: (column: number) => xMin + column * columnStep,
    y: (row: number) => from(top - row * rowStep),
    column: (x: number) => (x - xMin) / columnStep,
    row: (y: number) => (top - to(y)) / rowStep,
  };
}

/** A grid is plain data, so one that comes back may have been edited or written by hand. */
export function checkGrid(cells: Grid): void {
  if (cells?.type !== 'grid') fail('invalid-input', 'Expected a grid. Make one with grid({ extent, width, height }).');
  const { extent, width, height, rows, mask } = cells;
  checkChoice('rows', rows, ['linear', 'mercator']);
  checkedExtent(extent, rows);
  checkNumber('width', width, { min: 1, integer: true });
  checkNumber('height', height, { min: 1, integer: true });
  checkCellCount(width, height);
  if (mask !== undefined && mask?.length !== width * height) {
    fail('invalid-input', `The grid's mask must have one entry for each of its ${width} × ${height} cells.`);
  }
}

function checkCellCount(width: number, height: number): void {
  if (width * height <= MAX_CELLS) return;
  fail(
    'limit-exceeded',
    `A grid of ${width} × ${height} cells is beyond the limit of 25 million. Use larger cells, or predict in tiles.`,
  );
}

function checkedExtent(extent: Extent, rows: Grid['rows']): Extent {
  if (extent?.length !== 4) fail('invalid-option', 'extent must be four numbers: [xMin, yMin, xMax, yMax].');
  const [xMin, yMin, xMax, yMax] = [extent[0], extent[1], extent[2], extent[3]];
  [xMin, yMin, xMax, yMax].forEach((value, index) => checkNumber(`extent[${index}]`, value, {}));
  if (!(xMin < xMax && yMin < yMax && Number.isFinite(xMax - xMin) && Number.isFinite(yMax - yMin))) {
    fail(
      'invalid-option',
      `extent is [xMin, yMin, xMax, yMax], each maximum above its minimum, but got [${xMin}, ${yMin}, ${xMax}, ${yMax}]. ` +
        'To cross the date line, let xMax run past 180.',
    );
  }
  if (rows === 'mercator' && (yMin <= -90 || yMax >= 90)) {
    fail('invalid-option', `rows: 'mercator' needs latitudes between the poles, but extent has ${yMin} to ${yMax}.`);
  }
  return [xMin, yMin, xMax, yMax];
}

function layout({ width, height, cellSize }: GridOptions, extent: Extent, rows: Grid['rows']) {
  if (cellSize === undefined && width !== undefined && height !== undefined) return { extent, width, height };
  if (cellSize === undefined || width !== undefined || height !== undefined) {
    return fail('invalid-option', 'Give a grid either width and height, or cellSize.');
  }
  checkNumber('cellSize', cellSize, { above: 0 });
  const [xMin, yMin, xMax, yMax] = extent;
  const { to, from } = ROW_SPACINGS[rows];
  // A span that is a whole number of cells but for rounding gets no further cell.
  const count = (span: number) => Math.max(1, Math.ceil(span / cellSize - 1e-6));
  const [across, down] = [count(xMax - xMin), count(to(yMax) - to(yMin))];
  checkCellCount(across, down);
  const grown: Extent = [xMin, from(to(yMax) - down * cellSize), xMin + across * cellSize, yMax];
  return { extent: grown, width: across, height: down };
}
