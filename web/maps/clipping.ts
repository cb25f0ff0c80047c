import { Clipper64, ClipType, FillRule, type Path64, type Paths64, type PolyPath64, PolyTree64 } from 'clipper2-ts';
import { fail } from '../lib/checks.js';
import type { Position, Rings } from '../lib/mask.js';
import type { Grid } from '../lib/types/inputs.js';

/** Clipping is done in whole numbers, which makes it robust. A cell is this many of them wide. */
const STEPS = 2 ** 20;

/** The part of a grid's extent that contours are cut to. */
export interface Window {
  /** The polygons that the rings enclose, by the even-odd rule: outer rings anticlockwise, holes clockwise, closed. */
  polygons(rings: Position[][]): Rings[];
  /** The stretches of the rings that lie in the window. */
  lines(rings: Position[][]): Position[][];
}

/** The window where the grid's extent, the inside of `rings` and an optional outline all overlap. */
export function windowOf(grid: Grid, rings: Position[][], outline: Rings[] | undefined): Window {
  const { toPath, toPositions } = wholeNumbers(grid);
  const [xMin, yMin, xMax, yMax] = grid.extent;
  const frame = toPath([
    [xMin, yMin],
    [xMax, yMin],
    [xMax, yMax],
    [xMin, yMax],
  ]);
  let window = intersect(rings.map(toPath), [frame], FillRule.EvenOdd);
  if (outline) {
    // Each polygon is first given Clipper's own winding, so that overlapping ones unite.
    const wound = outline.flatMap((polygon) => intersect(polygon.map(toPath), [frame], FillRule.EvenOdd));
    window = intersect(wound, window, FillRule.NonZero);
  }

  const polygonsBelow = (parent: PolyPath64): Rings[] =>
    children(parent).flatMap((outer) => [
      [outer, ...children(outer)].map((ring) => toPositions(closed(ring.poly!))),
      ...children(outer).flatMap(polygonsBelow),
    ]);

  return {
    polygons(subject) {
      const [clipper, tree] = [clipperFor(window), new PolyTree64()];
      clipper.addSubject(subject.map(toPath));
      checkSuccess(clipper.execute(ClipType.Intersection, FillRule.EvenOdd, tree));
      return polygonsBelow(tree);
    },
    lines(subject) {
      const [clipper, lines] = [clipperFor(window), [] as Paths64];
      clipper.addOpenSubject(subject.map((ring) => closed(toPath(ring))));
      checkSuccess(clipper.execute(ClipType.Intersection, FillRule.EvenOdd, [], lines));
      return rejoin(lines).map(toPositions);
    },
  };
}

function wholeNumbers({ extent: [xMin, yMin, xMax, yMax], width, height }: Grid) {
  function whole(value: number, low: number, high: number, cells: number): number {
    const steps = Math.round(((value - low) / (high - low)) * cells * STEPS);
    if (Number.isSafeInteger(4 * steps)) return steps;
    return fail('invalid-option', `clip reaches ${value}, far from the grid. Give it in the grid's coordinates.`);
  }
  const between = (low: number, high: number, share: number) => (share === 1 ? high : low + share * (high - low));
  return {
    toPath: (ring: Position[]): Path64 =>
      ring.map(([x, y]) => ({ x: whole(x, xMin, xMax, width), y: whole(y, yMin, yMax, height) })),
    toPositions: (path: Path64): Position[] =>
      path.map(({ x, y }) => [between(xMin, xMax, x / (width * STEPS)), between(yMin, yMax, y / (height * STEPS))]),
  };
}

function clipperFor(window: Paths64): Clipper64 {
  const clipper = new Clipper64();
  clipper.preserveCollinear = false;
  clipper.addClip(window);
  return clipper;
}

function intersect(subject: Paths64, window: Paths64, rule: FillRule): Paths64 {
  const [clipper, result] = [clipperFor(window), [] as Paths64];
  clipper.addSubject(subject);
  checkSuccess(clipper.execute(ClipType.Intersection, rule, result));
  return result;
}

function checkSuccess(succeeded: boolean): void {
  if (!succeeded) fail('numerical-failure', 'The contours could not be clipped. Simplify the outline.');
}

/** A ring is clipped as a line from its first position, so the two stretches that meet there are one. */
function rejoin(lines: Paths64): Paths64 {
  const key = (path: Path64, index: number) => `${path.at(index)!.x} ${path.at(index)!.y}`;
  const joined = new Set(lines);
  const byEnd = new Map<string, Path64>();
  for (const line of lines) {
    if (key(line, 0) === key(line, -1)) continue;
    const end = [0, -1].find((index) => joined.has(byEnd.get(key(line, index))!));
    if (end === undefined) {
      byEnd.set(key(line, 0), line).set(key(line, -1), line);
      continue;
    }
    const other = byEnd.get(key(line, end))!;
    const head = key(other, -1) === key(line, end) ? other : other.slice().reverse();
    const tail = end === 0 ? line : line.slice().reverse();
    joined.delete(other);
    joined.delete(line);
    joined.add([...head, ...tail.slice(1)]);
  }
  return [...joined];
}

const closed = (path: Path64): Path64 => [...path, path[0]];

const children = (parent: PolyPath64) => Array.from({ length: parent.count }, (_, index) => parent.child(index));
