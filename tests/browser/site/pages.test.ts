import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { pages, tags } from '../../../web/site/generator/pages.js';
import { seriousFaults } from './axe.js';
import { drawn, faults } from './inside.js';
import { numbersOf, siteFolder, useSite } from './support.js';

const site = useSite();
const paths = [...pages().keys()];
const lessons = paths.filter((path) => path.startsWith('lessons/'));
const textOf = (path: string, folder = siteFolder) => readFileSync(join(folder, path), 'utf8');

test.each([siteFolder, join(siteFolder, '../offline')])(
  'every link in %s leads to a file and a place in it',
  (folder) => {
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.html'));
    const broken = files.flatMap((path) =>
      [...textOf(path, folder).matchAll(/<\w[^<>]*\s(?:href|src)="(?!\w+:)([^"#]*)#?([^"]*)"/g)]
        .filter(([, file, id]) => {
          const target = file ? join(dirname(path), file) : path;
          if (file.startsWith('/') || !existsSync(join(folder, target))) return true;
          return id && !textOf(target, folder).includes(` id="${decodeURIComponent(id)}"`);
        })
        .map(([, file, id]) => `${path}: ${file}#${id}`),
    );
    expect(files).toHaveLength(paths.length);
    expect(broken).toEqual([]);
  },
);

test('there are six lessons, and they or the front page show every figure', () => {
  const html = ['index.html', ...lessons].map((path) => textOf(path)).join('');
  expect(lessons).toHaveLength(6);
  expect(tags().filter((tag) => !html.includes(`<${tag} `))).toEqual([]);
});

test('the API reference has every export and every figure', async () => {
  const entries = await Promise.all([import('kriglet'), import('kriglet/worker'), import('kriglet/maps')]);
  const html = textOf('api.html');
  const names = [...entries.flatMap(Object.keys), ...tags(), 'FitOptions', 'Prediction'];
  expect(names.filter((name) => !html.includes(`<h3 id="${name}">`))).toEqual([]);
});

describe.each(['index.html', ...lessons])('%s', (path) => {
  test('draws its figures, fills in its numbers, and sets only settings that exist', async () => {
    const page = await site.open(path, { width: 375 });
    for (const figure of await page.$$('figure > [id]')) {
      await figure.scrollIntoView();
      await figure.evaluate(drawn);
      const isFilled = ({ id }) =>
        [...document.querySelectorAll(`.number[data-figure="${id}"]`)].every(({ textContent }) => textContent !== '…');
      await page.waitForFunction(isFilled, { polling: 50, timeout: 90_000 }, figure);
      expect(await figure.evaluate(faults)).toEqual({ error: undefined, nonsense: undefined });
    }
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
    expect(await page.$eval('main', (main) => /.*(\$|\{\{|\]\{|^:::).*/m.exec(main.innerText)?.[0])).toBeUndefined();

    // A setting that a figure refuses is thrown, and so fails the test as an error of the page.
    await page.$$eval('.setting', (links) => {
      for (const { dataset } of links) {
        const figure = document.getElementById(dataset.figure);
        figure.value = JSON.parse(dataset.settings);
        figure.reset();
      }
    });
  });
});

test.each([
  ['index.html', 'dark'],
  ['lessons/gradient.html', 'light'],
  ['lessons/gaussian.html', 'dark'],
  ['docs/embedding.html', 'light'],
  ['docs/index.html', 'dark'],
])('axe finds nothing serious in %s, %s', async (path, scheme) => {
  const page = await site.open(path);
  await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: scheme }]);
  await (await page.$('figure > [id]'))?.evaluate((figure) => figure.scrollIntoView());
  await (await page.$('figure > [id]'))?.evaluate(drawn);
  expect(await seriousFaults(page)).toEqual([]);
});

test('a figure off screen draws nothing until it is scrolled to', async () => {
  const page = await site.open('lessons/gradient.html');
  await numbersOf(page, '#fit');
  expect(
    await page.$eval('#coverage', (figure) => figure.shadowRoot.querySelectorAll('kriglet-plot, progress').length),
  ).toBe(0);
  expect(await page.workers()).toHaveLength(0);
});

test('long work shows its progress, can be stopped and can be started again', async () => {
  const page = await site.open('embed/band-coverage.html');
  await page.waitForFunction(() => document.querySelector('#figure').numbers.surveys > 0);
  const press = () => page.$eval('>>> .progress button', (button) => button.click());
  await press();
  const stopped = await numbersOf(page, '#figure');
  expect(stopped.surveys).toBeLessThan(200);
  expect(await page.$eval('>>> .progress span', (label) => label.textContent)).toContain('stopped at');
  await press();
  expect((await numbersOf(page, '#figure')).surveys).toBe(200);
});
