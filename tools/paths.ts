import { join, resolve } from 'node:path';

const root = resolve(import.meta.dirname, '..');

/** An absolute path, from one relative to the top of the checkout. */
export const fromRoot = (...parts: string[]): string => join(root, ...parts);

/** The package's entries, and the folder of `web/` that holds each. */
export const entries = {
  kriglet: 'lib',
  'kriglet/worker': 'worker',
  'kriglet/maps': 'maps',
  'kriglet/figures': 'figures',
};
