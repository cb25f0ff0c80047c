import { resolve } from 'node:path';
import type { Page } from 'puppeteer-core';
import { fromRoot } from '../../../tools/paths.js';

/** The built site. The offline copy is beside it. */
export const siteFolder = resolve(process.env.KRIGLET_SITE ?? fromRoot('build/site'));

/** Scrolls to a figure, assigns `value` if there is one, waits until nothing more is to come, and gives its numbers. */
export async function numbersOf(page: Page, selector: string, value?: object, timeout = 110_000) {
  const figure = (await page.waitForSelector(`${selector}:defined`))!;
  await figure.evaluate(async (element, settings) => {
    element.scrollIntoView({ block: 'center' });
    if (settings) element.value = settings;
    // The figure learns that it is on screen after the next frame.
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  }, value);
  await page.waitForFunction((element) => !element.busy, { timeout, polling: 50 }, figure);
  return figure.evaluate((element) => element.numbers);
}
