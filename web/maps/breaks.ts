import { ticks } from 'd3-array';
import { checkNumber, fail } from '../lib/checks.js';
import { toNumbers } from './cells.js';

/** Rising values that part classes, or about how many round ones to choose. */
export type Breaks = number | ArrayLike<number>;

const MAX_BREAKS = 255;

/** The caller's own breaks, checked, or round ones strictly inside a range. */
export function resolveBreaks(breaks: Breaks, [least, greatest]: readonly [number, number], log = false): number[] {
  if (typeof breaks === 'number') {
    checkNumber('breaks', breaks, { min: 1, max: MAX_BREAKS / 2, integer: true });
    return roundValues(least, greatest, breaks, log).filter((value) => value > least && value < greatest);
  }
  const values = Array.from(toNumbers('breaks', breaks));
  if (values.length > MAX_BREAKS)
    fail('limit-exceeded', `There are ${values.length} breaks; the limit is ${MAX_BREAKS}.`);
  values.forEach((value, index) => {
    if (Number.isFinite(value) && (index === 0 || value > values[index - 1])) return;
    fail(
      'invalid-option',
      `breaks must be finite and rising, but breaks[${index}] is ${value}. The first and last classes are open already.`,
    );
  });
  return values;
}

const MULTIPLES = [[1, 1.5, 2, 3, 5, 7], [1, 2, 5], [1, 3], [1]];

/** About `count` round values across a range, evenly spaced or in even ratios. */
export function roundValues(least: number, greatest: number, count: number, log: boolean): number[] {
  if (!log || greatest < 5 * least) return ticks(least, greatest, count);
  const [low, high] = [Math.log10(least), Math.log10(greatest)];
  const multiples = MULTIPLES.find(({ length }) => length * (high - low) <= 1.4 * count) ?? [1];
  const [first, last] = [Math.floor(low), Math.ceil(high)];
  return ticks(first, last, Math.min(last - first, 2 * count))
    .flatMap((exponent) => multiples.map((multiple) => Number(`${multiple}e${exponent}`)))
    .filter((value) => value >= least && value <= greatest);
}
