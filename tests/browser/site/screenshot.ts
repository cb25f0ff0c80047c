// Pictures of figures and pages, wide and narrow, light and dark, built from the sources as they are now.
// Usage: tsx tests/browser/site/screenshot.ts [--out FOLDER] [--views 1280-light,375-dark] [--wait SECONDS] TARGET...
// A target is a tag with any attributes, a page such as lessons/gradient.html, or its figures: PAGE#ID or PAGE#*.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Page } from 'puppeteer-core';
import { writeBundle, writePage } from '../../../web/site/generator/build.js';
import { pages } from '../../../web/site/generator/pages.js';
import { framed, page as document } from '../../../web/site/generator/shell.js';
import { launch, serve, watchErrors } from '../support/index.js';
import { numbersOf } from './figure.js';

const SLICE_HEIGHT = 1500;

const { values: options, positionals: targets } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: 'string', default: 'build/screenshots' },
    views: { type: 'string', default: '1280-light,375-light,375-dark,1280-dark' },
    wait: { type: 'string', default: '20' },
  },
});

const folder = mkdtempSync(join(tmpdir(), 'kriglet-site-'));
mkdirSync(options.out, { recursive: true });
await writeBundle('site', folder);
await writeBundle('figures', folder);
if (targets.some((target) => target.startsWith('workbench'))) await writeBundle('workbench', folder);
if (targets.some((target) => target.startsWith('embed'))) await writeBundle('frame', folder);
const [browser, server] = await Promise.all([launch(), serve(folder)]);

/** Writes the target's page, and says which of its figures are wanted: none means the whole page. */
async function prepare(target: string): Promise<{ path: string; id?: string }> {
  if (target.startsWith('kriglet-')) {
    const body = framed('article', `<figure><${target} id="figure"></${target.split(' ')[0]}></figure>`);
    writePage('tag.html', document({ title: '', description: '', body, scripts: ['figures'] }), folder, 'offline');
    return { path: 'tag.html', id: 'figure' };
  }
  const [path, id] = target.split('#');
  writePage(path, await pages().get(path)!(), folder, 'offline');
  return { path, id };
}

async function settle(page: Page, id: string): Promise<void> {
  const numbers = await numbersOf(page, `#${id}`, undefined, 1000 * Number(options.wait)).catch(() => 'still busy');
  if (!settled.has(id)) console.log(`#${id}`, JSON.stringify(numbers));
  settled.add(id);
}
const settled = new Set<string>();

/** One picture for each part: a figure, or a slice of the page. */
async function capture(page: Page, wanted?: string): Promise<Map<string, string>> {
  const all = await page.$$eval('figure > [id]', (figures) => figures.map(({ id }) => id));
  const pictures = new Map<string, string>();
  for (const id of all.filter((each) => !wanted || wanted === '*' || each === wanted)) {
    await settle(page, id);
    const figure = (await page.$(`figure:has(> #${id})`))!;
    if (wanted) pictures.set(id, await figure.screenshot({ encoding: 'base64' }));
  }
  const [width, height] = await page.$eval('html', (root) => [root.scrollWidth, root.scrollHeight]);
  if (width > page.viewport()!.width) console.log(`The page is ${width} px wide in ${page.viewport()!.width} px.`);
  for (let y = 0; !wanted && y < height; y += SLICE_HEIGHT) {
    const clip = { x: 0, y, width, height: Math.min(SLICE_HEIGHT, height - y) };
    pictures.set(String(1 + y / SLICE_HEIGHT), await page.screenshot({ clip, encoding: 'base64' }));
  }
  return pictures;
}

/** Wide pictures go one above the other, with the narrow ones beside them. */
async function writeSheet(page: Page, file: string, pictures: { width: number; data: string }[]): Promise<void> {
  const images = (isWide: boolean) =>
    pictures
      .map(({ width, data }) => (width > 600 === isWide ? `<img src="data:image/png;base64,${data}">` : ''))
      .join('');
  await page.setContent(`<!doctype html><body style="display:flex;align-items:start;gap:10px;width:max-content;margin:0;padding:10px;background:#888">
    <div style="display:grid;gap:10px">${images(true)}</div>${images(false)}</body>`);
  await (await page.$('body'))!.screenshot({ path: file as `${string}.png` });
  console.log(file);
}

try {
  for (const target of targets) {
    const { path, id } = await prepare(target);
    const page = await browser.newPage();
    const errors = watchErrors(page);
    const sheets = new Map<string, { width: number; data: string }[]>();
    settled.clear();
    await page.goto(server.url + path);
    for (const [size, scheme] of options.views.split(',').map((view) => view.split('-'))) {
      const width = Number(size);
      await page.setViewport({ width, height: width > 600 ? 1100 : 2000 });
      await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: scheme }]);
      for (const [part, data] of await capture(page, id))
        sheets.set(part, [...(sheets.get(part) ?? []), { width, data }]);
    }
    for (const error of new Set(errors)) console.log('Error:', error);
    const name = target.replace(/\.html.*/, '').replace(/\W+/g, '-');
    await page.goto('about:blank');
    for (const [part, pictures] of sheets) await writeSheet(page, join(options.out, `${name}-${part}.png`), pictures);
    await page.close();
  }
} finally {
  await Promise.all([browser.close(), server.close()]);
  rmSync(folder, { recursive: true });
}
