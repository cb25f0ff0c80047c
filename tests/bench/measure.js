// The part of `npm run bench` that runs in the host being timed: Node or a browser.
import * as maps from '../../dist/esm/kriglet-maps.js';
import * as worker from '../../dist/esm/kriglet-worker.js';
import * as direct from '../../dist/esm/kriglet.js';
import { cases } from './cases.js';
import { mapCases } from './map-cases.js';

/** Milliseconds after which a case is not repeated again. */
const budget = 150;
const all = [...cases, ...mapCases];

/** The median time in ms. Every run has new data, so that no cache answers for it. */
async function time(api, prepare, n) {
  const times = [];
  for (const start = performance.now(); times.length < 15 && performance.now() - start < budget;) {
    const work = await prepare(api, n, times.length + 1);
    const before = performance.now();
    await work();
    times.push(performance.now() - before);
  }
  return times.sort((a, b) => a - b)[(times.length - 1) >> 1];
}

/** Small then large, after a run that lets the engine optimise. */
async function timeBothSizes(api, prepare, n) {
  await (
    await prepare(api, n, 99)
  )();
  return [await time(api, prepare, n), await time(api, prepare, 10 * n)];
}

export const names = all.map(([name]) => name);

/** The public functions that no case is named after. */
export const untimed = Object.keys({ ...direct, ...maps }).filter(
  (name) => !['init', 'KrigletError'].includes(name) && !names.some((each) => each.split(':')[0] === name),
);

/** Module memory only grows, so in a new worker its size at the end is the case's peak. */
export async function measure(name, entries) {
  const entry = all.find(([each]) => each === name);
  const [, n, growth, prepare] = entry;
  const result = { n, growth };
  await direct.init();
  if (entries.includes('direct')) result.direct = await timeBothSizes({ ...direct, ...maps }, prepare, n);
  if (entries.includes('worker') && cases.includes(entry)) {
    await worker.init({ workers: 1 });
    result.worker = await timeBothSizes(worker, prepare, n).finally(() => {
      [result.bytes] = worker.workerMemory();
      worker.terminate();
    });
  }
  return result;
}
