import type { Warning } from '../../lib/types/inputs.js';

export interface TableOptions {
  /** The decimal mark; the other one then groups thousands. Default: as the file shows. */
  decimal?: '.' | ',';
  /** What 01/02/2024 means. Default: as the column shows. */
  dateOrder?: 'dayFirst' | 'monthFirst';
  /** The row that names the columns, counted from 1 as in a spreadsheet, or 0 for none. Default: found. */
  headerRow?: number;
  /** Further codes for a missing value, such as `-9999`. */
  missing?: readonly (string | number)[];
  /** Columns to keep as text, whatever they hold. */
  text?: readonly string[];
}

export interface Table {
  /** Numbers with NaN where missing, or text with '' where missing. Dates are ISO 8601 text, for `Date.parse`. */
  columns: Record<string, Float64Array | string[]>;
  warnings: Warning[];
}

/** Trimmed text, or a number from a format that stores them as such. */
export type Cell = string | number;

/** A table whose cells are yet to be interpreted. */
export interface RawTable {
  columns: RawColumn[];
  /** Names an entry of the columns as the user sees it, such as `'row 12'`. */
  locate: (index: number) => string;
  warnings: Warning[];
}

export interface RawColumn {
  name: string;
  cells: Cell[];
}
