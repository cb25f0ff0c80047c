import type { Plugin } from 'vite';
import { entries, fromRoot } from './paths.js';

/** Resolves the package's own entries to their sources. Every Vite and Vitest configuration uses it. */
export function kriglet(): Plugin[] {
  const alias = Object.entries(entries).map(([name, folder]) => ({
    find: new RegExp(`^${name}$`),
    replacement: fromRoot('web', folder, 'index.ts'),
  }));
  return [{ name: 'kriglet:entries', config: () => ({ resolve: { alias } }) }];
}
