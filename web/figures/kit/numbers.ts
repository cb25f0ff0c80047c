import { extent, range } from 'd3-array';
import { format } from 'd3-format';

/** `count` equally spaced values, both ends included. */
export function steps(from: number, to: number, count: number): number[] {
  return range(count).map((index) => from + ((to - from) * index) / (count - 1));
}

/** `count` values in equal ratios, both ends included. */
export function geometricSteps(from: number, to: number, count: number): number[] {
  return steps(Math.log(from), Math.log(to), count).map(Math.exp);
}

/** An axis that holds the finite values with a share of their range to spare at each end. It is never empty. */
export function padded(values: Iterable<number>, share = 0.05): [number, number] {
  const [low = 0, high = 1] = extent([...values].filter(Number.isFinite));
  const margin = (high - low) * share || (high > low ? 0 : Math.abs(low) / 10 || 1);
  return [low - margin, high + margin];
}

export function rounded(value: number, digits = 3): number {
  return Number(value.toPrecision(digits));
}

function text(specifier: string, value: number): string {
  return Number.isFinite(value) ? format(specifier)(value) : '–';
}

export const fixed = (value: number, decimals = 2): string => text(`,.${decimals}f`, value);

export const percent = (share: number, decimals = 0): string => text(`.${decimals}%`, share);

/** With `digits` significant digits, but a large number keeps all of its whole part. */
export function significant(value: number, digits = 3): string {
  const size = Math.abs(value);
  if (size >= 1e9 || (size > 0 && size < 1e-4)) return text(`.${digits - 1}~e`, value);
  return text(size >= 10 ** digits ? ',.0f' : `,.${digits}~r`, value);
}
