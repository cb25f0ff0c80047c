import { defineConfig } from 'vitest/config';
import { kriglet } from './tools/plugin.js';

const inBrowser = ['tests/browser/**/*.test.ts', 'tests/*/browser.test.ts'];
const needsBrowser = { testTimeout: 120_000, hookTimeout: 180_000, fileParallelism: false };

export default defineConfig({
  plugins: [kriglet()],
  test: {
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: { name: 'node', include: ['tests/**/*.test.ts'], exclude: [...inBrowser, 'tests/package/**'] },
      },
      { extends: true, test: { name: 'browser', include: inBrowser, ...needsBrowser } },
      {
        extends: true,
        test: {
          name: 'package',
          include: ['tests/package/*.test.ts'],
          globalSetup: 'tests/package/pack.ts',
          ...needsBrowser,
        },
      },
    ],
  },
});
