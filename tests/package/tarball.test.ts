import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { beforeAll, expect, inject, test } from 'vitest';
import { fromRoot } from '../../tools/paths.js';
import { createProject } from './project.js';

const tool = (name) => fromRoot('node_modules/.bin', name);
let project;
beforeAll(async () => (project = await createProject()));

test('needs no other package and no install script', () => {
  const { dependencies, peerDependencies, scripts } = JSON.parse(project.read('node_modules/kriglet/package.json'));
  expect([dependencies, peerDependencies]).toEqual([undefined, undefined]);
  expect(Object.keys(scripts).filter((name) => name.endsWith('install'))).toEqual([]);
});

test('holds the built files and their papers, and no example data', () => {
  const folder = project.path('node_modules/kriglet');
  expect(readdirSync(folder).sort()).toEqual([
    'CHANGELOG.md',
    'LICENSE',
    'README.md',
    'THIRD_PARTY_NOTICES.md',
    'dist',
    'package.json',
  ]);
  const files = readdirSync(`${folder}/dist`, { recursive: true }).filter((file) => file.includes('.'));
  expect(files.filter((file) => !/\.(js|d\.ts|md)$/.test(file))).toEqual([]);
  // The first Meuse site, the first point of the gradient example, and the first two months of carbon dioxide.
  const exampleData = /181072\D+333611|\.0257995955|315\.42\D[^]{0,20}316\.31/;
  expect(files.filter((file) => exampleData.test(readFileSync(`${folder}/dist/${file}`, 'utf8')))).toEqual([]);
});

test('carries the notices of the libraries inside it', () => {
  const compiled = project.read('node_modules/kriglet/THIRD_PARTY_NOTICES.md');
  for (const name of ['Eigen', 'Boost', 'Emscripten']) expect(compiled).toContain(name);
  const bundled = project.read('node_modules/kriglet/dist/licenses.md');
  for (const name of ['papaparse', 'proj4', 'lit-html', 'd3-scale']) expect(bundled).toContain(`## ${name} `);
});

test('the core entry is at most 350 KB gzipped, with its module', () => {
  expect(gzipSync(project.read('node_modules/kriglet/dist/kriglet.js')).length).toBeLessThanOrEqual(350_000);
});

test('publint finds nothing', async () => {
  expect((await project.run(tool('publint'), '--strict', inject('tarball'))).stdout).toContain('All good');
});

test('attw finds nothing', async () => {
  const { stdout } = await project.run(
    tool('attw'),
    inject('tarball'),
    '--profile',
    'esm-only',
    '--no-definitely-typed',
  );
  expect(stdout).toContain('kriglet/worker');
});

test.each([
  ['nodenext', 'nodenext'],
  ['bundler', 'esnext'],
])('types resolve under %s, and wrong options do not compile', async (moduleResolution, module) => {
  const compilerOptions = { moduleResolution, module, target: 'es2022', strict: true, noEmit: true, types: [] };
  project.write('tsconfig.json', JSON.stringify({ compilerOptions, files: ['types.ts'] }));
  expect((await project.run(tool('tsc'))).stdout).toBe('');
});
