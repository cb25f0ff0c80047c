import { range } from 'd3-array';
import { rounded, uniforms } from '../kit/index.js';
import type { Survey } from '../survey/survey.js';
import { pixelAt } from './pixels.js';
import { placeIn } from './square.js';

/** Overlapping discs, each `[x, y, radius]`. */
export type Clouds = readonly (readonly [number, number, number])[];

const [CLOUDS, PUFFS] = [7, 4];

/** A few clusters of discs over a survey. `size` is the largest radius, as a share of its side. */
export function cloudsOver(survey: Survey, size: number, seed: number): Clouds {
  const shares = uniforms(3 * CLOUDS * PUFFS, seed);
  return range(CLOUDS * PUFFS).map((puff) => {
    const [east, north] = pixelAt(CLOUDS * seed + Math.floor(puff / PUFFS));
    const [dx, dy, scale] = shares.slice(3 * puff);
    const [x, y] = placeIn(survey, east + 2.4 * size * (dx - 0.5), north + 1.4 * size * (dy - 0.5));
    return [rounded(x, 7), rounded(y, 7), rounded(size * survey.side * (0.4 + 0.6 * scale))];
  });
}

export function isClouded(clouds: Clouds, x: number, y: number): boolean {
  for (const cloud of clouds) if ((x - cloud[0]) ** 2 + (y - cloud[1]) ** 2 < cloud[2] ** 2) return true;
  return false;
}
