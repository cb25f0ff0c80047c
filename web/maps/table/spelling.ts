import type { Cell } from './types.js';

export type DecimalMark = '.' | ',';

const PLAIN = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;
const GROUPED = {
  '.': /^[+-]?[1-9]\d{0,2}(?:([, '’\u00a0\u2009\u202f])\d{3})(?:\1\d{3})*(?:\.\d*)?$/,
  ',': /^[+-]?[1-9]\d{0,2}(?:([. '’\u00a0\u2009\u202f])\d{3})(?:\1\d{3})*(?:,\d*)?$/,
};
const ANGLE = /^(-?)([\d.]+) ?[°º] ?(?:([\d.]+) ?['′’] ?)?(?:([\d.]+) ?(?:["″”]|'') ?)?([NSEW]?)$/;
const MISSING_TEXT = /^(?:|NA|#?N\/A|n\/a|NaN|NULL|null)$/;
const MISSING_NUMBER = /^(?:|#?n\.?\/?a\.?|<na>|nan|null|none|missing|[-–—.?]|--)$/i;
const FULL_WIDTH = /[＋－．０-９]/g;
const LONGEST_NUMBER = 400;

/** A cell's value under one decimal mark, or NaN. Thousands may be grouped, and degrees may have minutes and seconds. */
export function readNumber(cell: Cell, mark: DecimalMark): number {
  if (typeof cell === 'number') return cell;
  if (mark === '.' && PLAIN.test(cell)) return finite(Number(cell));
  if (cell.length > LONGEST_NUMBER) return NaN;
  const signed = cell.replace(/^[−–]/, '-').replace(FULL_WIDTH, (character) => character.normalize('NFKC'));
  const ungrouped = GROUPED[mark].exec(signed);
  const bare = ungrouped ? signed.replaceAll(ungrouped[1], '') : signed;
  if (bare.includes(mark === '.' ? ',' : '.')) return NaN;
  const dotted = bare.replaceAll(',', '.');
  return finite(PLAIN.test(dotted) ? Number(dotted) : readAngle(dotted));
}

function readAngle(text: string): number {
  const match = ANGLE.exec(text);
  if (!match) return NaN;
  const [, minus, degrees, minutes = 0, seconds = 0, hemisphere] = match;
  const sign = minus || hemisphere === 'S' || hemisphere === 'W' ? -1 : 1;
  return Number(minutes) < 60 && Number(seconds) <= 60 ? sign * (+degrees + +minutes / 60 + +seconds / 3600) : NaN;
}

const finite = (value: number) => (Number.isFinite(value) ? value : NaN);

export const isNumber = (cell: Cell) => !Number.isNaN(readNumber(cell, '.')) || !Number.isNaN(readNumber(cell, ','));

/** Among numbers, a dash or "none" marks a gap too. Among labels it may be a label. */
export const isMissingNumber = (cell: Cell) => typeof cell === 'string' && MISSING_NUMBER.test(cell);

export const isMissingText = (cell: Cell) => typeof cell === 'string' && MISSING_TEXT.test(cell);

/** A laboratory's way of saying that a value lies beyond what it can measure. */
export const isCensored = (cell: Cell) =>
  /^(?:[<>≤≥]|(?:n\.?d\.?|b\.?d\.?l?\.?|lo[dq]|tr\.?|trace)$)/i.test(String(cell));

/** A cell or a name inside a message. */
export const quote = (cell: Cell) => `"${String(cell).length > 40 ? `${String(cell).slice(0, 40)}…` : cell}"`;
