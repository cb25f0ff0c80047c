import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fromRoot } from '../../tools/paths.js';

/** Vitest's global set-up: packs the built package once, in a folder outside the checkout that the tests share. */
export default function setup(project) {
  const scratch = mkdtempSync(join(tmpdir(), 'kriglet-package-'));
  const args = ['pack', '--ignore-scripts', '--silent', '--pack-destination', scratch];
  const file = execFileSync('npm', args, { cwd: fromRoot(), encoding: 'utf8' }).trim().split('\n').at(-1);
  project.provide('scratch', scratch);
  project.provide('tarball', join(scratch, file));
  return () => rmSync(scratch, { recursive: true });
}
