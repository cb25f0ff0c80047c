import { extent, min, quickselect, range } from 'd3-array';
import { type FitOptions, type Labels, type Numbers, standardNormals } from '../../../lib/index.js';
import type { Table } from '../../../maps/index.js';
import type { Roles } from '../settings.js';
import { type Column, holdsDates, holdsNumbers, numbersOf } from './columns.js';

export type Covariate = Float64Array | (string | null)[];

/** The observations, as `fit` takes them. */
export interface Observations {
  axes: Float64Array[];
  values: Float64Array;
  sizes?: Float64Array;
  covariates: Record<string, Covariate>;
}

export interface Study extends Observations {
  roles: Roles;
  /** Whether the one coordinate is in days since 1970. */
  dated: boolean;
  /** Each observation's place in the table. */
  rows: number[];
  /** The observations that lack nothing. */
  complete: number[];
  /** Values per unit of exposure or per trial, as the map shows them; NaN where a row is incomplete. */
  rates: Float64Array;
  options: Pick<FitOptions, 'likelihood' | 'transform' | 'mean' | 'coordinates'>;
}

const LIKELIHOODS = {
  measurement: 'gaussian',
  presence: 'bernoulli',
  count: 'poisson',
  proportion: 'binomial',
} as const;

/** Picks the columns and rows that the roles name, or says what is wrong with them. */
export function studyOf(table: Table, roles: Roles): Study {
  const { layout, kind, filter, kept } = roles;
  const axisNames = layout === 'line' ? [roles.x] : [roles.x, roles.y];
  checkRoles(roles, axisNames);
  const all = range(table.columns[roles.value].length);
  const rows = filter ? all.filter((row) => String(table.columns[filter][row]) === kept) : all;
  const column = (name: string) => pick(table.columns[name], rows);

  const axes = axisNames.map((name) => numbersOf(column(name)));
  if (layout === 'lonlat') axes[0] = unwrapped(axes[0]);
  const values = kind === 'presence' ? presences(column(roles.value), roles.present) : numbersOf(column(roles.value));
  const sizes = roles.size ? numbersOf(column(roles.size)) : undefined;
  const covariates = Object.fromEntries(
    roles.covariates.map((name) => [name, covariateOf(column(name), roles.coded.includes(name))]),
  );

  const needed = [...axes, values, ...(sizes ? [sizes] : []), ...Object.values(covariates)];
  const complete = range(rows.length).filter((row) => needed.every((cells) => !isMissing(cells[row])));
  if (complete.length < 3) {
    throw new Error(`Only ${complete.length} of ${rows.length} rows have all the chosen columns. A model needs three.`);
  }
  const rates = new Float64Array(rows.length).fill(NaN);
  for (const row of complete) rates[row] = values[row] / (sizes?.[row] ?? 1);

  const options: Study['options'] = {
    likelihood: LIKELIHOODS[kind],
    transform: transformOf(roles, values),
    mean: roles.trend,
    coordinates: layout === 'lonlat' ? 'lonlat' : 'cartesian',
  };
  const dated = holdsDates(table.columns[roles.x]);
  const study = { roles, dated, rows, complete, rates, axes, values, sizes, covariates, options };
  checkValues(study);
  return study;
}

function checkRoles({ value, kind, size, covariates }: Roles, axisNames: string[]): void {
  if (axisNames.includes('')) throw new Error('Choose the columns that say where each row was observed.');
  if (!value) throw new Error('Choose the column to map. The table needs one beside its coordinates.');
  if (kind === 'proportion' && !size) throw new Error('Choose the column that gives the number of trials.');
  const used = [...axisNames, value, size, ...covariates];
  const twice = used.find((name, index) => name && used.indexOf(name) < index);
  if (twice) throw new Error(`The column "${twice}" is used twice. Give it one role.`);
}

