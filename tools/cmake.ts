import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import which from 'which';
import { fromRoot } from './paths.js';
import { announce, fail, run } from './shell.js';
import { setUpToolchain } from './toolchain.js';

/** Configures a build folder afresh if its command or tools have changed. Ninja notices everything else. */
function configure(folder: string, command: string[]): void {
  const include = `-DKRIGLET_INCLUDE=${setUpToolchain()}`;
  const [program, ...args] = [...command, '--fresh', '-S', '.', '-B', folder, '-G', 'Ninja', include];
  const recipe = [which.sync(program), fromRoot(), ...args].join('\n');
  const receipt = fromRoot(folder, 'configured.txt');
  if (existsSync(receipt) && readFileSync(receipt, 'utf8') === recipe) return;
  run(program, args);
  writeFileSync(receipt, recipe);
}

function compile(folder: string): void {
  run('cmake', ['--build', folder, '--parallel', String(availableParallelism())]);
}

/** Compiles the core to build/wasm/core.js. */
export function buildWasm(): void {
  if (process.env.KRIGLET_PREBUILT) {
    if (!existsSync(fromRoot('build/wasm/core.js')))
      fail('KRIGLET_PREBUILT is set, but build/wasm/core.js is missing.');
    return;
  }
  announce('Compiling the core to WebAssembly (minutes the first time, then only what has changed)');
  configure('build/wasm', [
    'emcmake',
    'cmake',
    `-DKRIGLET_ASSERTIONS=${process.env.KRIGLET_ASSERTIONS ? 'ON' : 'OFF'}`,
  ]);
  compile('build/wasm');
}

/** Writes build/native/compile_commands.json, among the rest. */
export function configureNative(): void {
  configure('build/native', ['cmake']);
}

/** Compiles the C++ tests for this machine, with sanitizers, and runs them. */
export function testNative(args: string[]): void {
  announce('Compiling and running the C++ tests');
  configureNative();
  compile('build/native');
  run(fromRoot('build/native/kriglet_tests'), ['--gtest_brief=1', ...args]);
}
