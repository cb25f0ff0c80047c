import { checkChoice, describe, fail } from '../../lib/checks.js';
import { checkTableOptions, interpret } from './columns.js';
import { type Delimiter, DELIMITERS, splitRows } from './delimited.js';
import { featureTable } from './features.js';
import { layOut } from './layout.js';
import type { Table, TableOptions } from './types.js';

export interface TextTableOptions extends TableOptions {
  /** Default: as the file shows. A space stands for any run of them. */
  delimiter?: Delimiter;
}

const MAX_CHARACTERS = 100_000_000;

/**
 * Reads delimited text, as spreadsheets and people save it, or GeoJSON points. Whatever is ambiguous or cannot be
 * read is named by its row and column, in a warning or an error.
 */
export function readTable(text: string, options: TextTableOptions = {}): Table {
  checkTableOptions('readTable options', options, 'delimiter');
  if (options.delimiter !== undefined) checkChoice('delimiter', options.delimiter, DELIMITERS);
  checkText(text);
  const table = /^\s*(?:\{\s*["}]|\[\s*[{[])/.test(text)
    ? interpret(featureTable(text.trim()), options)
    : readDelimited(text, options);

  const garbled = text.indexOf('\ufffd');
  if (garbled >= 0) {
    const line = text.slice(0, garbled).split('\n').length;
    const message = `Line ${line} has a letter that was lost because the file is not UTF-8. Save it as "CSV UTF-8".`;
    table.warnings.push({ code: 'not-utf8', message });
  }
  return table;
}

function readDelimited(text: string, options: TextTableOptions): Table {
  const { rows, delimiter } = splitRows(text, options.delimiter);
  return interpret(layOut(rows, options.headerRow), options, delimiter === ';');
}

function checkText(text: string): void {
  if (typeof text !== 'string') {
    fail(
      'invalid-input',
      `readTable takes text, not ${describe(text)}. Pass await file.text(), or use readWorkbook for .xlsx.`,
    );
  }
  if (text.length > MAX_CHARACTERS) fail('limit-exceeded', 'The text is beyond the limit of 100 million characters.');
  if (text.includes('\0')) {
    fail(
      'invalid-input',
      'This is not UTF-8 text: it is a binary file, or UTF-16. Save it as "CSV UTF-8" or as .xlsx.',
    );
  }
  if (/^\s*<[?!a-z]/i.test(text)) fail('invalid-input', 'This is HTML or XML, not a table. Save the data as CSV.');
}
