import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import which from 'which';
import { fromRoot } from './paths.js';
import { announce, fail, run } from './shell.js';

const versions = { emscripten: '4.0.9', clang: '21.1.8', eigen: '5.0.1', boost: '1.91.0' };

const cache = process.env.KRIGLET_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'kriglet');
const isInstalled = (program: string) => which.sync(program, { nothrow: true }) !== null;
const conda = ['micromamba', 'mamba', 'conda'].find(isInstalled);
const getMicromamba = 'install micromamba (https://mamba.readthedocs.io), and the set-up will fetch all that it needs';

/** Fills a folder of the cache once. Its name follows the recipe, and an interrupted installation starts again. */
function cached(name: string, recipe: string[], install: (folder: string) => void): string {
  const folder = join(cache, `${name}-${createHash('sha256').update(recipe.join()).digest('hex').slice(0, 8)}`);
  const receipt = join(folder, 'installed.txt');
  if (existsSync(receipt)) return folder;
  announce(`Installing ${recipe.join(', ')} into ${folder} (once)`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(cache, { recursive: true });
  install(folder);
  writeFileSync(receipt, recipe.join('\n'));
  return folder;
}

function condaPrefix(name: string, packages: string[]): string {
  if (!conda) fail(`This needs ${packages.join(', ')}: ${getMicromamba}.`);
  const options = ['--yes', '--override-channels', '--channel', 'conda-forge'];
  const remedy = 'Check that conda-forge can be reached and that 3 GB of disk are free, then try again.';
  return cached(name, packages, (prefix) =>
    run(conda, ['create', '--prefix', prefix, ...options, ...packages], remedy),
  );
}

function prependToPath(folder: string): void {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

function hasRecentEmscripten(): boolean {
  return isInstalled('emcc') && parseInt(spawnSync('emcc', ['-dumpversion'], { encoding: 'utf8' }).stdout) >= 4;
}

function fromConda(withEmscripten: boolean): string {
  const prefix = condaPrefix('toolchain', [
    ...(withEmscripten ? [`emscripten=${versions.emscripten}`, 'nodejs=24'] : []),
    `clangxx=${versions.clang}`,
    `compiler-rt=${versions.clang}`,
    `eigen=${versions.eigen}`,
    `libboost-headers=${versions.boost}`,
    'gtest=1.18',
    'cmake=4',
    'ninja=1',
    'ccache=4',
  ]);
  if (withEmscripten) {
    // conda-forge's Emscripten pins Binaryen 117, which lacks options that -O3 passes to it.
    process.env.EM_BINARYEN_ROOT = condaPrefix('binaryen', ['binaryen=121']);
  }
  prependToPath(join(prefix, 'bin'));
  // With paths taken relative to the checkout, a second clone reuses the first one's object files.
  Object.assign(process.env, {
    CXX: join(prefix, 'bin', 'clang++'),
    CMAKE_CXX_COMPILER_LAUNCHER: 'ccache',
    CCACHE_DIR: join(cache, 'ccache'),
    CCACHE_BASEDIR: fromRoot(),
    CCACHE_NOHASHDIR: '1',
    CCACHE_MAXSIZE: '1G',
  });
  return join(prefix, 'include');
}

/** Without conda: Emscripten's own installer, and the header libraries from their makers. */
function fromSource(withEmscripten: boolean): string {
  const missing = ['git', 'curl', 'cmake', 'ninja', 'python3'].filter((program) => !isInstalled(program));
  if (missing.length > 0) fail(`The build needs ${missing.join(', ')}. Install them, or ${getMicromamba}.`);
  const remedy = `Check the network, or ${getMicromamba}.`;
  const clone = (url: string, tag: string, to: string) =>
    run('git', ['clone', '--depth=1', '-b', tag, url, to], remedy);
  if (withEmscripten) {
    const emsdk = cached('emsdk', [`emsdk ${versions.emscripten}`], (folder) => {
      clone('https://github.com/emscripten-core/emsdk', versions.emscripten, folder);
      for (const verb of ['install', 'activate']) run(join(folder, 'emsdk'), [verb, versions.emscripten], remedy);
    });
    prependToPath(join(emsdk, 'upstream', 'emscripten'));
  }
  return cached('headers', [`Eigen ${versions.eigen}`, `Boost ${versions.boost}`], (folder) => {
    clone('https://gitlab.com/libeigen/eigen', versions.eigen, join(folder, 'eigen3'));
    const [boost, archive] = [`boost_${versions.boost.replaceAll('.', '_')}`, join(folder, 'boost.tar.gz')];
    run(
      'curl',
      ['-fLo', archive, `https://archives.boost.io/release/${versions.boost}/source/${boost}.tar.gz`],
      remedy,
    );
    run('tar', ['-xzf', archive, '-C', folder, '--strip-components=1', `${boost}/boost`]);
  });
}

/** Puts Emscripten, CMake and Ninja on this process's PATH, and returns the folder of the header libraries. */
export function setUpToolchain(): string {
  return (conda ? fromConda : fromSource)(!hasRecentEmscripten());
}

/** The folder that holds clang-format, clang-tidy and actionlint. Their findings vary by version, so they are pinned. */
export function setUpLinters(): string {
  return join(
    condaPrefix('linters', [`clang-tools=${versions.clang}`, `clang=${versions.clang}`, 'actionlint=1.7']),
    'bin',
  );
}

/** The path of a Node of this major version, for the tests of the package. */
export function setUpNode(version: number): string {
  return join(condaPrefix('node', [`nodejs=${version}`]), 'bin', 'node');
}
