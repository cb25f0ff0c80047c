import { fail, isRecord } from '../../lib/checks.js';
import { checkTableSize } from './layout.js';
import type { Cell, RawTable } from './types.js';

/** GeoJSON points: `lon` and `lat` (`x` and `y` if the file is projected), any `z`, and then the properties. */
export function featureTable(text: string): RawTable {
  const root = parseJson(text);
  const features = root.type === 'Feature' ? [root] : root.features;
  if (!Array.isArray(features)) return fail('invalid-input', 'The JSON is not a GeoJSON feature collection.');
  if (features.length === 0) fail('insufficient-data', 'The GeoJSON has no features.');

  const locate = (index: number) => `feature ${index + 1}`;
  const positions = features.map((feature, index) => positionOf(record(feature).geometry, locate(index)));
  const properties = features.map((feature) => record(record(feature).properties));
  const keys = [...new Set(properties.flatMap(Object.keys))];
  checkTableSize(features.length, keys.length);

  const inDegrees = positions.every(([x = 0, y = 0]) => Math.abs(x) <= 360 && Math.abs(y) <= 90);
  const axes = [
    ...(inDegrees ? ['lon', 'lat'] : ['x', 'y']),
    ...(positions.some(({ length }) => length > 2) ? ['z'] : []),
  ];
  const columns = [
    ...axes.map((name, axis) => ({ name, cells: positions.map((position): Cell => position[axis] ?? '') })),
    ...keys.map((name) => ({
      name,
      cells: properties.map((all) => (Object.hasOwn(all, name) ? toCell(all[name]) : '')),
    })),
  ];
  return { columns, locate, warnings: [] };
}

const record = (value: unknown) => (isRecord(value) ? value : {});

function parseJson(text: string): Readonly<Record<string, unknown>> {
  try {
    return record(JSON.parse(text));
  } catch (error) {
    return fail('invalid-input', `The text starts like GeoJSON, but is not valid JSON: ${(error as Error).message}`);
  }
}

function positionOf(geometry: unknown, where: string): number[] {
  if (geometry === null) return [];
  const { type, coordinates } = record(geometry);
  const single = type === 'MultiPoint' && Array.isArray(coordinates) && coordinates.length === 1;
  if (type !== 'Point' && !single) {
    const found = typeof type === 'string' ? `is a ${type.slice(0, 40)}` : 'has no geometry';
    return fail('invalid-input', `The GeoJSON's ${where} ${found}. A table of observations needs one point a feature.`);
  }
  const position = single ? coordinates[0] : coordinates;
  if (Array.isArray(position) && position.length !== 1 && position.every(Number.isFinite)) return position;
  return fail('invalid-input', `The coordinates of the GeoJSON's ${where} are not numbers.`);
}

/** Nested values have no place in a table. */
function toCell(value: unknown): Cell {
  if (typeof value === 'object') return value === null ? '' : '[…]';
  return Number.isFinite(value) ? (value as number) : String(value).trim();
}
