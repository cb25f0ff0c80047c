import { polygonHull } from 'd3-polygon';
import { checkNumber, checkOptions, fail } from '../lib/checks.js';
import { polygonsOf, type Position } from '../lib/mask.js';
import type { Extent, Numbers, Outline } from '../lib/types/inputs.js';
import { rangeOf, toNumbers } from './cells.js';

/** Points in two dimensions: a row a point, or a column a dimension. Those with a missing coordinate are left out. */
export type PlanarPoints = readonly (Numbers | null | undefined)[] | { readonly columns: readonly Numbers[] };

const CIRCLE_STEPS = 32;

/** The smallest convex polygon around the points, widened by `buffer`: a mask that keeps a map near its data. */
export function convexHull(
  points: PlanarPoints,
  options: { buffer?: number } = {},
): { type: 'Polygon'; coordinates: Position[][] } {
  checkOptions('convexHull options', options, ['buffer']);
  const { buffer = 0 } = options;
  checkNumber('buffer', buffer, { min: 0 });
  const positions = positionsOf(points);
  const tight = polygonHull(positions) ?? positions;
  const hull = buffer > 0 ? polygonHull(tight.flatMap((corner) => circle(corner, buffer))) : tight;
  if (!hull || hull.length < 3) {
    return fail('insufficient-data', 'The points lie on a line, so their hull has no area. Give it a buffer.');
  }
  // d3 winds for a y axis that points down.
  const ring = hull.reverse();
  return { type: 'Polygon', coordinates: [[...ring, [...ring[0]]]] };
}

/** The bounding box of points or of an outline, widened on every side by `padding` times its longer side. */
export function extentOf(shape: PlanarPoints | Outline, options: { padding?: number } = {}): Extent {
  checkOptions('extentOf options', options, ['padding']);
  const { padding = 0 } = options;
  checkNumber('padding', padding, { min: 0 });
  const isOutline = 'type' in Object(shape);
  const positions = isOutline ? polygonsOf('outline', shape as Outline).flat(2) : positionsOf(shape as PlanarPoints);
  const [xMin, xMax] = rangeOf(Float64Array.from(positions, ([x]) => x))!;
  const [yMin, yMax] = rangeOf(Float64Array.from(positions, ([, y]) => y))!;
  const margin = padding * Math.max(xMax - xMin, yMax - yMin);
  return [xMin - margin, yMin - margin, xMax + margin, yMax + margin];
}

function circle([x, y]: Position, radius: number): Position[] {
  return Array.from({ length: CIRCLE_STEPS }, (_, step) => {
    const angle = (2 * Math.PI * step) / CIRCLE_STEPS;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

export function planarColumns(points: PlanarPoints): Float64Array[] {
  return columnsOf(points).map((column, axis) => {
    const values = toNumbers(`the points' ${'xy'[axis]}`, column);
    const infinite = values.findIndex((value) => Math.abs(value) === Infinity);
    if (infinite >= 0) fail('invalid-input', `points[${infinite}] is infinite. Mark a missing coordinate with NaN.`);
    return values;
  });
}

function positionsOf(points: PlanarPoints): Position[] {
  const [x, y] = planarColumns(points);
  const positions = Array.from(x, (value, row): Position => [value, y[row]]);
  const complete = positions.filter((position) => position.every(Number.isFinite));
  return complete.length > 0 ? complete : fail('insufficient-data', 'No point has both coordinates.');
}

function columnsOf(points: PlanarPoints): readonly Numbers[] {
  if (Array.isArray(points)) {
    const rows: readonly (Numbers | null | undefined)[] = points;
    if (rows.every((row) => (row ?? [0, 0]).length === 2)) return [0, 1].map((axis) => rows.map((row) => row?.[axis]));
  } else {
    const { columns } = Object(points) as { columns?: readonly Numbers[] };
    if (Array.isArray(columns) && columns.length === 2 && columns[0]?.length === columns[1]?.length) return columns;
  }
  return fail('invalid-input', 'points must be [x, y] rows, or { columns: [x, y] } of equal lengths.');
}
