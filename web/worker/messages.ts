import type { ErrorCode } from '../lib/errors.js';
import type { StoredData } from '../lib/types/stored.js';

/** How far a call has come. */
export interface Progress {
  /** What is being done, such as `'fit'` or `'predict'`. */
  stage: string;
  /** Of that stage, from 0 to 1. */
  fraction: number;
}

/** A call of one of the library's functions. */
export interface Request {
  name: string;
  args: unknown[];
  /** The first argument is a model without its observations: they are those that the worker holds under this key. */
  fingerprint?: string;
  /** Observations to hold from now on. */
  hold?: StoredData;
  /** Fingerprints of observations to let go of first. */
  release: string[];
}

/** Any number of `progress` replies, then one of the others. After a `crash` the worker is not used again. */
export type Reply =
  | { type: 'progress'; progress: Progress }
  | { type: 'result'; result: unknown; held?: { fingerprint: string; bytes: number }; memoryBytes: number }
  | { type: 'error'; code: ErrorCode; message: string }
  | { type: 'crash'; message: string };

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** A model's observations, or undefined for anything that is not a model. */
export function dataOf(value: unknown): StoredData | undefined {
  const data = isObject(value) && value.data;
  return isObject(data) && typeof data.fingerprint === 'string' ? (data as unknown as StoredData) : undefined;
}

export function byteSize(data: StoredData): number {
  return Object.values(data).reduce((sum: number, part) => sum + (ArrayBuffer.isView(part) ? part.byteLength : 0), 0);
}
