import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { fromRoot } from '../../tools/paths.js';
import { launch, serve, watchErrors } from '../browser/support/index.js';
import { prelude, samples } from './samples.js';

const stage = `<div id="map" style="width: 600px; height: 400px"></div>
  <canvas></canvas><progress></progress><button></button><input type="file">`;
const folder = mkdtempSync(join(tmpdir(), 'kriglet-docs-'));
let browser, server;

beforeAll(async () => {
  cpSync(fromRoot('dist'), folder, { recursive: true });
  mkdirSync(join(folder, 'node_modules'));
  cpSync(fromRoot('dist'), join(folder, 'node_modules/kriglet/dist'), { recursive: true });
  for (const name of ['leaflet', 'maplibre-gl'])
    symlinkSync(fromRoot('node_modules', name), join(folder, 'node_modules', name));
  [browser, server] = await Promise.all([launch(), serve(folder)]);
});

afterAll(async () => {
  await Promise.all([browser?.close(), server?.close()]);
  rmSync(folder, { recursive: true });
});

async function open(body) {
  writeFileSync(join(folder, 'sample.html'), `<!doctype html><meta charset="utf-8">${body}`);
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  const errors = watchErrors(page);
  await page.goto(`${server.url}sample.html`, { waitUntil: 'networkidle0' });
  return { page, errors };
}

const hostedBy = (name) => samples.filter(({ host }) => host === name).map(({ name, code }) => [name, code]);

test.each(hostedBy('html'))('%s loads', async (_, code) => {
  const { page, errors } = await open(`<script>${prelude}</script>${code}`);
  const undefinedTags = await page.$$eval(':not(:defined)', (elements) => elements.map(({ localName }) => localName));
  expect(errors).toEqual([]);
  // A fragment that only shows tags has no script to define them.
  if (code.includes('kriglet-figures.js')) expect(undefinedTags).toEqual([]);
});

test.each(hostedBy('browser'))('%s runs', async (_, contents) => {
  await build({
    stdin: { contents, resolveDir: fromRoot() },
    tsconfigRaw: {},
    bundle: true,
    format: 'esm',
    loader: { '.css': 'empty' },
    outfile: join(folder, 'sample.js'),
  });
  const { page, errors } = await open(stage);
  await page.evaluate("import('./sample.js').then(() => {})");
  expect(errors).toEqual([]);
});
