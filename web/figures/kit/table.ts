import Papa from 'papaparse';
import { KrigletError } from '../../lib/index.js';

/** Named columns of numbers. A missing entry is NaN. */
export type Table = Readonly<Record<string, number[]>>;

type Row = Readonly<Record<string, unknown>>;

/** Named columns, an object a row, or either as JSON text; or CSV text with a header. */
export type TableSource = Readonly<Record<string, ArrayLike<unknown>>> | readonly Row[] | string;

function toNumber(cell: unknown, name: string, row: number): number {
  if (cell == null || (typeof cell === 'string' && /^\s*(NA|NaN)?\s*$/.test(cell))) return NaN;
  const value = Number(cell);
  if (Number.isNaN(value) && typeof cell !== 'number') {
    throw new KrigletError('invalid-input', `Row ${row + 1} of column "${name}" is "${cell}", which is not a number.`);
  }
  return value;
}

function parse(text: string): Exclude<TableSource, string> {
  if (/^\s*[[{]/.test(text)) return JSON.parse(text);
  const options = { header: true, skipEmptyLines: 'greedy', transformHeader: (name: string) => name.trim() } as const;
  return Papa.parse<Row>(text.trim(), options).data;
}

/** Columns are converted when first read, so a column of text does no harm unless a figure asks for it. */
export function toTable(source: TableSource): Table {
  const parsed = typeof source === 'string' ? parse(source) : source;
  const columns: [string, ArrayLike<unknown>][] = Array.isArray(parsed)
    ? Object.keys(parsed[0] ?? {}).map((name) => [name, parsed.map((row: Row) => row[name])])
    : Object.entries(parsed);
  const table = {};
  for (const [name, cells] of columns) {
    let numbers: number[] | undefined;
    const get = () => (numbers ??= Array.from(cells, (cell, row) => toNumber(cell, name, row)));
    Object.defineProperty(table, name, { enumerable: true, get });
  }
  return table;
}

/** The column of that name. With `position`, a table that lacks the name gives its column at that place. */
export function column(table: Table, name: string, position?: number): number[] {
  const names = Object.keys(table);
  const found = names.includes(name) ? name : names[position ?? -1];
  if (found === undefined) {
    throw new KrigletError(
      'invalid-input',
      `The data needs a column "${name}". It has: ${names.join(', ') || 'none'}.`,
    );
  }
  return table[found];
}

const examples = new Map<string, TableSource>();
const parsedExamples = new Map<string, Table>();

/** Supplies the tables that figures show when they are given no data. The package itself carries none. */
export function provideExamples(sources: Readonly<Record<string, TableSource>>): void {
  for (const [name, source] of Object.entries(sources)) examples.set(name, source);
  parsedExamples.clear();
}

export const hasExample = (name: string): boolean => examples.has(name);

export function example(name: string): Table {
  const source = examples.get(name);
  if (source === undefined) {
    throw new KrigletError('insufficient-data', 'This figure has no data. Give it a table as its "data".');
  }
  const table = parsedExamples.get(name) ?? toTable(source);
  parsedExamples.set(name, table);
  return table;
}
