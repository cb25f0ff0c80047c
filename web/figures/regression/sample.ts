import { extent, greatest, mean, pairs, range, sort } from 'd3-array';
import { KrigletError, standardNormals } from '../../lib/index.js';
import { column, padded, uniforms, type Table } from '../kit/index.js';

/** Beyond this, a fit at every step of a drag would hold up the page. */
const MOST_POINTS = 500;

/** Fewer points than this cannot tell three parameters apart. */
export const FEWEST_TO_ESTIMATE = 4;

/** Observations along a line. */
export interface Sample {
  readonly x: readonly number[];
  readonly y: readonly number[];
}

/** Where a sample comes from. It stays the same while the reader edits the points. */
export interface Scene {
  readonly sample: Sample;
  readonly xDomain: readonly [number, number];
  readonly yDomain: readonly [number, number];
  /** The length of the stretch that was surveyed. */
  readonly span: number;
  /** The widest part of it without points. */
  readonly gap: readonly [number, number];
  /** Known only for the simulated gradient. */
  readonly truth?: (x: number) => number;
}

/** The number of sites that the worked example draws, before those in the gap are dropped. */
export const SITES = 58;

const NOISE_SD = 0.18;

/** The worked example, but for its sample. The response is a broad rise and a narrow dip. */
export const GRADIENT = {
  xDomain: [-0.15, 1.15],
  yDomain: [-0.8, 2.1],
  span: 1,
  gap: [0.52, 0.68],
  truth(x: number): number {
    const bump = (centre: number, variance: number) => Math.exp(-((x - centre) ** 2) / (2 * variance));
    return 0.25 + 1.2 * bump(0.35, 0.09) - 0.7 * bump(0.78, 0.03);
  },
} as const;

export const outside = ([from, to]: Scene['gap'], x: number): boolean => x < from || x > to;

/** Uniformly random sites, less those in the gap. */
export function simulateGradient(seed: number, sites = SITES): Sample {
  // The sites take the first two thirds of the seed's normals.
  const noise = standardNormals(3 * sites, seed).slice(2 * sites);
  const x = sort(uniforms(sites, seed).filter((place) => outside(GRADIENT.gap, place)));
  const y = x.map((place, index) => GRADIENT.truth(place) + NOISE_SD * noise[index]);
  const shortened = (values: number[]) => values.map((value) => Number(value.toFixed(4)));
  return { x: shortened(x), y: shortened(y) };
}

/** The complete rows of a table's columns x and y, or of its first two. */
export function sampleOf(table: Table): Sample {
  const [x, y] = [column(table, 'x', 0), column(table, 'y', 1)];
  const rows = range(x.length).filter((row) => Number.isFinite(x[row] + y[row]));
  if (rows.length > MOST_POINTS) {
    throw new KrigletError('invalid-input', `This figure takes up to ${MOST_POINTS} points, not ${rows.length}.`);
  }
  return { x: rows.map((row) => x[row]), y: rows.map((row) => y[row]) };
}

export function atLeast(count: number, sample: Sample): Sample {
  if (sample.x.length >= count) return sample;
  throw new KrigletError('insufficient-data', `This figure needs at least ${count} points, not ${sample.x.length}.`);
}

/** Axes with room to spare around an author's own sample. */
export function sceneOf(sample: Sample): Scene {
  const [from, to] = padded(sample.x, 0);
  const gap = greatest(pairs(sort(sample.x)), ([left, right]) => right - left) ?? [from, to];
  return { sample, xDomain: padded(sample.x, 0.1), yDomain: padded(sample.y, 0.6), span: to - from, gap };
}

/** The indices of the places that lie between the first and the last observation. */
export function within({ x }: Sample, places: readonly number[]): number[] {
  const [first = NaN, last = NaN] = extent(x);
  return range(places.length).filter((index) => places[index] >= first && places[index] <= last);
}

export const average = (values: Iterable<number>): number => mean(values) ?? NaN;
