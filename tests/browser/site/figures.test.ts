// What every registered figure must do, on its own iframe page.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ElementHandle, Page } from 'puppeteer-core';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { framePath, tags } from '../../../web/site/generator/pages.js';
import { seriousFaults } from './axe.js';
import { clippedLabels, drawn, faults, workControls } from './inside.js';
import { useSite } from './support.js';

const site = useSite();
const scratch = mkdtempSync(join(tmpdir(), 'kriglet-snippets-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const FAULTLESS = { error: undefined, nonsense: undefined };
const settingsOf = (figure: ElementHandle) => figure.evaluate((element) => JSON.stringify(element.value));

/** The middle of a part of the figure, once it is on screen. */
async function middleOf(part: ElementHandle) {
  await part.scrollIntoView();
  const { x, y, width, height } = (await part.boundingBox())!;
  return [x + width / 2, y + height / 2];
}

/** Ways to move a handle, or failing that a slider, a little to the left. */
const gestures = {
  async mouse(page: Page, part: ElementHandle) {
    const [x, y] = await middleOf(part);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - 45, y - 12, { steps: 2 });
    await page.mouse.up();
  },
  async touch(page: Page, part: ElementHandle) {
    const [x, y] = await middleOf(part);
    await page.touchscreen.touchStart(x, y);
    for (const step of [1, 2]) await page.touchscreen.touchMove(x - 22 * step, y - 4 * step);
    await page.touchscreen.touchEnd();
  },
  async keyboard(page: Page, part: ElementHandle) {
    await part.focus();
    const isLowest = await part.evaluate((element) => element.type === 'range' && element.value === element.min);
    await page.keyboard.press(isLowest ? 'ArrowRight' : 'ArrowLeft');
  },
};

/** Runs a snippet as a module against the library, and gives what it logged. */
async function run(tag: string, code: string): Promise<unknown[]> {
  const file = join(scratch, `${tag}.js`);
  writeFileSync(
    file,
    `export const logged = []; const console = { log: (...items) => logged.push(...items) };\n${code}`,
  );
  return (await import(file)).logged;
}

describe.each(tags())('%s', (tag) => {
  test('draws at 320 px, answers every kind of input, and survives its extremes', async () => {
    const page = await site.open(framePath(tag), { width: 320, height: 900, hasTouch: true });
    const figure = (await page.waitForSelector(tag))!;
    await page.evaluate(`globalThis.faults = ${faults}`);
    // The axes are not marks: these are in the plotting area.
    const isLive = ({ shadowRoot }) =>
      shadowRoot.querySelector('.error') ??
      (shadowRoot.querySelector('svg svg path[d^="M"], canvas') && shadowRoot.querySelector('.summary').textContent);
    await page.waitForFunction(isLive, { polling: 50, timeout: 90_000 }, figure);
    await figure.evaluate(drawn);

    expect(await figure.evaluate(faults)).toEqual(FAULTLESS);
    expect(await figure.evaluate(clippedLabels)).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320);
    expect(await seriousFaults(page)).toEqual([]);
    const code = await figure.evaluate((element) => element.code);

    const initial = await settingsOf(figure);
    for (const [name, gesture] of Object.entries(gestures)) {
      // A worker's result may replace the part between finding it and touching it.
      await vi.waitFor(
        async () => {
          const movable = (await figure.$('>>> .handle')) ?? (await figure.$('>>> input[type="range"]:enabled'));
          const button = (await figure.$(
            '>>> .controls :is(button[aria-pressed="false"], .action:enabled, [type="checkbox"])',
          ))!;
          if (movable) await gesture(page, movable);
          else if (name === 'keyboard') await button.press('Space');
          else await button[name === 'mouse' ? 'click' : 'tap']();
        },
        { timeout: 60_000 },
      );
      expect(await settingsOf(figure), `a change by ${name}`).not.toBe(initial);
      await figure.evaluate((element) => element.shadowRoot.querySelector('.tools button').click());
      await figure.evaluate(drawn);
      expect(await settingsOf(figure), 'the settings after Reset').toBe(initial);
    }

    expect(await figure.evaluate(workControls)).toEqual([]);

    // Too little data may be refused, but in words, and the figure must then recover.
    const row = { x: 1, y: 1, value: 1, zinc: 1 };
    for (const rows of [[], [row], Array(6).fill(row)]) {
      const data = Object.fromEntries(Object.keys(row).map((name) => [name, rows.map((each) => each[name])]));
      await figure.evaluate((element, table) => (element.data = table), data);
      await figure.evaluate(drawn);
      const { error = '', nonsense } = await figure.evaluate(faults);
      expect(nonsense, `with ${rows.length} rows`).toBeUndefined();
      expect(error, `with ${rows.length} rows`).not.toMatch(/undefined|is not (a function|iterable)|Invalid|NaN/);
    }
    await figure.evaluate((element) => (element.data = undefined));
    await figure.evaluate(drawn);
    expect(await figure.evaluate(faults)).toEqual(FAULTLESS);
    await page.close();

    expect(code).toContain("from 'kriglet");
    const logged = await run(tag, code);
    expect(logged.length, 'results that "Show code" prints').toBeGreaterThan(0);
    expect(logged).not.toContain(undefined);
  });
});
