import proj4 from 'proj4';
import { fail } from '../lib/checks.js';
import { gridPlacement } from '../lib/grid.js';
import type { Position } from '../lib/mask.js';
import type { Grid } from '../lib/types/inputs.js';
import { epsgDefinition } from './epsg.js';

/** A coordinate reference system: an EPSG code (`28992` or `'EPSG:28992'`), a proj string, or the text of a .prj file. */
export type Crs = number | string;

export interface Projection {
  /** Whether the system's own coordinates are degrees. */
  readonly geographic: boolean;
  /** To WGS 84. */
  toLonLat(position: readonly number[]): Position;
  fromLonLat(position: readonly number[]): Position;
}

/** Straight edges are cut into pieces of at most this many cells before they are bent by a projection. */
const LONGEST_EDGE = 4;

/** The code of a system that is given as one. */
export function epsgCode(crs: Crs): number | undefined {
  const digits = /^\s*(?:(?:\+init=|urn:ogc:def:crs:)?epsg\s*:*\s*)?(\d{4,6})\s*$/i.exec(String(crs))?.[1];
  if (digits === undefined && typeof crs !== 'string') {
    fail('invalid-option', "crs must be an EPSG code such as 32631, or a proj string such as '+proj=utm +zone=31'.");
  }
  return digits === undefined ? undefined : Number(digits);
}

/** The proj string or WKT of a system, unless it is a code that is not built in. */
export function definitionOf(crs: Crs): string | undefined {
  const code = epsgCode(crs);
  if (code === undefined) return String(crs).trim();
  return proj4.defs(`EPSG:${code}`) ? `EPSG:${code}` : epsgDefinition(code);
}

/** Converts between a system and longitude and latitude. */
export function projection(crs: Crs): Projection {
  const definition = definitionOf(crs);
  if (definition === undefined) {
    return fail(
      'invalid-option',
      `EPSG:${epsgCode(crs)} is not built in. Give its proj string or the text of a .prj file.`,
    );
  }
  const system = parse(definition);
  const converter = proj4(system, proj4.WGS84);
  const convert = (direction: 'forward' | 'inverse') => (position: readonly number[]) => {
    const [x = NaN, y = NaN] = position;
    const [east, north] = (Number.isFinite(x + y) && attempt(() => converter[direction]([x, y]))) || [];
    if (Number.isFinite(east! + north!) && Math.abs(direction === 'forward' ? north! : y) <= 90)
      return [east, north] as Position;
    return fail(
      'invalid-input',
      `The point (${x}, ${y}) lies outside what crs can represent. Check the crs and its units.`,
    );
  };
  return { geographic: system.names.includes('longlat'), toLonLat: convert('forward'), fromLonLat: convert('inverse') };
}

function parse(definition: string) {
  if (/\+nadgrids=(?!@null)/.test(definition)) {
    fail('invalid-option', 'crs needs a datum grid file (+nadgrids). Give the datum shift as +towgs84 in its place.');
  }
  const system = attempt(() => new proj4.Proj(definition));
  return (
    system ?? fail('invalid-option', `crs "${definition.slice(0, 80)}" is not an EPSG code, a proj string or WKT.`)
  );
}

/** proj4 throws strings and errors that do not name the cause. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Takes paths on a grid to longitude and latitude. Across the date line, longitudes run on past ±180°. */
export function pathProjector(crs: Crs, grid: Grid): (path: Position[]) => Position[] {
  const { geographic, toLonLat } = projection(crs);
  const place = gridPlacement(grid);
  const centre: Position = [place.x(grid.width / 2), place.y(grid.height / 2)];
  const middle = geographic ? centre[0] : toLonLat(centre)[0];

  function project(position: Position): Position {
    const [longitude, latitude] = toLonLat(position);
    return [longitude + 360 * Math.round(((geographic ? position[0] : middle) - longitude) / 360), latitude];
  }

  function subdivide([x0, y0]: Position, [x1, y1]: Position): Position[] {
    const cells = Math.hypot(place.column(x1) - place.column(x0), place.row(y1) - place.row(y0));
    const length = Math.ceil(cells / LONGEST_EDGE);
    return Array.from({ length }, (_, step) => [x0 + ((x1 - x0) * step) / length, y0 + ((y1 - y0) * step) / length]);
  }

  return (path) => {
    if (geographic) return path.map(project);
    const projected = path
      .flatMap((start, index) => (path[index + 1] ? subdivide(start, path[index + 1]) : [start]))
      .map(project);
    if (projected.some(([longitude], index) => Math.abs(longitude - (projected[index - 1]?.[0] ?? longitude)) > 180)) {
      fail('invalid-input', 'The map surrounds a pole, which GeoJSON cannot hold. Leave out crs, or export a GeoTIFF.');
    }
    return projected;
  };
}
