// The observations as a model keeps them, and as the core reads them.
import type { CoreData } from '#core';
import { checkNumber, fail, isArrayOf, isList, isRecord } from './checks.js';
import { checkEach, readNumbers, readPoints } from './columns.js';
import { MAX_TERMS, readCovariates, termNames } from './covariates.js';
import { fingerprint } from './fingerprint.js';
import { readResponses } from './labels.js';
import type { Coordinates, FitOptions, Mean } from './types/model.js';
import type { StoredData } from './types/stored.js';

const MAX_POINTS = 4_000_000;
const DEGREES = { constant: 0, linear: 1, quadratic: 2 };

type SizeOptions = Pick<FitOptions, 'exposure' | 'trials'>;

function joined(columns: Float64Array[]): Float64Array {
  if (columns.length === 1) return columns[0];
  const all = new Float64Array(columns.length * (columns[0]?.length ?? 0));
  columns.forEach((column, index) => all.set(column, index * column.length));
  return all;
}

const split = (all: Float64Array, count: number, rows: number) =>
  Array.from({ length: count }, (_, index) => all.subarray(index * rows, (index + 1) * rows));

export function stored(data: Omit<StoredData, 'fingerprint'>): StoredData {
  const { x, y, covariates, sizes, noise } = data;
  return { ...data, fingerprint: fingerprint([x, y, covariates, sizes, noise]) };
}

/** Exposures or trials: one number, one a row, or undefined. */
export function readSizes(likelihood: string, options: SizeOptions, rows: number): number | Float64Array | undefined {
  const own = likelihood === 'binomial' ? 'trials' : /^(poisson|negativeBinomial)$/.test(likelihood) ? 'exposure' : '';
  for (const name of ['exposure', 'trials'] as const) {
    if (options[name] === undefined || name === own) continue;
    const suited = name === 'trials' ? "'binomial'" : "'poisson' or 'negativeBinomial'";
    fail('invalid-option', `${name} goes with the likelihood ${suited}, and this one is '${likelihood}'.`);
  }
  if (!own || options[own] === undefined) return undefined;
  const sizes = options[own];
  return isList(sizes) ? readNumbers(own, sizes, rows) : checkNumber(own, sizes, { above: 0, max: 1e60 });
}

export const readNoise = (noise: unknown, rows: number) =>
  checkEach('noiseVariance', readNumbers('noiseVariance', noise, rows), (value) => value < 0, 'at least 0');

/** Each row's noise as a multiple of the mean, which is then the model's `noiseVariance`. */
function relativeNoise(noise: Float64Array, y: Float64Array) {
  const known = noise.filter((value, row) => !Number.isNaN(value + y[row])).sort();
  const mean = known.reduce((sum, value) => sum + value / known.length, 0);
  return { noise: noise.map((value) => (mean > 0 ? value / mean : value + 1)), meanNoise: mean };
}

export function readData(x: unknown, responses: unknown, likelihood: string, options: FitOptions) {
  const points = readPoints('x', x);
  const rows = points[0].length;
  if (rows === 0) fail('insufficient-data', 'x has no points. For a model without data, use prior().');
  if (rows > MAX_POINTS)
    fail('limit-exceeded', `x has ${rows} points, and the limit is ${MAX_POINTS}. Thin or tile it.`);
  const { y, labels } = readResponses(responses, rows, likelihood === 'bernoulli');
  const given = readSizes(likelihood, options, rows);
  if (likelihood === 'binomial' && given === undefined) {
    fail('invalid-option', "The likelihood 'binomial' needs trials: one number, or one for each row.");
  }
  const sizes = typeof given === 'number' ? new Float64Array(rows).fill(given) : (given ?? new Float64Array(0));
  const { noise, meanNoise } = isList(options.noiseVariance)
    ? relativeNoise(readNoise(options.noiseVariance, rows), y)
    : { noise: new Float64Array(0), meanNoise: undefined };
  const others = [...points, y, sizes, noise].filter((column) => column.length > 0);
  const { columns: covariateColumns, terms } = readCovariates(options.covariates, others);
  const data = stored({
    dimensions: points.length,
    x: joined(points),
    y,
    covariates: joined(terms),
    covariateColumns,
    sizes,
    noise,
  });
  return { data, labels, meanNoise };
}

const none = () => new Float64Array(0);

export const noData = () =>
  stored({
    dimensions: 0,
    x: none(),
    y: none(),
    covariates: none(),
    covariateColumns: [],
    sizes: none(),
    noise: none(),
  });

function isCovariateColumn(column: unknown): boolean {
  if (!isRecord(column) || typeof column.name !== 'string') return false;
  return column.levels === undefined || isArrayOf(column.levels, MAX_TERMS + 1, (level) => typeof level === 'string');
}

/** Whether this has the shape of stored data, so that the core can read it safely. */
export function isStoredData(value: unknown): value is StoredData {
  if (!isRecord(value) || typeof value.fingerprint !== 'string') return false;
  const { dimensions, x, y, covariates, covariateColumns, sizes, noise } = value as unknown as StoredData;
  if (![x, y, covariates, sizes, noise].every((array) => array?.[Symbol.toStringTag] === 'Float64Array')) return false;
  return (
    isArrayOf(covariateColumns, MAX_TERMS, isCovariateColumn) &&
    Number.isInteger(dimensions) &&
    (y.length > 0 ? dimensions > 0 : dimensions === 0 && covariateColumns.length === 0) &&
    x.length === dimensions * y.length &&
    covariates.length === termNames(covariateColumns).length * y.length &&
    [sizes, noise].every(({ length }) => length === 0 || length === y.length)
  );
}

export function coreData(data: StoredData, dimensions: number, mean: Mean, coordinates: Coordinates): CoreData {
  const { y, sizes, noise } = data;
  const covariateNames = termNames(data.covariateColumns);
  return {
    x: split(data.x, dimensions, y.length),
    y,
    sizes,
    noise,
    covariates: split(data.covariates, covariateNames.length, y.length),
    covariateNames,
    degree: typeof mean === 'number' ? -1 : DEGREES[mean],
    offset: typeof mean === 'number' ? mean : 0,
    lonLat: coordinates === 'lonlat',
  };
}
