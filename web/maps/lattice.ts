import { fail } from '../lib/checks.js';
import { grid, gridPlacement } from '../lib/grid.js';
import type { Grid, Labels, Numbers } from '../lib/types/inputs.js';
import { type PlanarPoints, planarColumns } from './hull.js';

/** How far a point may lie from its cell's centre, in cells: files round their coordinates. */
const TOLERANCE = 0.1;

/**
 * The grid whose cell centres the points are, masked where there is none, and `columns` with one entry a cell.
 * It turns a raster that was saved as a table into targets and their covariates.
 */
export function gridFromPoints<Name extends string>(
  points: PlanarPoints,
  columns: Readonly<Record<Name, Numbers | Labels>>,
): { grid: Grid; columns: Record<Name, Numbers | Labels> } {
  const [x, y] = planarColumns(points);
  const [across, down] = [axisOf(x), axisOf(y)];
  const cells = grid({
    extent: [across.low, down.low, across.high, down.high],
    width: across.count,
    height: down.count,
  });
  const place = gridPlacement(cells);
  const rows = new Int32Array(cells.width * cells.height).fill(-1);
  x.forEach((east, index) => {
    if (Number.isNaN(east + y[index])) return;
    const [column, row] = [place.column(east), place.row(y[index])];
    const refuse = (cause: string) => fail('invalid-input', `The point (${east}, ${y[index]}) ${cause}.`);
    if ([column, row].some((at) => Math.abs((at % 1) - 0.5) > TOLERANCE)) refuse('is not on a regular grid');
    const cell = Math.floor(row) * cells.width + Math.floor(column);
    if (rows[cell] >= 0) refuse('is listed twice');
    rows[cell] = index;
  });

  const entries = Object.entries<Numbers | Labels>(columns ?? {}).map(([name, column]) => {
    if (column?.length !== x.length) fail('invalid-input', `Column "${name}" must have one entry for each point.`);
    return [name, Array.from(rows, (row) => column[row] ?? null)];
  });
  return {
    grid: { ...cells, mask: Uint8Array.from(rows, (row) => Number(row >= 0)) },
    columns: Object.fromEntries(entries),
  };
}

function axisOf(values: Float64Array) {
  const distinct = Float64Array.from(new Set(values.filter(Number.isFinite))).sort();
  if (distinct.length < 2) fail('insufficient-data', 'A grid needs points in at least two rows and two columns.');
  const gaps = distinct.subarray(1).map((value, index) => value - distinct[index]);
  const least = gaps.reduce((a, b) => Math.min(a, b));
  const steps = gaps.reduce((sum, gap) => sum + Math.round(gap / least), 0);
  if (steps > 20 * distinct.length) fail('invalid-input', 'The points are not on a regular grid.');
  const half = (distinct.at(-1)! - distinct[0]) / steps / 2;
  return { low: distinct[0] - half, high: distinct.at(-1)! + half, count: steps + 1 };
}
