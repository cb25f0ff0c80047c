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

const raised = (exponent: string) => exponent.replace(/./g, (sign) => '⁰¹²³⁴⁵⁶⁷⁸⁹⁻'['0123456789-'.indexOf(sign)]);

/** In a format of d3-format, with any exponent written as a power of ten. */
export function formatted(specifier: string, value: number): string {
  if (!Number.isFinite(value)) return '–';
  return format(specifier)(value).replace(/e\+?(-?\d+)/, (_, exponent: string) => `\u00a0×\u00a010${raised(exponent)}`);
}

export const fixed = (value: number, decimals = 2): string => formatted(`,.${decimals}f`, value);

export const percent = (share: number, decimals = 0): string => formatted(`.${decimals}%`, share);

/** With `digits` significant digits, but a large number keeps all of its whole part. */
export function significant(value: number, digits = 3): string {
  const size = Math.abs(value);
  if (size >= 1e9 || (size > 0 && size < 1e-4)) return formatted(`.${digits - 1}~e`, value);
  return formatted(size >= 10 ** digits ? ',.0f' : `,.${digits}~r`, value);
}
