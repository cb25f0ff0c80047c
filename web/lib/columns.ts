// The caller's arrays as checked copies, with NaN for what is missing.
import { describe, fail, isList, isRecord } from './checks.js';
import { gridAxes } from './grid.js';
import type { Grid } from './types/inputs.js';

export const MAX_ROWS = 25_000_000;
const MAX_DIMENSIONS = 100;
/** Below this, squares and their products stay finite. */
const MAX_MAGNITUDE = 1e60;

export const isMissing = (value: unknown) => value === null || value === undefined || Number.isNaN(value);
export const isNumeral = (value: unknown) =>
  typeof value === 'string' && value.trim() !== '' && !Number.isNaN(Number(value));
export const isGrid = (value: unknown): value is Grid => isRecord(value) && value.type === 'grid';

function remedyFor(value: unknown): string {
  if (typeof value === 'number') return `Values must be within ±${MAX_MAGNITUDE}. Use NaN or null if it is missing.`;
  if (value instanceof Date) return 'Convert it to a number, such as days since the first.';
  const converts = isNumeral(value) || typeof value === 'boolean' || typeof value === 'bigint';
  return `${converts ? 'Convert it with Number(), or use' : 'Use a number, or'} null if it is missing.`;
}

const refuse = (name: string, value: unknown) =>
  fail('invalid-input', `${name} is ${describe(value)}. ${remedyFor(value)}`);

export function readList(name: string, value: unknown, length?: number): ArrayLike<unknown> {
  if (!isList(value)) fail('invalid-input', `${name} must be an array, not ${describe(value)}.`);
  if (value.length > MAX_ROWS)
    fail('limit-exceeded', `${name} has ${value.length} entries, and the limit is ${MAX_ROWS}. Work in parts.`);
  if (length !== undefined && value.length !== length) {
    fail('invalid-input', `${name} has ${value.length} entries, and must have ${length}: one for each point.`);
  }
  return value;
}

export function readNumbers(name: string, value: unknown, length?: number): Float64Array {
  const list = readList(name, value, length);
  const numbers = new Float64Array(list.length);
  for (let i = 0; i < numbers.length; i++) {
    const entry = list[i];
    // Adding 0 turns −0 into 0, which JSON would do to a saved model.
    if (typeof entry === 'number' && Math.abs(entry) <= MAX_MAGNITUDE) numbers[i] = entry + 0;
    else numbers[i] = isMissing(entry) ? NaN : refuse(`${name}[${i}]`, entry);
  }
  return numbers;
}

/** Refuses the first entry for which `isWrong` holds. */
export function checkEach(name: string, values: Float64Array, isWrong: (value: number) => boolean, rule: string) {
  const row = values.findIndex(isWrong);
  if (row >= 0) fail('invalid-input', `${name}[${row}] is ${values[row]}, and must be ${rule}.`);
  return values;
}

function checkDimensions(name: string, dimensions: number, rows: number): void {
  if (dimensions === 0) fail('invalid-input', `${name} has no coordinates.`);
  if (dimensions > MAX_DIMENSIONS || dimensions * rows > 2 * MAX_ROWS) {
    fail(
      'limit-exceeded',
      `${name} has ${rows} points of ${dimensions} coordinates. The limits are ${MAX_DIMENSIONS} coordinates and ` +
        `${2 * MAX_ROWS} numbers. Give a row for each point, or { columns }.`,
    );
  }
}

function readRows(name: string, rows: ArrayLike<unknown>, dimensions: number): Float64Array[] {
  checkDimensions(name, dimensions, rows.length);
  const columns = Array.from({ length: dimensions }, () => new Float64Array(rows.length));
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const isWhole = isList(row) && row.length === dimensions;
    if (!isWhole && !isMissing(row)) {
      fail(
        'invalid-input',
        `${name}[${i}] is ${describe(row)}, but the rows before it have ${dimensions} coordinates.`,
      );
    }
    for (let d = 0; d < dimensions; d++) {
      const entry = isWhole ? row[d] : NaN;
      if (typeof entry === 'number' && Math.abs(entry) <= MAX_MAGNITUDE) columns[d][i] = entry + 0;
      else columns[d][i] = isMissing(entry) ? NaN : refuse(`${name}[${i}][${d}]`, entry);
    }
  }
  return columns;
}

function cellCentres(cells: Grid): Float64Array[] {
  const { x, y } = gridAxes(cells);
  const columns = [new Float64Array(x.length * y.length), new Float64Array(x.length * y.length)];
  for (let cell = 0; cell < columns[0].length; cell++) {
    columns[0][cell] = cells.mask?.[cell] === 0 ? NaN : x[cell % x.length];
    columns[1][cell] = y[Math.floor(cell / x.length)];
  }
  return columns;
}

/** A column for each coordinate. A list with no point in it has `expected` of them. */
export function readPoints(name: string, points: unknown, expected = 1): Float64Array[] {
  if (isGrid(points)) return cellCentres(points);
  if (isRecord(points) && Array.isArray(points.columns)) {
    checkDimensions(name, points.columns.length, 0);
    const { length } = readList(`${name}.columns[0]`, points.columns[0]);
    checkDimensions(name, points.columns.length, length);
    return Array.from(points.columns, (column, d) => readNumbers(`${name}.columns[${d}]`, column, length));
  }
  if (!isList(points)) {
    fail('invalid-input', `${name} must be numbers, rows of numbers, { columns } or a grid, not ${describe(points)}.`);
  }
  const first: unknown = Array.prototype.find.call(readList(name, points), (row) => !isMissing(row));
  if (first === undefined) return readRows(name, points, expected);
  if (isRecord(first) && !(first instanceof Date))
    fail('invalid-input', `${name} holds objects. Give each point as an array, such as [x, y].`);
  return isList(first) ? readRows(name, points, first.length) : [readNumbers(name, points)];
}
