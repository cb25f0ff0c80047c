import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { gridAxes } from '../../web/lib/grid.js';

/** A function's values at a grid's cell centres. */
export function sample(cells, surface) {
  const { x, y } = gridAxes(cells);
  return Float64Array.from([...y].flatMap((north) => [...x].map((east) => surface(east, north))));
}

/** A closed ring of `count` corners, anticlockwise, with a radius for each angle. */
export function ring(count, radius, [x, y] = [0, 0]) {
  return Array.from({ length: count + 1 }, (_, corner) => {
    const angle = (2 * Math.PI * (corner % count)) / count;
    return [x + radius(angle) * Math.cos(angle), y + radius(angle) * Math.sin(angle)];
  });
}

/** Positive for an anticlockwise ring. */
export const signedArea = (closed) =>
  closed.slice(1).reduce((sum, [x, y], index) => sum + (closed[index][0] * y - x * closed[index][1]) / 2, 0);

export const areaOf = (polygons) => polygons.flat().reduce((sum, closed) => sum + signedArea(closed), 0);

const folder = mkdtempSync(join(tmpdir(), 'kriglet-maps-'));
afterAll(() => rmSync(folder, { recursive: true }));

export function scratchFile(name, content?) {
  if (content !== undefined) writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** The output of one of GDAL's programs. */
export const gdal = (program, args, input = '') =>
  execFileSync(program, args.map(String), { input, encoding: 'utf8', env: { ...process.env, GDAL_PAM_ENABLED: 'NO' } });

/** Lines of numbers. */
export const numberRows = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));

/** Park and Miller's generator of uniform numbers. */
export function randomLcg(seed) {
  let state = seed * 7919;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
