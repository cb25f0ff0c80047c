import { range } from 'd3-array';
import type { Survey } from '../survey/survey.js';
import { SIDE, TEMPERATURE } from './landscape.js';
import { squareSurvey } from './square.js';

/** 1/ρ and 1/ρ² for the plastic number ρ. Steps of this size, wrapped round, fill a square evenly. */
const STRIDES = [0.7548776662, 0.569840291];

/** The first `count` of an even scatter of places, like a satellite's pixels. */
export function pixels(count: number): Survey {
  const [x, y] = STRIDES.map((stride) => range(count).map((index) => SIDE * ((index * stride) % 1)));
  return squareSurvey(SIDE, x, y, TEMPERATURE);
}

/** The statement of a snippet that makes the same `points`. */
export function pixelsCode(count: number): string {
  const along = `(stride) => Float64Array.from({ length: ${count} }, (_, i) => ${SIDE} * ((i * stride) % 1))`;
  return `const points = { columns: [${STRIDES.join(', ')}].map(${along}) };`;
}

/** Where the `index`-th of those places lies, as shares of the side. */
export const pixelAt = (index: number): [number, number] => [(index * STRIDES[0]) % 1, (index * STRIDES[1]) % 1];
