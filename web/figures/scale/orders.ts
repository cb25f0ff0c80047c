import { range, sort } from 'd3-array';
import { neighborSets } from '../../lib/index.js';
import type { Survey } from '../survey/survey.js';
import { shuffled } from './landscape.js';

export const ORDERS = { maxMin: 'Max-min', random: 'Random', sweep: 'West to east' };

export type Order = keyof typeof ORDERS;

export const orders = Object.keys(ORDERS) as Order[];

/** A survey's rows in an order, and for each the rows of its nearest earlier points, nearest first. */
export interface Conditioning {
  readonly rows: number[];
  readonly sets: number[][];
}

/** Max-min is the library's own. The other two are there to be compared with it. */
export function conditioning({ x, y, points }: Survey, order: Order, count: number, seed: number): Conditioning {
  if (order === 'maxMin') {
    const { order: rows, neighbors, width } = neighborSets(points, { neighbors: count });
    const setAt = (step: number) => [...neighbors.subarray(step * width, (step + 1) * width)].filter((row) => row >= 0);
    return { rows: [...rows], sets: range(rows.length).map(setAt) };
  }
  const rows = order === 'sweep' ? sort(range(x.length), (row) => x[row]) : shuffled(x.length, seed + 2);
  const setAt = (row: number, step: number) =>
    sort(rows.slice(0, step), (other) => (x[other] - x[row]) ** 2 + (y[other] - y[row]) ** 2).slice(0, count);
  return { rows, sets: rows.map(setAt) };
}
