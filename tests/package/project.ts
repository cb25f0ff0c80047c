import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, inject } from 'vitest';
import { fromRoot } from '../../tools/paths.js';
import { readColumn } from '../reference/data.js';

/** As in a user's shell: without what npm and Vitest set for this checkout. */
export const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local)|VITEST|NODE_ENV|KRIGLET_PREBUILT)/.test(name),
  ),
);

/** A fresh project outside the checkout, holding app/ and the given packages. */
export async function createProject(packages = [inject('tarball')]) {
  const folder = mkdtempSync(join(inject('scratch'), 'project-'));
  const path = (file: string) => join(folder, file);
  const write = (file: string, text: string) => writeFileSync(path(file), text);
  async function run(program: string, ...args: string[]) {
    return promisify(execFile)(program, args, { cwd: folder, env, maxBuffer: Infinity }).catch((error) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    });
  }
  cpSync(fromRoot('tests/package/app'), folder, { recursive: true });
  const gradient = { x: readColumn('gradient', 'x'), y: readColumn('gradient', 'y') };
  write('gradient.js', `globalThis.gradient = ${JSON.stringify(gradient)};`);
  write('package.json', JSON.stringify({ private: true, type: 'module' }));
  await run('npm', 'install', '--prefer-offline', '--no-audit', ...packages);
  return {
    folder,
    path,
    write,
    run,
    read: (file: string) => readFileSync(path(file), 'utf8'),
    /** Runs a module's text. `command` is a Node and its flags. */
    evaluate(code: string, [node, ...flags] = [process.execPath]) {
      write('script.js', code);
      return run(node, ...flags, 'script.js');
    },
  };
}

/** A script that prints the outcome of app/main.js. */
export const printOutcome = "await import('./main.js'); console.log(JSON.stringify(await globalThis.outcome));";

/** Checks what app/outcome.js returned. The gradient example's published length-scale is 0.24. */
export function expectOutcome(outcome): void {
  expect(outcome).toEqual({ direct: expect.closeTo(0.24, 2), worker: outcome.direct, predictions: 4 });
}
