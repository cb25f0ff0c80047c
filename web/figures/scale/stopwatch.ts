import { significant } from '../kit/index.js';

/** The result of `work`, and the seconds that it took. */
export async function timed<Result>(work: () => Promise<Result>): Promise<[Result, number]> {
  const start = performance.now();
  return [await work(), (performance.now() - start) / 1000];
}

const UNITS = [
  ['days', 86_400],
  ['hours', 3600],
  ['minutes', 60],
] as const;

/** Such as "35 ms", "2.1 s" or "14 minutes". */
export function duration(seconds: number): string {
  const [name, size] = UNITS.find(([, length]) => seconds >= 2 * length) ?? (seconds < 1 ? ['ms', 0.001] : ['s', 1]);
  return `${significant(seconds / size, 2)}\u00a0${name}`;
}
