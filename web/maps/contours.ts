import type { Feature, FeatureCollection, Geometry, MultiLineString, MultiPolygon } from 'geojson';
import { checkOptions, fail } from '../lib/checks.js';
import { gridPlacement } from '../lib/grid.js';
import { polygonsOf, type Position } from '../lib/mask.js';
import type { Grid, Numbers, Outline } from '../lib/types/inputs.js';
import { type Breaks, resolveBreaks } from './breaks.js';
import { cellValues, rangeOf } from './cells.js';
import { windowOf } from './clipping.js';
import { type Lattice, spread, toLattice, traceRings } from './marching.js';
import { type Crs, pathProjector } from './projection.js';

export interface ContourOptions {
  /** Default: about 10 round values. */
  breaks?: Breaks;
  /** In the grid's coordinates. Contours run smoothly up to it, also where the grid has it as its mask. */
  clip?: Outline;
  /** Of the grid. With it the result is in longitude and latitude, as GeoJSON asks; without, in the grid's coordinates. */
  crs?: Crs;
}

/** The values from `lower` up to, but not including, `upper`. */
export interface BandProperties {
  /** How many breaks lie below the band: its entry in the `colors` of a scale with the same breaks. */
  band: number;
  /** null below the first break. */
  lower: number | null;
  /** null above the last break. */
  upper: number | null;
}

/** How many cells the surface is carried under a mask, to meet the outline that made it. */
const REACH = 2;
const BORDER = REACH + 2;
const MAX_VERTICES = 2_000_000;

/** The lines along which the surface equals each break: one feature for each break that it crosses. */
export function isolines(
  values: Numbers,
  grid: Grid,
  options: ContourOptions = {},
): FeatureCollection<MultiLineString, { value: number }> {
  const { breaks, ringsAt, window, project } = prepare('isolines', values, grid, options);
  return collection(
    breaks.map((value) => {
      const coordinates = window.lines(ringsAt(value)).map(project);
      return { type: 'Feature', properties: { value }, geometry: { type: 'MultiLineString', coordinates } };
    }),
  );
}

/** The areas between breaks, which tile the map without overlap. n breaks give n + 1 bands, less any empty ones. */
export function isobands(
  values: Numbers,
  grid: Grid,
  options: ContourOptions = {},
): FeatureCollection<MultiPolygon, BandProperties> {
  const { breaks, ringsAt, window, project } = prepare('isobands', values, grid, options);
  const rings = [-Infinity, ...breaks, Infinity].map(ringsAt);
  return collection(
    rings.slice(1).map((upperRings, band) => {
      const coordinates = window.polygons([...rings[band], ...upperRings]).map((polygon) => polygon.map(project));
      const properties = { band, lower: breaks[band - 1] ?? null, upper: breaks[band] ?? null };
      return { type: 'Feature', properties, geometry: { type: 'MultiPolygon', coordinates } };
    }),
  );
}

function prepare(name: string, values: Numbers, grid: Grid, options: ContourOptions) {
  checkOptions(`${name} options`, options, ['breaks', 'clip', 'crs']);
  const cells = cellValues('values', values, grid);
  const breaks = resolveBreaks(options.breaks ?? 10, rangeOf(cells) ?? [0, 0]);
  const outline = options.clip === undefined ? undefined : polygonsOf('clip', options.clip);
  const project = options.crs === undefined ? (path: Position[]) => path : pathProjector(options.crs, grid);

  const place = gridPlacement(grid);
  let vertices = 0;
  function trace(lattice: Lattice, level: number): Position[][] {
    const rings = traceRings(lattice, level);
    for (const ring of rings) vertices += ring.length;
    if (vertices > MAX_VERTICES) {
      fail('limit-exceeded', 'The contours would have over 2 million vertices. Use fewer breaks or larger cells.');
    }
    const locate = ([column, row]: Position): Position => [place.x(column + 0.5 - BORDER), place.y(row + 0.5 - BORDER)];
    return rings.map((ring) => ring.map(locate));
  }

  // Contours are traced a little beyond where the surface is known, and then cut back to it.
  let reached = toLattice(cells, grid.width, BORDER);
  for (let step = 0; step < (outline && grid.mask ? REACH : 0); step++) reached = spread(reached);
  const surface = spread(reached);
  const window = windowOf(grid, trace(coverage(cells, reached, grid), -Infinity), outline);
  return { breaks, ringsAt: (level: number) => trace(surface, level), window, project };
}

/** NaN but at cells with a value and masked cells that were reached. The cells on the rim repeat one node outwards. */
function coverage(cells: Float64Array, reached: Lattice, { width, height, mask }: Grid): Lattice {
  const values = new Float64Array(reached.values.length).fill(NaN);
  const clamp = (index: number, count: number) => Math.max(0, Math.min(count - 1, index));
  const node = (column: number, row: number) => (row + BORDER) * reached.width + column + BORDER;
  for (let row = -1; row <= height; row++) {
    for (let column = -1; column <= width; column++) {
      const [across, down] = [clamp(column, width), clamp(row, height)];
      const cell = down * width + across;
      values[node(column, row)] = mask?.[cell] === 0 ? reached.values[node(across, down)] : cells[cell];
    }
  }
  return { ...reached, values };
}

function collection<G extends Geometry & { coordinates: unknown[] }, P>(
  features: Feature<G, P>[],
): FeatureCollection<G, P> {
  return { type: 'FeatureCollection', features: features.filter(({ geometry }) => geometry.coordinates.length > 0) };
}
