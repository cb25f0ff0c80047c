import { fail } from '../lib/checks.js';
import { checkGrid, gridPlacement } from '../lib/grid.js';
import type { Grid, Numbers } from '../lib/types/inputs.js';

/** A copy of a column of numbers, with NaN for each missing entry. */
export function toNumbers(name: string, values: Numbers): Float64Array {
  if (values instanceof Float64Array) return values.slice();
  if (!Array.isArray(values) && !ArrayBuffer.isView(values)) {
    fail('invalid-input', `${name} must be an array of numbers, such as a prediction's mean.`);
  }
  return Float64Array.from(values, (value, row) => {
    if (typeof value === 'number' || value === null || value === undefined) return value ?? NaN;
    return fail('invalid-input', `${name}[${row}] is a ${typeof value}, where a number belongs.`);
  });
}

/** A copy of one value a cell, with NaN where the value is missing or the cell is masked. */
export function cellValues(name: string, values: Numbers, grid: Grid): Float64Array {
  checkGrid(grid);
  const cells = toNumbers(name, values);
  if (cells.length !== grid.width * grid.height) {
    fail(
      'invalid-input',
      `${name} has ${cells.length} entries, but the grid has ${grid.width} × ${grid.height} cells.`,
    );
  }
  for (let cell = 0; cell < cells.length; cell++) {
    if (grid.mask?.[cell] === 0) cells[cell] = NaN;
    if (Math.abs(cells[cell]) === Infinity) {
      fail('invalid-input', `${name}[${cell}] is infinite. Mark a missing cell with NaN.`);
    }
  }
  return cells;
}

/** Named layers on one grid. A bare array is the layer `value`. */
export type Layers = Numbers | Readonly<Record<string, Numbers>>;

export function layerValues(layers: Layers, grid: Grid): [name: string, values: Float64Array][] {
  const named = Array.isArray(layers) || ArrayBuffer.isView(layers) ? { value: layers } : (layers ?? {});
  const entries = Object.entries(named as Record<string, Numbers>);
  if (entries.length === 0) fail('invalid-input', 'values must be an array of numbers, or named arrays.');
  return entries.map(([name, values]) => [name, cellValues(name, values, grid)]);
}

/** The value of the cell that holds a point: NaN outside the grid or its mask. */
export function valueAt(values: Numbers, grid: Grid, x: number, y: number): number {
  checkGrid(grid);
  const place = gridPlacement(grid);
  const [column, row] = [Math.floor(place.column(x)), Math.floor(place.row(y))];
  const cell = row * grid.width + column;
  const inside = column >= 0 && column < grid.width && row >= 0 && row < grid.height && grid.mask?.[cell] !== 0;
  return inside ? (values[cell] ?? NaN) : NaN;
}

/** The least and greatest entries that are not NaN, or undefined if there is none. */
export function rangeOf(values: Float64Array): [number, number] | undefined {
  let [least, greatest] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < least) least = value;
    if (value > greatest) greatest = value;
  }
  return least <= greatest ? [least, greatest] : undefined;
}
