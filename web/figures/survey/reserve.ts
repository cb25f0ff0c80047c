import { prior, simulate, type Extent, type Outline } from '../../lib/index.js';
import { example, hasExample, uniforms } from '../kit/index.js';
import { modelOf, type Shape } from './families.js';
import { surveyOf, type Survey } from './survey.js';

/** What generates a field: an exponential kernel, noise and a constant mean. */
export interface Truth extends Shape {
  mean: number;
}

export const RESERVE_TRUTH: Truth = { noiseVariance: 0.8, variance: 4, lengthScale: 2.5, mean: 18 };

const SIDE = 20;

const outline: Outline = {
  type: 'Polygon',
  coordinates: [
    [
      [0, 0],
      [SIDE, 0],
      [SIDE, SIDE],
      [0, SIDE],
      [0, 0],
    ],
  ],
};

export const priorOptions = (truth: Truth) => ({ ...modelOf('exponential', truth), mean: truth.mean });

export function drawField(points: Survey['points'], truth: Truth, seed: number): number[] {
  return [...simulate(prior(priorOptions(truth)), points, { seed, scale: 'observation' })[0]];
}

/** Uniformly random places. */
export function scatter([xMin, yMin, xMax, yMax]: Extent, count: number): Survey['points'] {
  const along = (from: number, to: number, seed: number) =>
    uniforms(count, seed).map((share) => from + (to - from) * share);
  return { columns: [along(xMin, xMax, 1001), along(yMin, yMax, 1002)] };
}

function simulatedTable() {
  const points = scatter([0, 0, SIDE, SIDE], 120);
  return { x: points.columns[0], y: points.columns[1], openness: drawField(points, RESERVE_TRUTH, 0) };
}

/** Canopy openness in a square forest reserve: the published survey if the page supplies it, or else one like it. */
export function reserve(): Survey {
  const table = hasExample('reserve') ? example('reserve') : simulatedTable();
  return surveyOf(table, { column: 'openness', unit: '%', distanceUnit: 'km', outline });
}
