import { steps, type Axis } from '../kit/index.js';

/** The horizontal axis of every plot against the number of neighbours. */
export const NEIGHBOR_AXIS: Axis = { domain: [0.9, 66], log: true, label: 'Neighbours', ticks: [1, 2, 5, 10, 30, 60] };

/** The corners of a circle, for a line. */
export function circle([x, y]: readonly number[], radius: number): [x: number[], y: number[]] {
  const angles = steps(0, 2 * Math.PI, 65);
  return [angles.map((angle) => x + radius * Math.cos(angle)), angles.map((angle) => y + radius * Math.sin(angle))];
}
