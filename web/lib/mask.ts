import { fail } from './checks.js';
import type { Outline } from './types/inputs.js';

export type Position = [x: number, y: number];

/** An outer ring, then its holes. A ring need not repeat its first position. */
export type Rings = Position[][];

const MAX_DEPTH = 16;
const MAX_CROSSINGS = 50_000_000;
const WITHOUT_AREA = ['Point', 'MultiPoint', 'LineString', 'MultiLineString'];

/** The polygons in any GeoJSON object. Points and lines beside them, as in many boundary files, are passed over. */
export function polygonsOf(name: string, outline: Outline): Rings[] {
  const refuse = (cause: string) =>
    fail('invalid-option', `${name} must be a GeoJSON polygon or multipolygon: ${cause}.`);
  const list = (value: unknown, what: string): unknown[] =>
    Array.isArray(value) ? Array.from(value) : refuse(`${what} is not an array`);

  function position(value: unknown, index: number): Position {
    const [x, y] = list(value, `position ${index} of a ring`);
    const finite = Number.isFinite(x) && Number.isFinite(y);
    return finite ? [x as number, y as number] : refuse(`position ${index} of a ring is not two finite numbers`);
  }

  function rings(value: unknown): Rings {
    const found = list(value, 'a polygon').map((ring) => list(ring, 'a ring').map(position));
    return found.every((ring) => ring.length >= 3) ? found : refuse('a ring has fewer than three positions');
  }

  function collect(value: unknown, depth: number): Rings[] {
    if (depth > MAX_DEPTH) refuse(`it is nested more than ${MAX_DEPTH} deep`);
    const { type, coordinates, geometry, geometries, features } = Object(value) as Record<string, unknown>;
    const members = (items: unknown, what: string) => list(items, what).flatMap((item) => collect(item, depth + 1));
    if (type === 'Polygon') return [rings(coordinates)];
    if (type === 'MultiPolygon') return list(coordinates, 'coordinates').map(rings);
    if (type === 'Feature') return geometry === null ? [] : collect(geometry, depth + 1);
    if (type === 'FeatureCollection') return members(features, 'features');
    if (type === 'GeometryCollection') return members(geometries, 'geometries');
    if (WITHOUT_AREA.includes(type as string)) return [];
    return refuse("write a list of corners as { type: 'Polygon', coordinates: [corners] }");
  }

  const polygons = collect(outline, 0).filter((polygon) => polygon.length > 0);
  return polygons.length > 0 ? polygons : refuse('it holds no polygon');
}

/**
 * 1 for each cell whose centre lies in any polygon, by the even-odd rule. A centre on a western or southern edge is
 * inside and one on an eastern or northern edge is not, so polygons that share an edge never share a cell.
 */
export function scanlineMask(polygons: readonly Rings[], axes: { x: Float64Array; y: Float64Array }): Uint8Array {
  const mask = new Uint8Array(axes.x.length * axes.y.length);
  for (const polygon of polygons) {
    // Every row is crossed an even number of times, so the sorted crossings pair up into runs of cells.
    const cells = Int32Array.from(crossings(polygon, axes.x, axes.y)).sort();
    for (let i = 0; i < cells.length; i += 2) mask.fill(1, cells[i], cells[i + 1]);
  }
  return mask;
}

/** Wherever an edge crosses the centre line of a row, the index of the first cell at or east of it. */
function crossings(polygon: Rings, x: Float64Array, y: Float64Array): number[] {
  const cells: number[] = [];
  for (const ring of polygon) {
    ring.forEach((start, index) => {
      const end = ring[(index + 1) % ring.length];
      const [[xSouth, ySouth], [xNorth, yNorth]] = start[1] < end[1] ? [start, end] : [end, start];
      const slope = (xNorth - xSouth) / (yNorth - ySouth);
      for (let row = firstWhere(y, (centre) => centre < yNorth); row < y.length && y[row] >= ySouth; row++) {
        const crossing = xSouth + (y[row] - ySouth) * slope;
        cells.push(row * x.length + firstWhere(x, (centre) => centre >= crossing));
      }
      if (cells.length > MAX_CROSSINGS) {
        fail('limit-exceeded', "The mask's edges cross the grid's rows more than 50 million times. Simplify it.");
      }
    });
  }
  return cells;
}

/** Bisects for the first entry that passes a test which, once passed, stays passed. */
function firstWhere(values: Float64Array, passes: (value: number) => boolean): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(values[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}
