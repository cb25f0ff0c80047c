import { polygonContains } from 'd3-polygon';
import { describe, expect, test } from 'vitest';
import { convexHull, extentOf, gridFromPoints, valueAt } from 'kriglet/maps';
import { grid, gridAxes } from '../../web/lib/grid.js';
import { ring, sample, signedArea } from './support.js';

const box = (west, south, east, north) => [
  [west, south],
  [east, south],
  [east, north],
  [west, north],
];
const polygon = (...coordinates) => ({ type: 'Polygon', coordinates });

describe('grid', () => {
  test('stands for cell centres, the northern row first', () => {
    const { x, y } = gridAxes(grid({ extent: [0, 10, 4, 16], width: 2, height: 3 }));
    expect([[...x], [...y]]).toEqual([
      [1, 3],
      [15, 13, 11],
    ]);
  });

  test('grows east and south to whole cells, but not for rounding', () => {
    expect(grid({ extent: [0, 0, 9, 5], cellSize: 2 })).toMatchObject({ extent: [0, -1, 10, 5], width: 5, height: 3 });
    expect(grid({ extent: [0.1, 0.1, 0.4, 0.4], cellSize: 0.1 })).toMatchObject({ width: 3, height: 3 });
  });

  test('spaces Mercator rows evenly in ln tan(45° + latitude/2)', () => {
    const northing = (latitude) => Math.log(Math.tan(Math.PI / 4 + (latitude * Math.PI) / 360));
    const { y } = gridAxes(grid({ extent: [0, 60, 10, 80], width: 1, height: 4, rows: 'mercator' }));
    y.forEach((latitude, row) =>
      expect(northing(latitude)).toBeCloseTo(northing(80) - ((row + 0.5) / 4) * (northing(80) - northing(60)), 12),
    );
  });

  test.each([
    [{ extent: [1, 0, 0, 1], cellSize: 1 }, /each maximum above its minimum/],
    [{ extent: [0, 0, 1], cellSize: 1 }, /four numbers/],
    [{ extent: [0, 0, 1, 1], width: 2 }, /width and height, or cellSize/],
    [{ extent: [0, 0, 1, 1], width: 2.5, height: 2 }, /width must be a whole number/],
    [{ extent: [0, 0, 1, 1], cellSize: 1e-9 }, /limit of 25 million/],
    [{ extent: [0, 0, 1, 90], cellSize: 1, rows: 'mercator' }, /between the poles/],
    [{ extent: [0, 0, 1, 1], cellSize: 1, mask: box(0, 0, 1, 1) }, /type: 'Polygon'/],
    [{ extent: [0, 0, 1, 1], cellSize: 1, mask: polygon(box(0, 0, NaN, 1)) }, /position 1 of a ring/],
    [{ extent: [0, 0, 1, 1], cellSize: 1, mask: { type: 'Point', coordinates: [0, 0] } }, /holds no polygon/],
  ])('refuses %j', (options, message) => expect(() => grid(options)).toThrow(message));
});

describe('a mask', () => {
  test('of 5,000 vertices with a hole agrees with a point-in-polygon test', () => {
    const [outer, hole] = [ring(5000, (angle) => 0.7 + 0.25 * Math.sin(37 * angle)), ring(50, () => 0.2)];
    const cells = grid({ extent: [-1, -1, 1, 1], width: 101, height: 83, mask: polygon(outer, hole) });
    const inside = sample(cells, (...point) => +(polygonContains(outer, point) && !polygonContains(hole, point)));
    expect([...cells.mask]).toEqual([...inside]);
  });

  test('unites overlapping polygons, and gives a shared edge to one side', () => {
    const maskOf = (...boxes) => {
      const features = boxes.map((corners) => ({ type: 'Feature', geometry: polygon(corners) }));
      return [...grid({ extent: [0, 0, 4, 1], cellSize: 1, mask: { type: 'FeatureCollection', features } }).mask];
    };
    expect(maskOf(box(0, 0, 2, 1), box(1, 0, 3, 1))).toEqual([1, 1, 1, 0]);
    expect(maskOf(box(-9, -9, 1.5, 9))).toEqual([1, 0, 0, 0]);
    expect(maskOf(box(1.5, -9, 9, 9))).toEqual([0, 1, 1, 1]);
  });
});

describe('hulls and extents', () => {
  const points = [...box(0, 0, 4, 2), [1, 1], [NaN, 9], null];

  test('a hull is a closed anticlockwise ring around the complete points', () => {
    expect(signedArea(convexHull(points).coordinates[0])).toBe(8);
  });

  test("a buffer adds the perimeter's strip and a disc", () => {
    expect(signedArea(convexHull(points, { buffer: 1 }).coordinates[0])).toBeCloseTo(8 + 12 + Math.PI, 1);
  });

  test('points on a line need a buffer', () => {
    const line = { columns: [Float64Array.of(0, 1, 2), Float64Array.of(0, 1, 2)] };
    expect(() => convexHull(line)).toThrow(/lie on a line/);
    expect(extentOf(convexHull(line, { buffer: 1 }))).toEqual([-1, -1, 3, 3]);
  });

  test('padding is a share of the longer side', () => {
    expect(extentOf(points, { padding: 0.25 })).toEqual([-1, -1, 5, 3]);
  });
});

test('valueAt reads the cell under a point, and NaN outside', () => {
  const cells = grid({ extent: [0, 0, 2, 2], cellSize: 1, mask: polygon(box(0, 0, 1, 2)) });
  const at = (x, y) => valueAt([1, 2, 3, 4], cells, x, y);
  expect([at(0.2, 1.9), at(0.9, 0.1), at(1.5, 0.5), at(-0.1, 1)]).toEqual([1, 3, NaN, NaN]);
});

describe('gridFromPoints', () => {
  const points = (x, y) => ({ columns: [x, y] });

  test('finds the grid of a raster saved as a table, with gaps and rounded coordinates', () => {
    const found = gridFromPoints(points([0, 0.333, 1, 1], [5, 5, 5, 7]), { soil: ['a', 'b', 'c', 'd'] });
    expect(found.grid).toMatchObject({ extent: [-1 / 6, 4, 7 / 6, 8], width: 4, height: 2 });
    expect([...found.grid.mask]).toEqual([0, 0, 0, 1, 1, 1, 0, 1]);
    expect(found.columns.soil).toEqual([null, null, null, 'd', 'a', 'b', null, 'c']);
  });

  test('refuses scattered and repeated points', () => {
    expect(() => gridFromPoints(points([0, 1, 2.5], [0, 1, 2]), {})).toThrow(/not on a regular grid/);
    expect(() => gridFromPoints(points([0, 1, 1], [0, 1, 1]), {})).toThrow(/\(1, 1\) is listed twice/);
  });
});
