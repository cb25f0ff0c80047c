import { range } from 'd3-array';
import { grid, KrigletError, type Extent, type Grid, type Outline } from '../../lib/index.js';
import { convexHull, extentOf } from '../../maps/index.js';
import { column, significant, type Table } from '../kit/index.js';

/** The settings that describe an author's table. The examples describe themselves. */
export const description = {
  /** The column of the measurements. Default: the first after the coordinates, which are `x` and `y` or the first two. */
  column: '',
  /** Of the measurements, for labels. */
  unit: '',
  /** Of the coordinates, which must be planar. */
  distanceUnit: '',
  /** GeoJSON, in the table's coordinates. Default: a little more than the convex hull. */
  outline: null as Outline | null,
};

export type Description = typeof description;

/** Something known at every sample that may explain the measurements. */
export interface Covariate {
  readonly label: string;
  readonly values: number[];
  /** Its value anywhere on the map, where that is known. */
  readonly at?: (x: number, y: number) => number;
}

/** Measurements at places on a plane. */
export interface Survey {
  readonly x: number[];
  readonly y: number[];
  /** `x` and `y`, as the library takes them. */
  readonly points: { readonly columns: readonly number[][] };
  readonly values: number[];
  readonly name: string;
  readonly unit: string;
  readonly distanceUnit: string;
  readonly outline: Outline;
  readonly extent: Extent;
  /** The longer side of the extent. */
  readonly side: number;
  readonly covariate?: Covariate;
}

/** The complete rows of a table whose coordinates are the columns x and y, or else its first two. */
export function surveyOf(table: Table, about: Description, covariate?: Omit<Covariate, 'values'> & { name: string }) {
  const name =
    about.column || (Object.keys(table).filter((key) => key !== 'x' && key !== 'y')[placesBefore(table)] ?? 'value');
  const columns = [column(table, 'x', 0), column(table, 'y', 1), column(table, name)];
  if (covariate) columns.push(column(table, covariate.name));
  const rows = range(columns[0].length).filter((row) => columns.every((cells) => Number.isFinite(cells[row])));
  const [x, y, values, explanatory] = columns.map((cells) => rows.map((row) => cells[row]));
  if (new Set(x.map((east, row) => `${east},${y[row]}`)).size < 3) {
    throw new KrigletError('insufficient-data', 'This figure needs measurements at three or more different places.');
  }
  const points = { columns: [x, y] };
  const outline = about.outline ?? convexHull(points, { buffer: sideOf(extentOf(points)) / 25 });
  const extent = extentOf(outline);
  const { unit, distanceUnit } = about;
  const survey: Survey = { x, y, points, values, name, unit, distanceUnit, outline, extent, side: sideOf(extent) };
  return covariate ? { ...survey, covariate: { ...covariate, values: explanatory } } : survey;
}

/** How many columns that are not called x or y hold the coordinates. */
const placesBefore = (table: Table) => ['x', 'y'].filter((key) => !(key in table)).length;

const sideOf = ([xMin, yMin, xMax, yMax]: Extent) => Math.max(xMax - xMin, yMax - yMin);

/** Square cells inside the outline, `count` of them along its longer side. */
export function cellsOf({ extent, side, outline }: Survey, count: number): Grid {
  return grid({ extent, cellSize: side / count, mask: outline });
}

/** The statement that makes `cells` in a snippet, from its constant `outline`. */
export function cellsCode({ extent, side }: Survey, count: number): string {
  return `const cells = grid({ extent: [${extent.join(', ')}], cellSize: ${side / count}, mask: outline });`;
}

export const withUnit = (text: string, unit: string): string => (unit ? `${text} (${unit})` : text);

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Such as "Zinc (ppm)". */
export const valueLabel = ({ name, unit }: Survey): string => withUnit(capitalised(name), unit);

/** Such as "897 m". */
export const lengthText = ({ distanceUnit }: Survey, length: number): string =>
  `${significant(length)}\u00a0${distanceUnit}`.trim();

/** Such as "470 ppm". */
export const valueText = ({ unit }: Survey, value: number): string => `${significant(value)}\u00a0${unit}`.trim();

export const squaredUnit = ({ unit }: Survey): string => unit && `${unit}²`;
