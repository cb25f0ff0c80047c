import type { Table } from '../../../maps/index.js';

export type Column = Table['columns'][string];

export const DAY = 86_400_000;
const MOST_LEVELS = 30;

export const holdsNumbers = (column: Column | undefined): column is Float64Array => column instanceof Float64Array;

export const holdsDates = (column: Column | undefined): boolean =>
  Array.isArray(column) && /^\d{4}-\d\d-\d\d(?:T|$)/.test(column.find(Boolean) ?? '');

/** Numbers as they are, and dates as days since 1970. */
export const numbersOf = (column: Column): Float64Array =>
  holdsNumbers(column) ? column : Float64Array.from(column, (date) => Date.parse(date) / DAY);

export const isoDate = (days: number): string =>
  Number.isNaN(days) ? '' : new Date(Math.round(days * DAY)).toISOString().replace('T00:00:00.000Z', '');

/** A column's distinct entries in order, or none if they are too many to be classes. */
export function levelsOf(column: Column): string[] {
  const levels = new Set<string | number>();
  for (const cell of column) {
    if (cell !== '' && !Number.isNaN(cell) && levels.add(cell).size > MOST_LEVELS) return [];
  }
  return Array.from(levels, String).sort(new Intl.Collator('en', { numeric: true }).compare);
}

/** The names of the columns that pass a test. */
export const namesWhere = ({ columns }: Table, passes: (column: Column) => boolean): string[] =>
  Object.keys(columns).filter((name) => passes(columns[name]));
