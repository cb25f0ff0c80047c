import { range } from 'd3-array';
import { standardNormals } from '../../lib/index.js';

/** Uniform on (0, 1), as the angles of pairs of normals. They use the first `2 · count` normals of the seed. */
export function uniforms(count: number, seed: number): number[] {
  const normals = standardNormals(2 * count, seed);
  return range(count).map((index) => 0.5 + Math.atan2(normals[index], normals[count + index]) / (2 * Math.PI));
}
