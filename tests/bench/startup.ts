// Usage: npm run bench:startup -- [--host chromium,firefox]
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { fromRoot } from '../../tools/paths.js';
import { launch, serve } from '../browser/support/index.js';
import { round, startTable } from './hosts.js';

const { values: flags } = parseArgs({ options: { host: { type: 'string', default: 'chromium,firefox' } } });
const visits = 9;

const printSize = startTable({ 'classic script': 20, 'KB gzipped': 0 });
for (const file of ['kriglet.js', 'kriglet-worker.js', 'kriglet-maps.js', 'kriglet-figures.js']) {
  printSize(file, round(gzipSync(readFileSync(fromRoot('dist', file))).length / 1000));
}

/** Evaluated in the page: the milliseconds of each step, and of all three. */
const firstFit = (entry: string) => `(async () => {
  const x = Array.from({ length: 50 }, (_, i) => i / 50);
  const y = x.map((t, i) => Math.sin(6 * t) + 0.2 * Math.sin(i * i));
  const start = performance.now();
  const { init, fit } = await import('/dist/esm/${entry}.js');
  const imported = performance.now();
  await init();
  const ready = performance.now();
  await fit(x, y);
  const end = performance.now();
  return [imported - start, ready - imported, end - ready, end - start];
})()`;

console.log(
  `\nThe median of ${visits} first visits, over loopback, in ms. The goal is 100 in all, for kriglet in Chromium.\n`,
);
const print = startTable({ browser: 24, entry: 14, import: 0, 'init()': 0, 'fit of 50': 0, 'in all': 0 });
const server = await serve(fromRoot());
for (const name of flags.host.split(',')) {
  const browser = await launch(name);
  for (const entry of ['kriglet', 'kriglet-worker']) {
    const runs = [];
    while (runs.length < visits) {
      // A new context has an empty cache.
      const context = await browser.createBrowserContext();
      const page = await context.newPage();
      await page.goto(`${server.url}tests/bench/blank.html`);
      runs.push(await page.evaluate(firstFit(entry)));
      await context.close();
    }
    const median = (step: number) => runs.map((run) => run[step]).sort((a, b) => a - b)[visits >> 1];
    print(await browser.version(), entry, ...[0, 1, 2, 3].map(median).map(round));
  }
  await browser.close();
}
await server.close();
