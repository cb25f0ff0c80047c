import Papa from 'papaparse';
import { fail } from '../../lib/checks.js';
import { isNumber } from './spelling.js';

/** In order of preference where two explain a file equally well. A space stands for any run of them. */
export const DELIMITERS = ['\t', ';', '|', ',', ' '] as const;
export type Delimiter = (typeof DELIMITERS)[number];

const SAMPLE_CHARACTERS = 200_000;
const SAMPLE_ROWS = 200;

/** The trimmed cells of every row, blank rows included, so that row numbers are a spreadsheet's. */
export function splitRows(source: string, given: Delimiter | undefined): { rows: string[][]; delimiter: Delimiter } {
  const text = source.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const delimiter = given ?? findDelimiter(text.slice(0, SAMPLE_CHARACTERS));
  const { data, errors } = parse(text, delimiter, 0);
  if (errors.length > 0) {
    fail(
      'invalid-input',
      `Row ${(errors[0].row ?? 0) + 1} has a quotation mark that is not closed at the end of its cell.`,
    );
  }
  return { rows: data, delimiter };
}

function parse(text: string, delimiter: Delimiter, preview: number) {
  const transform = (cell: string) => cell.trim();
  return Papa.parse<string[]>(unpad(text, delimiter), { delimiter, newline: '\n', preview, transform });
}

/** Drops the spaces that would hide an opening quotation mark from the parser, or count as empty cells. */
function unpad(text: string, delimiter: Delimiter): string {
  if (delimiter === ' ') return text.replace(/ +/g, ' ').replace(/^ | $/gm, '');
  if (!text.includes(' "')) return text;
  return text.replace(new RegExp(`(^|[${delimiter}]) *("[^"]*(?:""[^"]*)*")`, 'gm'), '$1$2');
}

/**
 * Of the delimiters that split most rows, the one that leaves the most text in cells that are numbers. The parser's
 * own guess counts cells, so decimal commas and title rows mislead it.
 */
function findDelimiter(text: string): Delimiter {
  const candidates = DELIMITERS.map((delimiter) => {
    const rows = parse(text, delimiter, SAMPLE_ROWS).data.filter((row) => row.some(Boolean) && !row[0].startsWith('#'));
    const numbers = rows.flat().filter(isNumber).join('').length;
    const split = rows.filter((row) => row.length > 1).length;
    // One name above numbers such as 1,5 or 1 500 is a single column.
    const single =
      rows[0]?.length === 1 && rows.slice(1).every((row) => row.length === 1 || isNumber(row.join(delimiter)));
    return { delimiter, numbers, splits: !single && (2 * split >= rows.length || split > SAMPLE_ROWS / 10) };
  });
  const splitting = candidates.filter(({ splits, delimiter, numbers }) => splits && (delimiter !== ' ' || numbers > 0));
  const marked = splitting.filter(({ delimiter, numbers }) => delimiter !== ' ' && numbers > 0);
  const choices = marked.length > 0 ? marked : splitting;
  return choices.reduce((best, next) => (next.numbers > best.numbers ? next : best), choices[0] ?? candidates[0])
    .delimiter;
}
