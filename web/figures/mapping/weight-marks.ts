import { colors, dots, type Mark } from '../kit/index.js';

/** A weight of 1 has radius `size`. Wild weights are capped, so that one disc does not cover the plot. */
export const discRadius = (weight: number, size: number): number => size * Math.sqrt(Math.min(2, Math.abs(weight)));

/** Discs whose areas are the weights: filled if positive, and rings if negative. */
export function weightDiscs(x: readonly number[], y: readonly number[], weights: Float64Array, size: number): Mark[] {
  const radius = (row: number) => discRadius(weights[row], size);
  const withSign = (sign: number) => x.map((east, row) => (sign * weights[row] > 1e-3 ? east : NaN));
  return [
    dots(withSign(1), y, { radius, color: colors.blue, opacity: 0.55, label: 'Positive weight' }),
    dots(withSign(-1), y, { radius, color: colors.red, hollow: true, label: 'Negative weight' }),
  ];
}
