// Measures in Chromium how soon the first figure is live, and how long each figure takes to redraw during a drag.
// Usage: tsx tests/browser/site/measure.ts [TAG...], after `npm run build:site`.
import { greatest, median, quantile } from 'd3-array';
import { cpus, loadavg } from 'node:os';
import { framePath, tags } from '../../../web/site/generator/pages.js';
import { launch, serve } from '../support/index.js';
import { numbersOf, siteFolder } from './figure.js';

const VISITS = 5;
const STEPS = 20;

/** Runs in the page: moves a handle or a slider a step a frame, and times each from the event to the end of painting. */
async function drag(part, steps: number): Promise<number[]> {
  const away = part.valueAsNumber > (Number(part.min) + Number(part.max)) / 2 ? -1 : 1;
  const times: number[] = [];
  for (let step = 0; step < steps; step++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    const direction = step % 10 < 5 ? away : -away;
    if (part.type === 'range') {
      part.stepUp(direction);
      part.dispatchEvent(new Event('input', { bubbles: true }));
    } else {
      part.dispatchEvent(
        new KeyboardEvent('keydown', { key: direction > 0 ? 'ArrowRight' : 'ArrowLeft', bubbles: true }),
      );
    }
    // A task that is posted from an animation frame runs once that frame has been painted.
    await scheduler.postTask(Object, { priority: 'user-blocking' });
    times.push(performance.now() - start);
  }
  return times;
}

const [browser, server] = await Promise.all([launch(), serve(siteFolder)]);

/** A page with an empty cache. */
async function freshPage() {
  const page = await (await browser.createBrowserContext()).newPage();
  await page.setViewport({ width: 960, height: 1100 });
  return page;
}

/** From the start of navigation to the end of the frame that holds the first figure's first drawing, in ms. */
async function firstFigure(path: string): Promise<number> {
  const page = await freshPage();
  await page.evaluateOnNewDocument(`globalThis.live = new Promise((resolve) =>
    addEventListener('draw', () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))), true))`);
  await page.goto(server.url + path);
  const time = await page.evaluate('live');
  await page.browserContext().close();
  return time as number;
}

/** The times of the figure's costliest control. `cpu` leaves out the time that other programs take. */
async function slowestControl(tag: string) {
  const page = await freshPage();
  await page.goto(server.url + framePath(tag));
  await numbersOf(page, tag);
  const session = await page.createCDPSession();
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const cpuTime = async () =>
    1000 * (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')!.value;
  const parts = async () => [
    ...(await page.$$('>>> .handle')).slice(0, 1),
    ...(await page.$$('>>> [type="range"]:enabled')),
  ];
  const results = [];
  for (const index of (await parts()).keys()) {
    const part = (await parts())[index];
    const name = await part.evaluate(
      (element) => element.closest('label')?.querySelector('span').textContent ?? 'a point',
    );
    const before = await cpuTime();
    const times = await part.evaluate(drag, STEPS);
    results.push({ name, times, cpu: ((await cpuTime()) - before) / STEPS });
    await page.$eval(tag, (figure) => figure.reset());
    await numbersOf(page, tag);
  }
  await page.browserContext().close();
  return greatest(results, ({ cpu }) => cpu);
}

try {
  const chosen = process.argv.slice(2);
  for (const path of chosen.length ? [] : ['index.html', 'lessons/gaussian.html', 'lessons/gradient.html']) {
    const times: number[] = [];
    while (times.length < VISITS) times.push(await firstFigure(path));
    console.log(`${path}: the first figure is live after ${median(times)!.toFixed(0)} ms (median of ${VISITS})`);
  }
  console.log(
    '\n| figure | costliest control | median (ms) | 90th percentile | CPU, mean |\n| --- | --- | --: | --: | --: |',
  );
  for (const tag of chosen.length ? chosen : tags()) {
    const slowest = await slowestControl(tag);
    if (!slowest) continue;
    const times = [median(slowest.times), quantile(slowest.times, 0.9), slowest.cpu].map((time) => time!.toFixed(1));
    console.log(`| \`${tag}\` | ${slowest.name} | ${times.join(' | ')} |`);
  }
  console.log(`\n${await browser.version()}; ${cpus().length} cores of ${cpus()[0].model}; load ${loadavg()[1]}`);
} finally {
  await Promise.all([browser.close(), server.close()]);
}
