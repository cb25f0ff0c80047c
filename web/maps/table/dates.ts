import type { Cell, TableOptions } from './types.js';

export type DateOrder = NonNullable<TableOptions['dateOrder']>;

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const TIME = /(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([AP]M)? ?(?:Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?$/i;
const YEAR_FIRST = /^(?<year>\d{4})(?:[-/]|\.(?=\d\d?\.))(?<month>\d\d|\d(?=\D))(?:[-/.](?<day>\d\d?))?$/;
const NAMED_SECOND = /^(?:(?<day>\d\d?)\.?[- ])?(?<month>[a-z]{3,9})\.?,?[- ](?<year>\d{4}|(?<=\d.*)\d\d)$/i;
const NAMED_FIRST = /^(?<month>[a-z]{3,9})\.? (?<day>\d\d?),? (?<year>\d{4})$/i;
const YEAR_LAST = {
  dayFirst: /^(?<day>\d\d?)([-/.])(?<month>\d\d?)\2(?<year>\d{4}|\d\d)$/,
  monthFirst: /^(?<month>\d\d?)([-/])(?<day>\d\d?)\2(?<year>\d{4}|\d\d)$/,
};

/** A cell as ISO 8601 text, or undefined. A time without a zone is taken as UTC, and the years 69 to 99 as 19xx. */
export function readDate(cell: Cell, order: DateOrder): string | undefined {
  if (typeof cell === 'number' || cell.length < 6 || cell.length > 50) return undefined;
  const time = TIME.exec(cell);
  const text = cell.slice(0, time?.index);
  const parts = (
    YEAR_FIRST.exec(text) ??
    YEAR_LAST[order].exec(text) ??
    NAMED_SECOND.exec(text) ??
    NAMED_FIRST.exec(text)
  )?.groups;
  if (!parts) return undefined;

  const century = parts.year.length === 4 ? 0 : Number(parts.year) < 69 ? 2000 : 1900;
  const month = Number(parts.month) || MONTHS.findIndex((name) => name.startsWith(parts.month.toLowerCase())) + 1;
  const date = new Date(0);
  date.setUTCFullYear(century + Number(parts.year), month - 1, Number(parts.day ?? 1));
  const instant = date.getTime() + (time ? millisecondsOf(time) : 0);
  return date.getUTCMonth() + 1 === month && !Number.isNaN(instant) ? toIso(new Date(instant)) : undefined;
}

function millisecondsOf([
  ,
  hours,
  minutes,
  seconds = '0',
  half,
  sign,
  zoneHours = '0',
  zoneMinutes = '0',
]: RegExpExecArray) {
  if (Number(hours) > (half ? 12 : 24) || Number(minutes) > 59 || parseInt(seconds) > 60) return NaN;
  const hour = half ? (Number(hours) % 12) + (half.toUpperCase() === 'PM' ? 12 : 0) : Number(hours);
  const offset = (sign === '-' ? -1 : 1) * (60 * Number(zoneHours) + Number(zoneMinutes));
  return Math.round(1000 * (60 * (60 * hour + Number(minutes) - offset) + Number(seconds.replace(',', '.'))));
}

/** The date alone at midnight. */
export const toIso = (date: Date) => date.toISOString().replace(/T00:00:00\.000Z|\.000/, '');

export const isDate = (cell: Cell) => (readDate(cell, 'dayFirst') ?? readDate(cell, 'monthFirst')) !== undefined;
