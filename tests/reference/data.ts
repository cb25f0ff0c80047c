import { readFileSync } from 'node:fs';

/** The named columns of a table in data/, a row an entry. An empty cell is NaN. */
export function readRows(table: string, columns: string[]): number[][] {
  const text = readFileSync(new URL(`data/${table}.csv`, import.meta.url), 'utf8');
  const [header, ...lines] = text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  const indices = columns.map((column) => header.indexOf(column));
  if (indices.includes(-1)) throw new Error(`${table}.csv lacks one of the columns ${columns}.`);
  return lines.map((cells) => indices.map((index) => parseFloat(cells[index])));
}

export const readColumn = (table: string, column: string): number[] => readRows(table, [column]).flat();
