import { unzipSync, zipSync } from 'fflate';
import readSheets from 'read-excel-file/universal';
import { describe, fail } from '../../lib/checks.js';
import { KrigletError } from '../../lib/errors.js';
import { checkTableOptions, interpret } from './columns.js';
import { toIso } from './dates.js';
import { layOut } from './layout.js';
import { isNumber, quote } from './spelling.js';
import type { Cell, Table, TableOptions } from './types.js';

export interface WorkbookOptions extends TableOptions {
  /** A sheet's name. Default: the sheet with the most numbers. */
  sheet?: string;
}

export interface WorkbookTable extends Table {
  /** The sheet that was read, and all of the workbook's. */
  sheet: string;
  sheets: string[];
}

const MAX_UNPACKED_BYTES = 250_000_000;

/** Reads one sheet of an .xlsx workbook, by the rules of `readTable`. A formula gives its saved result. */
export async function readWorkbook(
  file: Blob | ArrayBuffer | Uint8Array,
  options: WorkbookOptions = {},
): Promise<WorkbookTable> {
  checkTableOptions('readWorkbook options', options, 'sheet');
  const all = await unpack(await bytesOf(file));
  const sheets = all.map(({ sheet }) => sheet);
  const counts = all.map(({ rows }) => rows.reduce((count, row) => count + row.filter(isNumber).length, 0));
  const index = options.sheet === undefined ? counts.indexOf(Math.max(...counts)) : sheets.indexOf(options.sheet);
  const listed = sheets.map(quote).join(', ');
  if (index < 0) fail('invalid-option', `The workbook has no such sheet. Its sheets are: ${listed}.`);

  const table = interpret(layOut(all[index].rows, options.headerRow), options);
  if (options.sheet === undefined && counts.filter(Boolean).length > 1) {
    const message = `Only the sheet ${quote(sheets[index])} is read. Set sheet to choose among ${listed}.`;
    table.warnings.push({ code: 'several-sheets', message });
  }
  return { ...table, sheet: sheets[index], sheets };
}

async function bytesOf(file: Blob | ArrayBuffer | Uint8Array): Promise<Uint8Array> {
  if (file instanceof Uint8Array) return file;
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  if (file instanceof Blob) return new Uint8Array(await file.arrayBuffer());
  return fail('invalid-input', `readWorkbook takes a file or its bytes, not ${describe(file)}.`);
}

async function unpack(bytes: Uint8Array): Promise<{ sheet: string; rows: Cell[][] }[]> {
  try {
    checkUnpackedSize(bytes);
    // The reader would start a worker to inflate a large sheet, which Node and strict pages do not allow.
    const sheets = await readSheets(zipSync(unzipSync(bytes), { level: 0 }));
    return sheets.map(({ sheet, data }) => ({ sheet, rows: data.map((row) => row.map(toCell)) }));
  } catch (cause) {
    if (cause instanceof KrigletError) throw cause;
    const message = 'This is not a readable .xlsx workbook. Save it as .xlsx without a password, or as CSV.';
    throw new KrigletError('invalid-input', message, { cause });
  }
}

/** Reads the archive's directory alone. */
function checkUnpackedSize(bytes: Uint8Array): void {
  let size = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      size += originalSize;
      return false;
    },
  });
  if (size > MAX_UNPACKED_BYTES) fail('limit-exceeded', 'The workbook unpacks to over 250 MB. Save the sheet as CSV.');
}

function toCell(value: unknown): Cell {
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? '#VALUE!' : toIso(value);
  return Number.isFinite(value) ? (value as number) : String(value ?? '').trim();
}