/** The library would refuse these too, but by its own names for the columns. */
function checkValues({ roles, rows, complete, axes, values, sizes }: Study): void {
  const demand = (name: string, cells: Float64Array, holds: (cell: number, row: number) => boolean, rule: string) => {
    const row = complete.find((each) => !holds(cells[each], each));
    if (row !== undefined) throw new Error(`"${name}" is ${cells[row]} in data row ${rows[row] + 1}, but ${rule}.`);
  };
  if (roles.layout === 'lonlat') {
    const remedy = 'Are the columns swapped, or the coordinates projected? Change that under "Position"';
    demand(roles.y, axes[1], (cell) => Math.abs(cell) <= 90, `a latitude lies within ±90°. ${remedy}`);
  }
  if (roles.kind === 'count' || roles.kind === 'proportion') {
    demand(roles.value, values, (cell) => Number.isInteger(cell) && cell >= 0, 'a count is a whole number from 0 up');
  }
  if (sizes) demand(roles.size, sizes, (cell) => cell > 0, 'effort and trials must be above 0');
  if (sizes && roles.kind === 'proportion') {
    demand(roles.value, values, (cell, row) => cell <= sizes[row], `that is more than its "${roles.size}"`);
  }
  if (roles.transform !== 'none')
    demand(roles.value, values, (cell) => cell >= 0, 'a transform needs values from 0 up');
  if (complete.every((row) => values[row] === values[complete[0]])) {
    const same = roles.kind === 'presence' ? ['absent', 'present'][values[complete[0]]] : values[complete[0]];
    throw new Error(`"${roles.value}" is ${same} in every row, so there is no pattern to map.`);
  }
  if (axes.every((axis) => complete.every((row) => axis[row] === axis[complete[0]]))) {
    throw new Error('All rows lie at one place. Choose the columns that say where each row was observed.');
  }
}

const isMissing = (cell: unknown) => cell === null || Number.isNaN(cell);

const pick = <Cells extends Column | Covariate>(cells: Cells, rows: number[]) =>
  (cells instanceof Float64Array
    ? Float64Array.from(rows, (row) => cells[row])
    : rows.map((row) => cells[row])) as Cells;

function presences(column: Column, present: string): Float64Array {
  if (holdsNumbers(column)) return column.map((value) => (Number.isNaN(value) ? NaN : Number(value > 0)));
  return Float64Array.from(column, (label) => (label ? Number(label === present) : NaN));
}

export function covariateOf(column: Column, coded: boolean): Covariate {
  if (!holdsNumbers(column)) return column.map((label) => label || null);
  return coded ? Array.from(column, (code) => (Number.isNaN(code) ? null : `class ${code}`)) : column;
}

/** Longitudes on both sides of the date line run on past 180°, and those on both sides of Greenwich through 0°. */
function unwrapped(longitudes: Float64Array): Float64Array {
  const span = (values: Float64Array) => extent(values as Iterable<number>).reduce((low = 0, high = 0) => high - low)!;
  const eastern = longitudes.map((value) => (value < 0 ? value + 360 : value));
  const western = longitudes.map((value) => (value > 180 ? value - 360 : value));
  return [eastern, western].find((values) => span(values) < span(longitudes) - 90) ?? longitudes;
}

/** A logarithm of zero is avoided by adding half the smallest positive value. */
function transformOf({ transform: type }: Roles, values: Float64Array): FitOptions['transform'] {
  if (type === 'none') return undefined;
  if (type === 'sqrt' || !values.includes(0)) return { type };
  return { type, shift: (min(values.filter((value) => value > 0)) ?? 2) / 2 };
}

/** At most `count` of the observations, the same ones each time. */
export function sampleOf(study: Study, count: number): Observations {
  if (study.complete.length <= count) return study;
  const keys = standardNormals(study.values.length, 0);
  const rows = quickselect(
    study.complete.slice(),
    count,
    0,
    undefined,
    (a, b) => keys[Number(a)] - keys[Number(b)],
  ).slice(0, count);
  return {
    axes: study.axes.map((axis) => pick(axis, rows)),
    values: pick(study.values, rows),
    sizes: study.sizes && pick(study.sizes, rows),
    covariates: Object.fromEntries(Object.entries(study.covariates).map(([name, cells]) => [name, pick(cells, rows)])),
  };
}

/** Named columns as an option, which is left out if there is none. */
export const covariateOption = (covariates: Record<string, Numbers | Labels>) =>
  Object.keys(covariates).length > 0 ? { covariates } : {};

export const sizeOption = ({ roles }: Study) => (roles.kind === 'count' ? 'exposure' : 'trials');

/** The arguments of `fit` or `selectModel`. */
export function fitArguments<Options>(study: Study, options: Options, data: Observations = study) {
  const { axes, values, sizes, covariates } = data;
  const perRow = { ...covariateOption(covariates), ...(sizes && { [sizeOption(study)]: sizes }) };
  return [{ columns: axes }, values, { ...study.options, ...perRow, ...options }] as const;
}

/** The study's bounding box: the ends of each axis, among complete rows. */
export const spansOf = ({ axes, complete }: Study) =>
  axes.map((axis) => extent(complete, (row) => axis[row]) as [number, number]);
