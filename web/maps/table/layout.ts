import { fail } from '../../lib/checks.js';
import type { Warning } from '../../lib/types/inputs.js';
import { findHeader, isComment, isUnitsRow, kindOf, valueColumns } from './header.js';
import { isNumber, quote } from './spelling.js';
import type { Cell, RawTable } from './types.js';

const SAMPLE_ROWS = 200;
const MAX_COLUMNS = 10_000;
const MAX_CELLS = 50_000_000;
const SUMMARY = /^(?:(?:grand |sub)?totals?|sum|mean|average|median|summe|gesamt):?$/i;

export function checkTableSize(rows: number, columns: number): void {
  if (columns <= MAX_COLUMNS && rows * columns <= MAX_CELLS) return;
  fail(
    'limit-exceeded',
    `The table has ${rows} rows of ${columns} columns. The limit is 10,000 columns and 50 million cells.`,
  );
}

/** Finds the table in a sheet's rows: its header, and the rows of data among titles, notes and totals. */
export function layOut(rows: Cell[][], headerRow: number | undefined): RawTable {
  const filled = Array.from(rows.keys()).filter((index) => rows[index].some((cell) => cell !== ''));
  if (filled.length === 0) fail('insufficient-data', 'The table is empty.');
  const width = filled.reduce((widest, index) => Math.max(widest, rows[index].length), 0);
  checkTableSize(filled.length, width);

  const sample = filled
    .filter((index) => index >= (headerRow ?? 0))
    .slice(0, SAMPLE_ROWS)
    .map((index) => rows[index]);
  const valued = valueColumns(sample);
  const headerIndex = headerRow === undefined ? (filled[findHeader(sample, valued)] ?? -1) : headerRow - 1;
  if (headerIndex >= 0 && !filled.includes(headerIndex))
    fail('invalid-option', `headerRow is ${headerRow}, but that row is empty.`);
  const header = rows[headerIndex] ?? Array<Cell>(width).fill('');

  const below = filled.filter((index) => index > headerIndex);
  const isNote = (index: number, place: number) => holdsNoData(rows[index], header, valued, place >= below.length - 5);
  const notes = new Set(below.filter(isNote));
  const data = below.filter((index) => !notes.has(index));
  if (data.length === 0)
    fail('insufficient-data', `The table has no rows of data below its header in row ${headerIndex + 1}.`);

  const warnings: Warning[] = [];
  const report = (code: string, indexes: number[], what: string) => {
    if (indexes.length === 0) return;
    const others = indexes.length > 1 ? ` So it is with ${indexes.length - 1} more.` : '';
    const content = quote(rows[indexes[0]].filter((cell) => cell !== '').join(', '));
    warnings.push({ code, message: `Row ${indexes[0] + 1} (${content}) ${what}.${others}` });
  };
  const named = header.findLastIndex((cell) => cell !== '') + 1;
  const hasNumbers = (index: number) => rows[index].filter(isNumber).length > 1;
  report(
    'skipped-rows',
    filled.filter((index) => index < headerIndex && hasNumbers(index)),
    'lies above the header, and is left out',
  );
  report('skipped-rows', [...notes], 'holds a note, units or a total, and is left out');
  report(
    'short-rows',
    data.filter((index) => rows[index].length < named),
    'has fewer cells than the header: its last columns are missing',
  );
  if (headerRow === undefined && headerIndex < 0)
    report('no-header', [data[0]], 'is read as data, so the columns have no names');
  if (headerRow === undefined && header.some(isNumber))
    report('numeric-header', [headerIndex], 'is read as the header, although it holds numbers');

  for (const index of data) checkWidth(rows[index], index, header.length, headerIndex);
  const columns = header
    .map((cell, column) => ({
      name: nameOf(cell, column),
      cells: data.map((index) => rows[index][column] ?? ''),
      column,
    }))
    .filter(({ cells, column }) => header[column] !== '' || cells.some((cell) => cell !== ''))
    .map(({ name, cells }, place) => ({ name: name || `column ${place + 1}`, cells }));
  return { columns, locate: (index) => `row ${data[index] + 1}`, warnings };
}

/** A header may be written as a comment, as NumPy does. */
const nameOf = (cell: Cell, column: number) =>
  String(cell)
    .replace(/\s+/g, ' ')
    .replace(column === 0 ? /^# / : /^$/, '');

function holdsNoData(row: Cell[], header: Cell[], valued: number[], nearEnd: boolean): boolean {
  if (nearEnd && valued.length > 0 && SUMMARY.test(String(row.find((cell) => cell !== '')))) return true;
  if (row.length < header.length && isComment(row)) return true;
  if (valued.some((column) => kindOf(row[column]) === 'value')) return false;
  if (isComment(row) || (valued.length > 1 && isUnitsRow(row))) return true;
  if (header.every((name, column) => name === (row[column] ?? ''))) return true;
  const worded = valued.some((column) => kindOf(row[column]) === 'text');
  return (valued.length > 1 && worded) || (valued.length > 0 && row.length === 1 && header.length > 1);
}

/** Cells beyond the header mean that a row's values have slipped into the wrong columns. */
function checkWidth(row: Cell[], index: number, width: number, headerIndex: number): void {
  const last = row.findLastIndex((cell) => cell !== '');
  if (last < width) return;
  fail(
    'invalid-input',
    `Row ${index + 1} has ${quote(row[last])} in column ${last + 1}, but the header in row ${headerIndex + 1} ends at ` +
      `column ${width}. Name every column, and put quotation marks around cells that hold the delimiter.`,
  );
}
