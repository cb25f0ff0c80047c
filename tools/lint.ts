import { execFile, execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { configureNative } from './cmake.js';
import { fromRoot } from './paths.js';
import { announce, fail, run } from './shell.js';
import { setUpLinters } from './toolchain.js';

function clangFormat(...options: string[]): void {
  const listing = ['ls-files', '--cached', '--others', '--exclude-standard', '*.cpp', '*.hpp', '*.h'];
  const files = execFileSync('git', listing, { cwd: fromRoot(), encoding: 'utf8' }).trim().split('\n');
  run(join(setUpLinters(), 'clang-format'), [...options, ...files], '`npm run format` mends the layout.');
}

/** Checks the translation units of the native build, one a core at a time. */
async function clangTidy(): Promise<void> {
  configureNative();
  const program = join(setUpLinters(), 'clang-tidy');
  const units: { file: string }[] = JSON.parse(readFileSync(fromRoot('build/native/compile_commands.json'), 'utf8'));
  const findings: string[] = [];
  async function checkUnits() {
    for (let unit; (unit = units.shift());) {
      const args = ['--quiet', '-p', fromRoot('build/native'), unit.file];
      await promisify(execFile)(program, args, { maxBuffer: Infinity }).catch((error) => {
        findings.push(error.stdout || error.message);
      });
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, checkUnits));
  if (findings.length > 0) fail(findings.join('\n'));
}

export function formatCpp(): void {
  clangFormat('-i');
}

export async function lintCpp(): Promise<void> {
  announce('clang-format and clang-tidy');
  clangFormat('--dry-run', '--Werror');
  await clangTidy();
}

export function lintWorkflows(): void {
  run(join(setUpLinters(), 'actionlint'), []);
}
