// Measures in Chromium how soon the first figure is live, and how long each figure takes to redraw during a drag.
// Usage: tsx tests/browser/site/measure.ts [TAG...], after `npm run build:site`.
import { median, quantile } from 'd3-array';
import { cpus } from 'node:os';
import { framePath, tags } from '../../../web/site/generator/pages.js';
import { launch, serve } from '../support/index.js';
import { numbersOf, siteFolder } from './figure.js';

const VISITS = 5;
const STEPS = 30;

/**
 * Runs in the page. It moves each handle set or slider a step a frame, and times each step from the event to the end of
 * that frame's work on the main thread: computing, updating the drawing, layout and painting.
 */
const DRAG = `async (figure) => {
  const root = figure.shadowRoot;
  const parts = () => [root.querySelector('.handle'), ...root.querySelectorAll('input[type="range"]:enabled')].filter(Boolean);
  const afterPaint = () => new Promise((resolve) => scheduler.postTask(resolve, { priority: 'user-blocking' }));
  const results = [];
  for (let index = 0; index < parts().length; index++) {
    const part = parts()[index];
    const isSlider = part.type === 'range';
    const name = isSlider ? part.closest('label').querySelector('span').textContent : 'a point';
    const away = isSlider && part.valueAsNumber > (Number(part.min) + Number(part.max)) / 2 ? -1 : 1;
    const times = [];
    for (let step = 0; step < ${STEPS}; step++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      const direction = step % 10 < 5 ? away : -away;
      if (isSlider) {
        part.stepUp(direction);
        part.dispatchEvent(new Event('input', { bubbles: true }));
      } else {
        part.dispatchEvent(new KeyboardEvent('keydown', { key: direction > 0 ? 'ArrowRight' : 'ArrowLeft', bubbles: true }));
      }
      await afterPaint();
      times.push(performance.now() - start);
    }
    results.push({ name, times });
    figure.reset();
    do await new Promise((resolve) => setTimeout(resolve, 250)); while (figure.busy);
  }
  return { isMap: Boolean(root.querySelector('canvas')), results };
}`;

const [browser, server] = await Promise.all([launch(), serve(siteFolder)]);

/** A page with an empty cache. */
async function freshPage() {
  const page = await (await browser.createBrowserContext()).newPage();
  await page.setViewport({ width: 960, height: 1100 });
  return page;
}

/** From the start of navigation to the frame after the first figure's first drawing, in ms. */
async function firstFigure(path: string): Promise<number> {
  const page = await freshPage();
  await page.evaluateOnNewDocument(`globalThis.live = new Promise((resolve) =>
    addEventListener('draw', () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))), true))`);
  await page.goto(server.url + path);
  const time = await page.evaluate('live');
  await page.browserContext().close();
  return time as number;
}

try {
  console.log(`${await browser.version()}, ${cpus().length} cores of ${cpus()[0].model}\n`);
  const chosen = process.argv.slice(2);
  for (const path of chosen.length ? [] : ['index.html', 'lessons/gaussian.html', 'lessons/gradient.html']) {
    const times: number[] = [];
    while (times.length < VISITS) times.push(await firstFigure(path));
    console.log(`${path}: the first figure is live after ${median(times)!.toFixed(0)} ms (median of ${VISITS})`);
  }
  console.log(
    '\n| figure | holds an image | slowest control | median (ms) | 90th percentile (ms) |\n| --- | --- | --- | --: | --: |',
  );
  for (const tag of chosen.length ? chosen : tags()) {
    const page = await freshPage();
    await page.goto(server.url + framePath(tag));
    await numbersOf(page, tag);
    const { isMap, results } = await page.evaluate(`(${DRAG})(document.querySelector('${tag}'))`);
    const [slowest] = results.toSorted((a, b) => median(b.times) - median(a.times));
    const cells = slowest && [slowest.name, median(slowest.times).toFixed(1), quantile(slowest.times, 0.9).toFixed(1)];
    if (cells) console.log(`| \`${tag}\` | ${isMap ? 'yes' : 'no'} | ${cells.join(' | ')} |`);
    await page.browserContext().close();
  }
} finally {
  await Promise.all([browser.close(), server.close()]);
}
