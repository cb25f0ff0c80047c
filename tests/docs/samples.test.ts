import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { fromRoot } from '../../tools/paths.js';
import { pages, parse, samples } from './samples.js';

test.each(samples.filter(({ host }) => host === 'node').map(({ name, code }) => [name, code]))(
  '%s runs',
  async (_, code) => {
    // Inside the checkout, 'kriglet' resolves to dist/ through the package's own `exports`.
    mkdirSync(fromRoot('build'), { recursive: true });
    const cwd = mkdtempSync(fromRoot('build/sample-'));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    writeFileSync(join(cwd, 'sample.js'), code);
    const { stderr } = await promisify(execFile)(process.execPath, ['sample.js'], { cwd, maxBuffer: Infinity });
    expect(stderr).toBe('');
  },
);

test.each(pages)('%s links only to files that exist', (page) => {
  const targets = parse(page)
    .flatMap((token) => token.children ?? [])
    .map((token) => (token.attrGet('href') ?? token.attrGet('src'))?.split('#')[0])
    .filter((target) => target && !URL.canParse(target));
  expect(targets.filter((target) => !existsSync(fromRoot(dirname(page), target)))).toEqual([]);
});
