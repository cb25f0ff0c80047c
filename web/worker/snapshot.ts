// Arguments are copied when a call is made, since it may wait for a worker while the caller changes them.
// Cloning a million rows for a worker would block the page for most of a second, so long arrays become typed
// columns, a little at a time.
import { fail, isList } from '../lib/checks.js';
import { dataOf, isObject } from './messages.js';

const maxDepth = 256;
/** Arrays longer than this are packed, this many rows at a time. */
const batch = 4096;
/** Milliseconds of copying after which the page gets a turn. */
const turn = 15;

/** A copy in the making. Wherever it yields, it may be paused. */
type Copying<T> = Generator<void, T>;

const isPackable = (value: unknown): value is number | null | undefined =>
  value == null || (typeof value === 'number' && Math.abs(value) !== Infinity);

/** Copies one batch of numbers (`width` 0) or of rows. False if it holds something that the library should see as it is. */
function packBatch(rows: unknown[], first: number, width: number, columns: Float64Array[]): boolean {
  for (let i = first, end = Math.min(first + batch, rows.length); i < end; i++) {
    const row = rows[i];
    const isRow = width > 0 && row != null;
    if (isRow && !(isList(row) && row.length === width)) return false;
    for (let j = 0; j < columns.length; j++) {
      const value = isRow ? (row as unknown[])[j] : row;
      if (!isPackable(value)) return false;
      columns[j][i] = value ?? NaN;
    }
  }
  return true;
}

/** Numbers as one typed array, and rows of numbers as `{ columns }`. Undefined for anything else. */
function* pack(rows: unknown[]): Copying<unknown> {
  const sample = rows.find((row) => row != null);
  const width = isList(sample) ? sample.length : 0;
  if (width > batch) return undefined;
  const columns = Array.from({ length: Math.max(width, 1) }, () => new Float64Array(rows.length));
  for (let first = 0; first < rows.length; first += batch) {
    if (!packBatch(rows, first, width, columns)) return undefined;
    yield;
  }
  return width === 0 ? columns[0] : { columns };
}

function* copy(value: unknown, depth: number, key = ''): Copying<unknown> {
  if (!isObject(value)) return value;
  if (depth > maxDepth) fail('limit-exceeded', `An argument is nested more than ${maxDepth} deep, or contains itself.`);
  if (ArrayBuffer.isView(value)) {
    if (value.byteLength > 8 * batch) yield;
    return value instanceof DataView ? value : (value as unknown as Float64Array).slice();
  }
  if (Array.isArray(value)) {
    if (value.length > batch) {
      // The rows of `normals` are draws, not points.
      const packed = key === 'normals' && isList(value[0]) ? undefined : yield* pack(value);
      if (packed) return packed;
    }
    const items = [...value];
    for (let i = 0; i < items.length; i++) if (isObject(items[i])) items[i] = yield* copy(items[i], depth + 1);
    return items;
  }
  // A Map, a Date or the like goes as it is, for the library to refuse.
  if (Object.prototype.toString.call(value) !== '[object Object]') return value;
  const entries = Object.entries(value);
  for (const entry of entries) {
    const isObservations = entry[0] === 'data' && dataOf(value);
    entry[1] = isObservations ? { ...isObservations } : yield* copy(entry[1], depth + 1, entry[0]);
  }
  return Object.fromEntries(entries);
}

/** Plain copies of a call's arguments. Those without a long array are complete before this returns. */
export async function snapshot(args: unknown[], signal: AbortSignal): Promise<unknown[]> {
  const copying = copy(args, 0);
  for (let start = performance.now(); ;) {
    const { done, value } = copying.next();
    if (performance.now() - start > turn) {
      await new Promise((resume) => setTimeout(resume));
      signal.throwIfAborted();
      start = performance.now();
    }
    if (done) return value as unknown[];
  }
}
