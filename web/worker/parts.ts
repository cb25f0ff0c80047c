// How a prediction is cut into parts. The cuts depend on the targets alone, never on the size of the pool.
import { isList } from '../lib/checks.js';
import { isGrid } from '../lib/columns.js';
import { checkGrid } from '../lib/grid.js';
import { BAND_ROWS, TARGET_KEYS } from '../lib/targets.js';
import { isObject } from './messages.js';

/** Targets in a part: enough that its messages cost little beside its work. */
const partSize = 32768;

/** Targets `[first, end)`. */
export interface Part {
  first: number;
  end: number;
}

/** The lists with an entry a target inside points or covariates: the value itself, or its columns. */
function columnsOf(value: unknown): unknown[] {
  if (!isObject(value)) return [];
  if (isList(value)) return [value];
  return Array.isArray(value.columns) && value.columns.every(isList) ? value.columns : Object.values(value);
}

function sliceColumns(value: unknown, { first, end }: Part): unknown {
  if (isList(value)) return (value as unknown[]).slice(first, end);
  if (!isObject(value)) return value;
  const columns = columnsOf(value);
  const sliced = columns.map((column) => (column as unknown[]).slice(first, end));
  return columns === value.columns
    ? { columns: sliced }
    : Object.fromEntries(Object.keys(value).map((key, i) => [key, sliced[i]]));
}

/** The number of targets; 0 if `x` is not points, which is for the library to report. */
export function countTargets(x: unknown): number {
  if (isGrid(x)) {
    checkGrid(x);
    return x.width * x.height;
  }
  const columns = columnsOf(x);
  return isList(columns[0]) ? columns[0].length : 0;
}

/** The parts of a prediction; fewer than two if it must be made whole. */
export function partsOf(x: unknown, options: unknown = {}): Part[] {
  if (!isObject(options) || options.covariance || (isGrid(x) && x.band)) return [];
  const count = countTargets(x);
  const columns = [isGrid(x) ? undefined : x, ...TARGET_KEYS.map((name) => options[name])].flatMap(columnsOf);
  if (!columns.every((column) => isList(column) && column.length === count)) return [];
  const size = isGrid(x) ? BAND_ROWS * x.width * Math.ceil(partSize / (BAND_ROWS * x.width)) : partSize;
  return Array.from({ length: Math.ceil(count / size) }, (_, i) => ({
    first: i * size,
    end: Math.min(count, (i + 1) * size),
  }));
}

/** The targets and the options of one part. */
export function argumentsOf(part: Part, x: unknown, options: unknown = {}): unknown[] {
  const targets = isGrid(x) ? { ...x, band: [part.first / x.width, part.end / x.width] } : sliceColumns(x, part);
  const entries = Object.entries(options as object).map(([name, value]) => [
    name,
    TARGET_KEYS.includes(name) ? sliceColumns(value, part) : value,
  ]);
  return [targets, Object.fromEntries(entries)];
}
