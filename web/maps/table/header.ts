import { isDate } from './dates.js';
import { isCensored, isMissingNumber, isNumber } from './spelling.js';
import type { Cell } from './types.js';

type Kind = 'value' | 'text' | 'missing';

const UNIT = /^(?:[([].*|.*[/%°].*|[kcm]?m[23²³]?|[mk]?g|pp[mb]|ha|deg.*|UTC|[shd]|days?|years?)$/i;

export function kindOf(cell: Cell = ''): Kind {
  if (isMissingNumber(cell)) return 'missing';
  return isNumber(cell) || isDate(cell) || isCensored(cell) || isNumber(String(cell).replace(/ ?%$/, ''))
    ? 'value'
    : 'text';
}

/** The columns that, from their first number or date down, hold more of those than text. */
export function valueColumns(sample: Cell[][]): number[] {
  const balances: number[] = [];
  for (const row of sample) {
    row.map(kindOf).forEach((kind, column) => {
      if (kind === 'value') balances[column] = (balances[column] ?? 0) + 1;
      if (kind === 'text' && column in balances) balances[column]--;
    });
  }
  return balances.flatMap((balance, column) => (balance >= 0 ? [column] : []));
}

/** Of the rows above the data, the one with the most names; or −1 if the data starts at once. */
export function findHeader(sample: Cell[][], columns: number[]): number {
  const count = (row: Cell[], kind: Kind) => columns.filter((column) => kindOf(row[column]) === kind).length;
  const isData = (row: Cell[]) => count(row, 'text') === 0 && 2 * count(row, 'value') > columns.length;
  const start = sample.findIndex((row, index) => isData(row) && isData(sample[index + 1] ?? row));
  const above = sample.slice(0, start < 0 ? undefined : start);

  const scores = above.map((row) => {
    if (columns.length > 0 && count(row, 'text') === 0) return 0;
    const names = new Set(row.filter((cell) => kindOf(cell) === 'text'));
    const units = [...names].filter((name) => UNIT.test(String(name)));
    // Between rows of equal width, a comment or a row of units loses.
    return (
      Math.min(names.size, sample[start]?.length ?? Infinity) -
      (isComment(row) || 2 * units.length > names.size ? 0.5 : 0)
    );
  });
  const best = Math.max(0, ...scores);
  if (best === 0) return -1;
  // A title may hold delimiters by chance, so the lower of two rows wins, unless it could be data.
  const header = above[columns.length > 0 && start >= 0 ? scores.lastIndexOf(best) : scores.indexOf(best)];
  return above.findIndex((row) => row.length === header.length && row.every((cell, column) => cell === header[column]));
}

/** Units, with a dash for each column that has none. */
export const isUnitsRow = (row: Cell[]) =>
  row.every((cell) => /^[-–—]*$/.test(String(cell)) || UNIT.test(String(cell)));

export const isComment = (row: Cell[]) => /^#(?!N\/A|\d)/.test(String(row[0]));
