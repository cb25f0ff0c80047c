import { checkChoice, checkNumber, checkOptions, fail } from '../../lib/checks.js';
import { isDate, readDate } from './dates.js';
import { numberColumn, type NumberSurvey, shownMark, surveyNumbers } from './numbers.js';
import { isCensored, isMissingNumber, isMissingText, isNumber, quote } from './spelling.js';
import type { Cell, RawColumn, RawTable, Table, TableOptions } from './types.js';

const DATE_SAMPLE = 100;

/** Checks the options that every format takes, and allows one more. */
export function checkTableOptions(name: string, options: TableOptions, further: string): void {
  checkOptions(name, options, ['decimal', 'dateOrder', 'headerRow', 'missing', 'text', further]);
  const { decimal = '.', dateOrder = 'dayFirst', headerRow = 0, missing = [], text = [] } = options;
  checkChoice('decimal', decimal, ['.', ',']);
  checkChoice('dateOrder', dateOrder, ['dayFirst', 'monthFirst']);
  checkNumber('headerRow', headerRow, { min: 0, integer: true });
  for (const [key, list] of Object.entries({ missing, text })) {
    if (Array.isArray(list) && list.every((entry) => ['string', 'number'].includes(typeof entry))) continue;
    fail('invalid-option', `${key} must be an array of strings${key === 'missing' ? ' or numbers' : ''}.`);
  }
}

/** Decides for each column whether it holds numbers, dates or text, and reads it so. */
export function interpret(table: RawTable, options: TableOptions, semicolons = false): Table {
  const columns = withDistinctNames(table).map((column) => withoutCodes(column, options.missing ?? []));
  const unknown = options.text?.find((name) => !columns.some((column) => column.name === name));
  if (unknown !== undefined) fail('invalid-option', `text lists ${quote(unknown)}, but no column has that name.`);

  const surveys = columns.map((column) => (options.text?.includes(column.name) ? undefined : surveyNumbers(column)));
  const shown = new Set(surveys.flatMap((survey) => (survey && holdsNumbers(survey) ? (shownMark(survey) ?? []) : [])));
  const evidence = { given: options.decimal, shown: [...shown], semicolons };

  function read(column: RawColumn, survey: NumberSurvey | undefined): Float64Array | string[] {
    if (!survey) return column.cells.map(String);
    if (holdsNumbers(survey)) {
      const values = numberColumn(column, survey, evidence, table);
      reportStrays(column, 'number', (index) => Number.isNaN(values[index]), table);
      return values;
    }
    return dateColumn(column, options, table) ?? textColumn(column, survey, table);
  }
  const entries = columns.map((column, index) => [column.name, read(column, surveys[index])]);
  return { columns: Object.fromEntries(entries), warnings: table.warnings };
}

const holdsNumbers = ({ numbers, words }: NumberSurvey) => numbers >= words;

function withDistinctNames({ columns, warnings }: RawTable): RawColumn[] {
  const taken = new Set(columns.map(({ name }) => name));
  const copies = new Map<string, number>();
  return columns.map(({ name, cells }, index) => {
    let copy = (copies.get(name) ?? 0) + 1;
    while (copy > 1 && taken.has(`${name} ${copy}`)) copy++;
    copies.set(name, copy);
    if (copy === 1) return { name, cells };
    const message = `Column ${index + 1} repeats the name ${quote(name)}, and is named ${quote(`${name} ${copy}`)}.`;
    warnings.push({ code: 'repeated-name', message });
    return { name: `${name} ${copy}`, cells };
  });
}

/** A code such as −9999 also matches −9999.0 and −9999,0. */
function withoutCodes(column: RawColumn, codes: readonly Cell[]): RawColumn {
  if (codes.length === 0) return column;
  const key = (cell: Cell) => Number(String(cell).replace(',', '.')) || String(cell).trim();
  const keys = new Set(codes.map(key));
  return { ...column, cells: column.cells.map((cell) => (keys.has(key(cell)) ? '' : cell)) };
}

function reportStrays(
  { name, cells }: RawColumn,
  kind: string,
  unread: (index: number) => boolean,
  table: RawTable,
): void {
  const strays = cells.flatMap((cell, index) => (unread(index) && !isMissingNumber(cell) ? [index] : []));
  if (strays.length === 0) return;
  const listed = strays.slice(0, 3).map((index) => `${quote(cells[index])} in ${table.locate(index)}`);
  const more = strays.length > 3 ? ` and ${strays.length - 3} more such cells` : '';
  const remedy = strays.some((index) => isCensored(cells[index]))
    ? 'Leaving out values beyond a limit of detection biases a map: put a number in their place, such as half the limit.'
    : 'Correct the file if that is wrong.';
  table.warnings.push({
    code: 'stray-cells',
    message: `Column ${quote(name)} has ${listed.join(', ')}${more}. What is not a ${kind} is read as missing. ${remedy}`,
  });
}

function dateColumn(column: RawColumn, { dateOrder }: TableOptions, table: RawTable): string[] | undefined {
  const { name, cells } = column;
  const sample = cells.filter((cell) => !isMissingNumber(cell)).slice(0, DATE_SAMPLE);
  if (2 * sample.filter(isDate).length <= sample.length) return undefined;

  const [first, second = first] = (dateOrder ? [dateOrder] : (['dayFirst', 'monthFirst'] as const)).map((order) =>
    cells.map((cell) => readDate(cell, order) ?? ''),
  );
  const onlyIn = (dates: string[], others: string[]) => dates.some((date, index) => date && !others[index]);
  const [fitsFirst, fitsSecond] = [!onlyIn(second, first), !onlyIn(first, second)];
  const differing = first.findIndex((date, index) => date !== second[index]);
  if (fitsFirst === fitsSecond && differing >= 0) {
    const message =
      `Column ${quote(name)} has ${quote(cells[differing])} in ${table.locate(differing)}, and does not show whether ` +
      "the day or the month comes first. It is kept as text: set dateOrder to 'dayFirst' or 'monthFirst'.";
    table.warnings.push({ code: 'ambiguous-date', message });
    return cells.map(String);
  }
  const dates = fitsFirst ? first : second;
  reportStrays(column, 'date', (index) => dates[index] === '', table);
  return dates;
}

function textColumn({ name, cells }: RawColumn, { numbers, words }: NumberSurvey, table: RawTable): string[] {
  if (4 * numbers >= words) {
    const word = cells.findIndex((cell) => !isNumber(cell) && !isMissingNumber(cell));
    const message = `Column ${quote(name)} holds some numbers, but is read as text for cells such as ${quote(cells[word])} in ${table.locate(word)}.`;
    table.warnings.push({ code: 'mixed-column', message });
  }
  return cells.map((cell) => (isMissingText(cell) ? '' : String(cell)));
}
