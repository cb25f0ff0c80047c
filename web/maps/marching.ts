import type { Position } from '../lib/mask.js';

/** Values at the nodes of a lattice, row by row. The outermost nodes are NaN, so that every contour closes. */
export interface Lattice {
  readonly values: Float64Array;
  readonly width: number;
  readonly height: number;
}

/**
 * A contour keeps this share of an edge away from one node, and √2 times it from the other. So rings never touch where
 * a value equals the level, nor meet a corner of the window where values are round numbers.
 */
const CLEARANCE = 1e-3;

/**
 * Marching squares: the closed rings, in (column, row), that part nodes at or above a level from the rest.
 * The edge east of node n is numbered 2n, and the edge south of it 2n + 1.
 */
export function traceRings(lattice: Lattice, level: number): Position[][] {
  const successors = linkEdges(lattice, level);
  const rings: Position[][] = [];
  for (const start of successors.keys()) {
    const ring: Position[] = [];
    for (let edge = start; successors.has(edge);) {
      ring.push(crossing(lattice, edge, level));
      const next = successors.get(edge)!;
      successors.delete(edge);
      edge = next;
    }
    rings.push(ring);
  }
  return rings;
}

/** For each edge through which the contour enters a square, the edge through which it leaves. */
function linkEdges({ values, width, height }: Lattice, level: number): Map<number, number> {
  const successors = new Map<number, number>();
  for (let node = 0; node < width * (height - 1) - 1; node++) {
    const first = values[node] >= level;
    const crossed =
      first !== values[node + 1] >= level ||
      first !== values[node + width] >= level ||
      first !== values[node + width + 1] >= level;
    if (!crossed) continue;

    // Clockwise from the north-west; side k runs from corner k to corner k + 1.
    const corners = [values[node], values[node + 1], values[node + width + 1], values[node + width]];
    const sides = [2 * node, 2 * (node + 1) + 1, 2 * (node + width), 2 * node + 1];
    const high = (corner: number) => corners[corner & 3] >= level;
    // At a saddle, the two high corners are joined if the middle of the square is high too.
    const turn = (corners[0] + corners[1] + corners[2] + corners[3]) / 4 >= level ? 3 : 1;
    for (let entry = 0; entry < 4; entry++) {
      if (high(entry) || !high(entry + 1)) continue;
      let exit = entry + turn;
      while (!high(exit) || high(exit + 1)) exit += turn;
      successors.set(sides[entry], sides[exit & 3]);
    }
  }
  return successors;
}

function crossing({ values, width }: Lattice, edge: number, level: number): Position {
  const [node, southward] = [edge >> 1, edge & 1];
  const [from, to] = [values[node], values[node + (southward ? width : 1)]];
  const share = (level - from) / (to - from);
  const along = Number.isNaN(share) ? 0.5 : CLEARANCE + (1 - (1 + Math.SQRT2) * CLEARANCE) * share;
  const [column, row] = [node % width, Math.floor(node / width)];
  return southward ? [column, row + along] : [column + along, row];
}

/** A grid's values inside a border of NaN that is `border` nodes wide. */
export function toLattice(cells: ArrayLike<number>, columns: number, border: number): Lattice {
  const [width, height] = [columns + 2 * border, cells.length / columns + 2 * border];
  const values = new Float64Array(width * height).fill(NaN);
  for (let cell = 0; cell < cells.length; cell++) {
    values[(Math.floor(cell / columns) + border) * width + (cell % columns) + border] = cells[cell];
  }
  return { values, width, height };
}

/** Carries values one node into the gaps: from the nodes beside a gap, or failing those, from its diagonal ones. */
export function spread({ values, width, height }: Lattice): Lattice {
  const beside = [-1, 1, -width, width];
  const diagonal = [-width - 1, -width + 1, width - 1, width + 1];
  function average(node: number, offsets: number[]): number {
    let [sum, count] = [0, 0];
    for (const offset of offsets) {
      const value = values[node + offset] ?? NaN;
      if (Number.isNaN(value)) continue;
      sum += value;
      count++;
    }
    return sum / count;
  }
  const wider = values.slice();
  for (let node = 0; node < values.length; node++) {
    if (Number.isNaN(wider[node])) wider[node] = average(node, beside);
    if (Number.isNaN(wider[node])) wider[node] = average(node, diagonal);
  }
  return { values: wider, width, height };
}
