import { extent, range } from 'd3-array';
import { fit, predict, type LikelihoodOptions } from '../../lib/index.js';
import { column, rounded, type Table } from '../kit/index.js';

/** Presences or counts along a line. Counts have an exposure. */
export interface Transect {
  readonly x: number[];
  readonly y: number[];
  readonly exposure: number[];
}

/** The complete rows of a table's columns x and y, or of its first two. Without a column of exposures, all are 1. */
export function transectOf(table: Table): Transect {
  const [x, y] = [column(table, 'x', 0), column(table, 'y', 1)];
  const exposure = 'exposure' in table ? table.exposure : x.map(() => 1);
  const rows = range(x.length).filter((row) => Number.isFinite(x[row] + y[row] + exposure[row]));
  const complete = (cells: number[]) => rows.map((row) => cells[row]);
  return { x: complete(x), y: complete(y), exposure: complete(exposure) };
}

export function withMoved(transect: Transect, index: number, x: number, y: number): Transect {
  return { ...transect, x: transect.x.with(index, x), y: transect.y.with(index, y) };
}

export function withAdded(transect: Transect, x: number, y: number, exposure = 1): Transect {
  return { x: [...transect.x, x], y: [...transect.y, y], exposure: [...transect.exposure, exposure] };
}

export function without({ x, y, exposure }: Transect, index: number): Transect {
  return { x: x.toSpliced(index, 1), y: y.toSpliced(index, 1), exposure: exposure.toSpliced(index, 1) };
}

/** The place at a share of the way from the first site to the last, and the distance between those two. */
export function stretchOf({ x }: Transect) {
  const [first = 0, last = 0] = extent(x);
  const length = last - first || 1;
  return { length, at: (share: number) => rounded(first + share * length, 12) };
}

/** Settings of a figure of one place. Those left null come from the author's data at `at`, if there is any. */
export const placeSettings = {
  mean: null as number | null,
  variance: null as number | null,
  /** Default: the middle of the transect. */
  at: null as number | null,
};

export const placeLimits = {
  mean: { min: -8, max: 8 },
  variance: { min: 0.01, max: 100 },
  at: { min: -Number.MAX_VALUE, max: Number.MAX_VALUE },
};

/** The latent mean and variance that a table's transect leaves at one place, kept within `placeLimits`. */
export function latentAt(table: Table, at: number | null, likelihood: LikelihoodOptions<number>) {
  const transect = transectOf(table);
  const exposure = likelihood.type === 'poisson' ? { exposure: transect.exposure } : {};
  const model = fit(transect.x, transect.y, { likelihood, ...exposure });
  const { latent } = predict(model, [at ?? stretchOf(transect).at(0.5)]);
  const within = (key: 'mean' | 'variance') =>
    rounded(Math.min(placeLimits[key].max, Math.max(placeLimits[key].min, latent[key][0])));
  return { mean: within('mean'), variance: within('variance') };
}
