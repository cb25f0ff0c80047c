import { bin } from 'd3-array';
import { steps } from '../kit/index.js';

/** The share of `values` in each of `count` equal bins. */
export function histogram(values: ArrayLike<number>, [low, high]: readonly [number, number], count: number) {
  const edges = steps(low, high, count + 1);
  const bins = bin().domain([low, high]).thresholds(edges.slice(1, -1))(values);
  return { from: edges.slice(0, -1), to: edges.slice(1), shares: bins.map(({ length }) => length / values.length) };
}

/** The corners of a histogram's outline, for a line. */
export function outline({ from, to, shares }: ReturnType<typeof histogram>): [x: number[], y: number[]] {
  return [from.flatMap((edge, index) => [edge, to[index]]), shares.flatMap((share) => [share, share])];
}
