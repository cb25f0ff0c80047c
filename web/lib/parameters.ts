import type { CoreParameter } from '#core';
import { checkOptions, describe, fail, isRecord } from './checks.js';

/** Within these, the core's arithmetic neither overflows nor underflows. */
const [LEAST, GREATEST] = [1e-140, 1e140];

function checkValue(path: string, value: unknown): number {
  if (typeof value === 'number' && (value === 0 || (Math.abs(value) >= LEAST && Math.abs(value) <= GREATEST)))
    return value + 0;
  const wanted = typeof value === 'number' ? `0, or from ${LEAST} to ${GREATEST} in size` : 'a number';
  return fail('invalid-parameter', `${path} must be ${wanted}, not ${describe(value)}.`);
}

/** Adds a parameter to a model's list, and returns its place. A number is fixed; anything left out is estimated. */
export function addParameter(parameters: CoreParameter[], path: string, given: unknown = {}): number {
  if (!isRecord(given)) return parameters.push({ path, estimated: false, value: checkValue(path, given) }) - 1;
  checkOptions(path, given, ['start', 'min', 'max']);
  const read = (key: string, open?: number) =>
    given[key] === undefined || given[key] === open ? undefined : checkValue(`${path}.${key}`, given[key]);
  const [value, min, max] = [read('start'), read('min', -Infinity), read('max', Infinity)];
  const ordered = [min, value, max].filter((bound) => bound !== undefined);
  if (ordered.some((bound, index) => bound < ordered[index - 1])) {
    fail('invalid-parameter', `${path} needs min ≤ start ≤ max, and has ${ordered.join(', ')}.`);
  }
  return parameters.push({ path, estimated: true, value, min, max }) - 1;
}

/** The values of parameters that must all be numbers. */
export function fixedValues(parameters: CoreParameter[]): number[] {
  return parameters.map(({ path, estimated, value }) =>
    estimated || value === undefined
      ? fail('invalid-parameter', `${path} must be a number here. Give one, or estimate it with fit or fitVariogram.`)
      : value,
  );
}
