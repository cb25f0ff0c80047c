import { unzipSync } from 'fflate';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { pages } from '../../../web/site/generator/pages.js';
import { browserNames, openTab, serve } from '../support/index.js';
import { drawn, faults } from './inside.js';
import { numbersOf, siteFolder, useSite } from './support.js';

const site = useSite();
const lessons = [...pages().keys()].filter((path) => path.startsWith('lessons/'));
const folder = mkdtempSync(join(tmpdir(), 'kriglet offline '));
const fileUrl = (path: string) => pathToFileURL(join(folder, 'kriglet', path)).href;

beforeAll(() => {
  for (const [path, bytes] of Object.entries(unzipSync(readFileSync(join(siteFolder, 'kriglet-offline.zip'))))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
});

afterAll(() => rmSync(folder, { recursive: true }));

test('after one visit to the front page, a lesson opens with the server gone', async () => {
  const server = await serve(join(siteFolder, '..'));
  const root = server.url + new URL(site.url()).pathname.slice(1);
  const page = await site.open(root, { serviceWorker: true });
  await page.waitForFunction(() => navigator.serviceWorker.controller, { polling: 50 });
  await server.close();
  await page.goto(`${root}lessons/gradient.html`);
  expect((await numbersOf(page, '#profile')).best).toBeCloseTo(0.24, 2);
  await page.goto(`${root}embed/two-values.html?distance=1`);
  expect((await numbersOf(page, '#figure')).correlation).toBeCloseTo(Math.exp(-0.5), 12);
});

test.each(browserNames)('in %s, the download opens from its files and every lesson draws', async (name) => {
  const tab = await openTab(name);
  /** Scrolls to a figure, and waits for its first drawing or, with `toTheEnd`, its last. */
  const visit = (selector: string, toTheEnd = false) =>
    tab
      .evaluate(
        `(async () => {
      const figure = document.querySelector('${selector}');
      figure.scrollIntoView();
      do await (${drawn})(figure); while (${toTheEnd} && figure.busy);
      return JSON.stringify({ ...(${faults})(figure), numbers: figure.numbers });
    })()`,
      )
      .then(JSON.parse);
  try {
    for (const path of ['index.html', ...lessons]) {
      await tab.goto(fileUrl(path));
      const ids = (await tab.evaluate(
        `[...document.querySelectorAll('figure > [id]')].map(({ id }) => id)`,
      )) as string[];
      expect(ids.length).toBeGreaterThan(1);
      for (const id of ids) {
        const { error, nonsense } = await visit(`#${id}`);
        expect({ path, id, error, nonsense }).toEqual({ path, id });
      }
    }
    // The profile is computed in a worker.
    await tab.goto(fileUrl('lessons/gradient.html'));
    expect((await visit('#profile', true)).numbers.factor).toBeCloseTo(2.4, 1);
    const faces = `document.fonts.load('1em "Source Serif 4 Variable"').then((faces) => faces.map((face) => face.status))`;
    expect(await tab.evaluate(faces)).toEqual(['loaded']);
  } finally {
    await tab.close();
  }
});
