import { mkdtempSync, copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { fromRoot } from '../../../tools/paths.js';
import { serve } from '../support/index.js';
import { faults } from './inside.js';
import { numbersOf, useSite } from './support.js';

const site = useSite();
const folder = mkdtempSync(join(tmpdir(), 'kriglet-embedding-'));
const SCRIPT = '<script src="kriglet-figures.js"></script>';
const TABLE = { x: [0, 1, 2, 4, 5, 7], y: [1.1, 1.9, 2.2, 1.2, 0.7, 1.4] };

beforeAll(() => {
  for (const file of ['kriglet-figures.js', 'kriglet-widget.js'])
    copyFileSync(fromRoot('dist', file), join(folder, file));
});
afterAll(() => rmSync(folder, { recursive: true }));

/** An author's page beside the package's scripts. */
function write(body: string): string {
  writeFileSync(join(folder, 'page.html'), `<!doctype html><meta charset="utf-8"><title>Notes</title>${body}`);
  return pathToFileURL(join(folder, 'page.html')).href;
}

async function panelText(page, selector: string, name: string): Promise<string> {
  await page.click(`${selector} >>> button::-p-text(${name})`);
  return page.$eval(`${selector} >>> textarea`, (box) => box.value);
}

test('the package’s script works from a file, loaded twice, with each form of data', async () => {
  const csv = `x,y\n${TABLE.x.map((x, row) => `${x},${TABLE.y[row]}`).join('\n')}`;
  const page = await site.open(
    write(`${SCRIPT}<kriglet-curve-fit id="csv"><script type="text/csv">${csv}</script></kriglet-curve-fit>
      <kriglet-curve-fit id="json" data='${JSON.stringify(TABLE)}'></kriglet-curve-fit>
      <kriglet-length-profile id="bare"></kriglet-length-profile>${SCRIPT}`),
  );
  const fromCsv = await numbersOf(page, '#csv');
  expect(fromCsv.count).toBe(6);
  expect(await numbersOf(page, '#json')).toEqual(fromCsv);
  expect((await numbersOf(page, '#bare')).factor).toBeGreaterThan(1);
});

test('"Embed" gives a tag that shows the same figure, with an author’s text kept as text', async () => {
  const xLabel = `<b>"Depth" & 'more'</b>`;
  const page = await site.open(write(`${SCRIPT}<kriglet-curve-fit></kriglet-curve-fit>`));
  await page.$eval('kriglet-curve-fit', (figure, table) => (figure.data = table), TABLE);
  const numbers = await numbersOf(page, 'kriglet-curve-fit', { kernel: 'matern', noiseSd: 0.2, xLabel });
  await page.goto(write(await panelText(page, 'kriglet-curve-fit', 'Embed')));
  expect(await numbersOf(page, 'kriglet-curve-fit')).toEqual(numbers);
  expect(await page.$eval('>>> .axes .name', (name) => name.textContent)).toBe(xLabel);
});

test('a bad setting is refused by name', async () => {
  const page = await site.open(write(`${SCRIPT}<kriglet-two-values distance="99"></kriglet-two-values>`));
  await numbersOf(page, 'kriglet-two-values');
  expect((await page.$eval('kriglet-two-values', faults)).error).toBe(
    'The setting "distance" must be from 0.1 to 4, not 99.',
  );
  await expect(numbersOf(page, 'kriglet-two-values', { width: 1 })).rejects.toThrow('no setting "width"');
});

test('"Link" gives an address that opens at the figure, with its moved point', async () => {
  const page = await site.open('lessons/gaussian.html');
  await numbersOf(page, '#posterior');
  await page.focus('#posterior >>> .handle');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Delete');
  const changed = await page.$eval('#posterior', (figure) => figure.value);
  expect(changed.points.x).toEqual([-3.2, 1.4]);
  expect(changed.points.y[0]).toBeGreaterThan(-0.6);

  const other = await site.open(await panelText(page, '#posterior', 'Link'));
  expect(await other.$eval('#posterior', (figure) => figure.value)).toEqual(changed);
  expect(await (await other.$('#posterior'))!.isIntersectingViewport()).toBe(true);
});

test('an iframe page takes settings and data from its query, and nothing else', async () => {
  const query = new URLSearchParams({ 'noise-sd': '0.3', data: JSON.stringify(TABLE), theme: 'dark', title: 'other' });
  const page = await site.open(`embed/curve-fit.html?${query}`);
  expect(await numbersOf(page, '#figure')).toMatchObject({ count: 6, noiseSd: 0.3 });
  expect(await page.$eval('#figure', (figure) => [figure.title, getComputedStyle(figure).colorScheme])).toEqual([
    '',
    'dark',
  ]);
});

test('the widget keeps its value in step with a notebook’s model, under the documented security policy', async () => {
  write('<div></div>');
  const policy =
    "default-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'";
  const server = await serve(folder, { 'Content-Security-Policy': policy });
  try {
    const page = await site.open(`${server.url}page.html`);
    await page.evaluate(`import('./kriglet-widget.js').then(({ default: widget }) => {
      const events = new EventTarget();
      globalThis.traits = { tag: 'kriglet-length-profile', value: { drop: 1 }, data: ${JSON.stringify(TABLE)} };
      globalThis.model = {
        get: (name) => traits[name],
        set: (name, value) => { traits[name] = value; events.dispatchEvent(new Event('change:' + name)); },
        save_changes: () => (globalThis.saved = traits.value),
        on: (name, listener) => events.addEventListener(name, listener),
      };
      widget.render({ model, el: document.querySelector('div') });
    })`);
    expect((await numbersOf(page, 'kriglet-length-profile')).count).toBe(6);
    await page.evaluate(`model.set('value', { drop: 3 })`);
    await page.focus('>>> input[type="range"]');
    await page.keyboard.press('ArrowRight');
    expect(await page.evaluate('saved.drop')).toBe(3.1);
  } finally {
    await server.close();
  }
});
