import { range } from 'd3-array';
import { standardNormals } from '../../lib/index.js';
import { column, type Table } from '../kit/index.js';

/** Observations along a line. */
export interface Sample {
  readonly x: readonly number[];
  readonly y: readonly number[];
}

/** The stretch of the simulated gradient that nobody visits. */
export const GAP = [0.52, 0.68] as const;

/** The noise of the simulated gradient. */
export const TRUE_NOISE_SD = 0.18;

/** The response of the simulated gradient: a broad rise and a narrow dip. */
export function trueResponse(x: number): number {
  const bump = (centre: number, variance: number) => Math.exp(-((x - centre) ** 2) / (2 * variance));
  return 0.25 + 1.2 * bump(0.35, 0.09) - 0.7 * bump(0.78, 0.03);
}

/** 58 uniformly random places, less those in the gap. The angle of a pair of normals is uniform. */
export function simulateGradient(seed: number): Sample {
  const normals = standardNormals(3 * 58, seed);
  const x = range(58)
    .map((index) => 0.5 + Math.atan2(normals[index], normals[58 + index]) / (2 * Math.PI))
    .filter((place) => place < GAP[0] || place > GAP[1])
    .sort((a, b) => a - b);
  const y = x.map((place, index) => trueResponse(place) + TRUE_NOISE_SD * normals[116 + index]);
  return { x: x.map((value) => Number(value.toFixed(4))), y: y.map((value) => Number(value.toFixed(4))) };
}

/** The complete rows of a table's columns x and y, or of its first two. */
export function sampleOf(table: Table): Sample {
  const [x, y] = [column(table, 'x', 0), column(table, 'y', 1)];
  const rows = range(x.length).filter((row) => Number.isFinite(x[row] + y[row]));
  return { x: rows.map((row) => x[row]), y: rows.map((row) => y[row]) };
}
