import { fail } from '../../lib/checks.js';
import { type DecimalMark, isCensored, isMissingNumber, quote, readNumber } from './spelling.js';
import type { RawColumn, RawTable } from './types.js';

/** A column read under both decimal marks. */
export interface NumberSurvey {
  readings: Record<DecimalMark, Float64Array>;
  /** How many cells are a number under that mark alone. */
  votes: Record<DecimalMark, number>;
  /** The first cell, such as 1,234, whose value depends on the mark; or −1. */
  ambiguous: number;
  /** How many cells are numbers or limits of detection, and how many are neither those nor missing. */
  numbers: number;
  words: number;
  percent: boolean;
}

const NO_DATA_CODES = [-99, -999, -9999, -99999, -999.9, -999.99, -9999.9, -32768];
const other = (mark: DecimalMark) => (mark === '.' ? ',' : '.');

export function surveyNumbers({ cells }: RawColumn): NumberSurvey {
  const percent =
    cells.some((cell) => cell !== '') && cells.every((cell) => String(cell).endsWith('%') || isMissingNumber(cell));
  const readings = { '.': new Float64Array(cells.length), ',': new Float64Array(cells.length) };
  const survey = { readings, votes: { '.': 0, ',': 0 }, ambiguous: -1, numbers: 0, words: 0, percent };
  cells.forEach((whole, index) => {
    const cell = percent ? String(whole).slice(0, -1).trim() : whole;
    const dot = (readings['.'][index] = readNumber(cell, '.'));
    const marked = typeof cell === 'string' && (cell.includes('.') || cell.includes(','));
    const comma = (readings[','][index] = marked ? readNumber(cell, ',') : dot);
    if (Number.isNaN(dot) && Number.isNaN(comma)) {
      if (!isMissingNumber(whole)) survey[isCensored(cell) ? 'numbers' : 'words']++;
      return;
    }
    survey.numbers++;
    if (Number.isNaN(dot) || Number.isNaN(comma)) survey.votes[Number.isNaN(dot) ? ',' : '.']++;
    else if (dot !== comma && survey.ambiguous < 0) survey.ambiguous = index;
  });
  return survey;
}

/** What a file says of its decimal mark, for columns that do not show their own. */
export interface MarkEvidence {
  given: DecimalMark | undefined;
  /** The marks that its columns of numbers show. */
  shown: DecimalMark[];
  /** Spreadsheets part cells by semicolons where the comma is the decimal mark. */
  semicolons: boolean;
}

export function shownMark({ votes }: NumberSurvey): DecimalMark | undefined {
  return votes['.'] + votes[','] === 0 ? undefined : votes[','] > votes['.'] ? ',' : '.';
}

export function numberColumn(
  column: RawColumn,
  survey: NumberSurvey,
  evidence: MarkEvidence,
  table: RawTable,
): Float64Array {
  const values = survey.readings[chooseMark(column, survey, evidence, table)];
  const warn = (code: string, message: string) =>
    table.warnings.push({ code, message: `Column ${quote(column.name)} ${message}` });
  if (survey.percent) warn('percent', 'holds percentages, which are read as they stand: 50% as 50.');

  const least = values.reduce((low, value) => (value < low ? value : low), Infinity);
  if (NO_DATA_CODES.includes(least) && !values.some((value) => value > least && value < least / 2)) {
    const where = table.locate(values.indexOf(least));
    warn('no-data-code', `has ${least} in ${where}, which is read as a number. If it marks a gap, list it in missing.`);
  }
  return values;
}

function chooseMark(
  { name, cells }: RawColumn,
  survey: NumberSurvey,
  evidence: MarkEvidence,
  table: RawTable,
): DecimalMark {
  const own = evidence.given ?? shownMark(survey);
  if (own || survey.ambiguous < 0) return own ?? '.';

  const { ambiguous, readings } = survey;
  const written = String(cells[ambiguous]).includes(',') ? ',' : '.';
  const { shown, semicolons } = evidence;
  if (shown.includes(written) && (shown.length === 1 || written === '.')) return written;
  if (shown.length === 0 && written === '.' && !semicolons) return written;

  const doubt =
    `Column ${quote(name)} has ${quote(cells[ambiguous])} in ${table.locate(ambiguous)}, which could be ` +
    `${readings[written][ambiguous]} or ${readings[other(written)][ambiguous]}.`;
  const mark = shown.length === 1 ? shown[0] : shown.length === 0 && semicolons ? written : undefined;
  if (!mark) return fail('invalid-input', `${doubt} Set decimal to '.' or ',' to say which is the decimal mark.`);
  const message = `${doubt} It is read as ${readings[mark][ambiguous]}. If that is wrong, set decimal to '${other(mark)}'.`;
  table.warnings.push({ code: 'ambiguous-number', message });
  return mark;
}
