import { KrigletError, type ErrorCode } from './errors.js';

export function fail(code: ErrorCode, message: string): never {
  throw new KrigletError(code, message);
}

/** A short description of any value, for a message. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return `the string ${JSON.stringify(value.slice(0, 40))}`;
  if (isList(value)) return `an array of ${value.length}`;
  if (isRecord(value)) return value instanceof Date ? 'a Date' : value instanceof Promise ? 'a Promise' : 'an object';
  return typeof value === 'function' || typeof value === 'symbol' || typeof value === 'bigint'
    ? `a ${typeof value}`
    : String(value);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !isList(value);
}

/** The length is tested first, since a sparse array can be too long to walk. */
export function isArrayOf(value: unknown, most: number, isEntry: (entry: unknown) => boolean): boolean {
  return Array.isArray(value) && value.length <= most && Array.from(value).every(isEntry);
}

/** Runs work that makes large arrays or strings, which the engine refuses with a RangeError. */
export function withinMemory<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    const message = 'There is not enough memory for this. Use fewer points, targets or draws.';
    throw new KrigletError('limit-exceeded', message, { cause });
  }
}

/** Refuses anything but an object whose keys are all known. Those in `ignored` pass, but no message offers them. */
export function checkOptions(
  name: string,
  value: unknown,
  allowed: readonly string[],
  ignored: readonly string[] = [],
): void {
  if (!isRecord(value)) fail('invalid-option', `${name} must be an object, not ${describe(value)}.`);
  for (const key in value) {
    if (value[key] === undefined || allowed.includes(key) || ignored.includes(key)) continue;
    const lookalike = allowed.find((known) => known.toLowerCase().startsWith(key.toLowerCase().slice(0, 4)));
    const remedy = lookalike ? `Did you mean '${lookalike}'?` : `It takes ${allowed.join(', ')}.`;
    fail('invalid-option', `${name} has no option '${key.slice(0, 40)}'. ${remedy}`);
  }
}

export function checkChoice<const T extends string | boolean>(name: string, value: unknown, choices: readonly T[]): T {
  const list = () => choices.map((choice) => (typeof choice === 'string' ? `'${choice}'` : choice)).join(', ');
  return (
    choices.find((choice) => choice === value) ??
    fail('invalid-option', `${name} must be one of ${list()}, not ${describe(value)}.`)
  );
}

export function checkFlag(name: string, value: unknown): boolean {
  return checkChoice(name, value, [true, false]);
}

export interface NumberRule {
  min?: number;
  max?: number;
  above?: number;
  below?: number;
  integer?: boolean;
}

const relations = { min: 'at least', max: 'at most', above: 'above', below: 'below' } as const;

/** Refuses anything but a finite number that keeps the rule. */
export function checkNumber(name: string, value: unknown, rule: NumberRule = {}): number {
  const { min = -Infinity, max = Infinity, above = -Infinity, below = Infinity, integer = false } = rule;
  const fits = typeof value === 'number' && value >= min && value <= max && value > above && value < below;
  if (fits && (!integer || Number.isInteger(value))) return value;
  const limits = (['min', 'above', 'max', 'below'] as const)
    .filter((key) => rule[key] !== undefined)
    .map((key) => ` ${relations[key]} ${rule[key]}`)
    .join(' and');
  const kind = integer ? 'a whole number' : 'a finite number';
  return fail('invalid-option', `${name} must be ${kind}${limits}, not ${describe(value)}.`);
}

export function optional(name: string, value: unknown, rule?: NumberRule): number | undefined {
  return value === undefined ? undefined : checkNumber(name, value, rule);
}

export function checkLevel(level: unknown = 0.95): number {
  return checkNumber('level', level, { above: 0, max: 1 - 1e-12 });
}

export function checkSeed(seed: unknown): number {
  return checkNumber('seed', seed, { min: Number.MIN_SAFE_INTEGER, max: Number.MAX_SAFE_INTEGER, integer: true });
}
