// Where predictions are made, and what is known there.
import { median, mode, tickStep } from 'd3-array';
import { padded, rounded, significant, steps } from '../../../figures/kit/index.js';
import {
  type Extent,
  type Grid,
  grid,
  type GridOptions,
  type Labels,
  type Numbers,
  type Outline,
} from '../../../lib/index.js';
import { polygonsOf } from '../../../lib/mask.js';
import { convexHull, type Crs, extentOf, gridFromPoints, projection } from '../../../maps/index.js';
import type { Work } from '../settings.js';
import { holdsNumbers, namesWhere, numbersOf } from './columns.js';
import { guessRoles } from './guess.js';
import { type Covariate, covariateOf, spansOf, type Study } from './study.js';

const CELLS_ACROSS = 220;
const MOST_CELLS = 1_000_000;
const LINE_STEPS = 600;
const MARGIN = 0.03;

export interface Targets {
  points: Grid | Float64Array;
  covariates: Record<string, Numbers | Labels>;
  /** What the targets were made from, for the exported code. */
  gridOptions?: GridOptions;
  held?: Record<string, number | string>;
  lattice?: { axes: Float64Array[]; covariates: Record<string, Covariate> };
}

export const crsOf = ({ roles, display }: Work): Crs | undefined =>
  ({ lonlat: 4326, projected: display.crs.trim() || undefined, line: undefined })[roles.layout];

/** A number as people type it, or undefined for an empty field. */
export function typedNumber(name: string, text: string): number | undefined {
  if (text.trim() === '') return undefined;
  const value = Number(text.replace('−', '-'));
  if (!Number.isFinite(value)) throw new Error(`${name} must be a number such as 2.5, not "${text}".`);
  return value;
}

export function targetsOf(study: Study, work: Work): Targets {
  const { display, covariateGrid } = work;
  const isLine = study.roles.layout === 'line';
  if (!isLine && covariateGrid && study.roles.covariates.length > 0) return latticeTargets(study, covariateGrid);
  const gridOptions = isLine ? undefined : gridOptionsOf(study, work);
  const points = gridOptions
    ? grid(gridOptions)
    : Float64Array.from(steps(...padded(spansOf(study)[0], MARGIN), LINE_STEPS));
  const count = 'type' in points ? points.width * points.height : points.length;
  const held = heldValues(study, display.held);
  const covariates = Object.fromEntries(Object.entries(held).map(([name, value]) => [name, Array(count).fill(value)]));
  return { points, covariates, gridOptions, held };
}

/** Unless the reader says otherwise, a covariate is held at its median or its commonest class. */
function heldValues({ covariates }: Study, typed: Work['display']['held']): Record<string, number | string> {
  const entries = Object.entries(covariates).map(([name, cells]) => {
    const text = Object.hasOwn(typed, name) ? typed[name] : '';
    if (cells instanceof Float64Array) return [name, typedNumber(`"${name}"`, text) ?? rounded(median(cells)!, 4)];
    return [name, cells.includes(text) ? text : mode(cells.filter(Boolean) as never[])];
  });
  return Object.fromEntries(entries);
}

function gridOptionsOf(study: Study, work: Work): GridOptions {
  const { area } = work.display;
  const points = { columns: study.axes.map((axis) => study.complete.map((row) => axis[row])) };
  const corners = { columns: spansOf(study) };
  const tight = extentOf(corners);
  const boundary = area === 'boundary' && work.boundary && placed(work.boundary, tight, crsOf(work));
  const mask = boundary || (area === 'box' ? undefined : convexHull(points, { buffer: MARGIN * longerSide(tight) }));
  const extent = mask ? extentOf(mask) : extentOf(corners, { padding: MARGIN });

  const cellSize = typedNumber('The cell size', work.display.cellSize) ?? tickStep(0, longerSide(extent), CELLS_ACROSS);
  const finest = Math.sqrt(((extent[2] - extent[0]) * (extent[3] - extent[1])) / MOST_CELLS);
  if (cellSize < finest) {
    throw new Error(`The map holds up to a million cells. Make the cell size at least ${significant(1.01 * finest)}.`);
  }
  const snap = (value: number, round: typeof Math.floor) => rounded(cellSize * round(value / cellSize), 13);
  const [west, south, east, north] = extent.map((value, side) => snap(value, side < 2 ? Math.floor : Math.ceil));
  const pole = study.roles.layout === 'lonlat' ? snap(90, Math.floor) : Infinity;
  return { extent: [west, Math.max(south, -pole), east, Math.min(north, pole)], cellSize, mask };
}

const longerSide = ([west, south, east, north]: Extent) => Math.max(east - west, north - south);

const overlap = (first: Extent, second: Extent) =>
  first[0] <= second[2] && second[0] <= first[2] && first[1] <= second[3] && second[1] <= first[3];

/** A boundary in the data's coordinates, whether it came in those or in longitude and latitude. */
function placed({ name, outline }: NonNullable<Work['boundary']>, data: Extent, crs: Crs | undefined): Outline {
  const moved = (move: (position: number[]) => number[]): Outline => ({
    type: 'MultiPolygon',
    coordinates: polygonsOf('The boundary', outline).map((polygon) => polygon.map((ring) => ring.map(move))),
  });
  const own = extentOf(outline);
  const inDegrees = Math.abs(own[1]) <= 90 && Math.abs(own[3]) <= 90;
  const system = crs !== undefined && inDegrees ? projection(crs) : undefined;
  const nearData = ([lon, lat]: number[]) => [lon + 360 * Math.round(((data[0] + data[2]) / 2 - lon) / 360), lat];
  const result = moved(
    system?.geographic ? nearData : system && !overlap(own, data) ? system.fromLonLat : (same) => same,
  );
  if (overlap(extentOf(result), data)) return result;
  const remedy =
    inDegrees && !system
      ? 'It seems to be in longitude and latitude: give the coordinate system of your data under "Position".'
      : "It must be in the data's coordinates, or in longitude and latitude.";
  throw new Error(`The boundary in ${name} lies away from the data. ${remedy}`);
}

function latticeTargets(study: Study, { name, table }: NonNullable<Work['covariateGrid']>): Targets {
  const { roles } = study;
  const numeric = namesWhere(table, holdsNumbers);
  const { x, y } = numeric.includes(roles.x) && numeric.includes(roles.y) ? roles : guessRoles(table);
  const lacking = [x || roles.x, y || roles.y, ...roles.covariates].find((each) => !Object.hasOwn(table.columns, each));
  if (lacking) throw new Error(`${name} has no column "${lacking}". It needs the coordinates and every covariate.`);

  const axes = [x, y].map((axis) => numbersOf(table.columns[axis]));
  const covariates = Object.fromEntries(
    roles.covariates.map((each) => [each, covariateOf(table.columns[each], Array.isArray(study.covariates[each]))]),
  );
  const { grid: points, columns } = gridFromPoints({ columns: axes }, covariates);
  if (!overlap(points.extent, extentOf({ columns: spansOf(study) }))) {
    throw new Error(`The cells in ${name} lie away from the data. They must be in the same coordinates.`);
  }
  return { points, covariates: columns, lattice: { axes, covariates } };
}
