import { colors, dots, type Mark } from '../kit/index.js';

/** Discs whose areas are the weights: filled if positive, and rings if negative. A weight of 1 has radius `size`. */
export function weightDiscs(x: readonly number[], y: readonly number[], weights: Float64Array, size: number): Mark[] {
  const radius = (row: number) => size * Math.sqrt(Math.min(2, Math.abs(weights[row])));
  const withSign = (sign: number) => x.map((east, row) => (sign * weights[row] > 1e-3 ? east : NaN));
  return [
    dots(withSign(1), y, { radius, color: colors.blue, opacity: 0.55, label: 'Positive weight' }),
    dots(withSign(-1), y, { radius, color: colors.red, hollow: true, label: 'Negative weight' }),
  ];
}
