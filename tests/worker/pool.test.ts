import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import * as kriglet from 'kriglet/worker';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { survey } from '../bench/inputs.js';
import { expectIdentical, known, unitGrid } from './support.js';

const { x, y } = survey(40, 1);
const slow = survey(3000, 2);
const startSlowFit = (control = {}) => kriglet.fit(slow.x, slow.y, { inference: 'exact', ...control });

/** The threads started since the test began. */
let threads = [];
process.on('worker', (thread) => threads.push(thread));

beforeEach(async () => {
  threads = [];
  await kriglet.init({ workers: 1 });
});

afterEach(() => {
  kriglet.terminate();
  vi.restoreAllMocks();
});

async function expectPoolToWork() {
  expect((await kriglet.covariance(known, [0.2]))[0]).toBeCloseTo(Math.exp(-1), 12);
}

/** Starts a slow fit, and waits until its worker has reported progress. */
async function whileFitting(control = {}) {
  let call;
  await new Promise((onProgress) => (call = startSlowFit({ ...control, onProgress })));
  return { call };
}

describe('aborting', () => {
  test('rejects with the reason before any timer runs, ends the busy worker, and leaves the pool working', async () => {
    const controller = new AbortController();
    const { call } = await whileFitting({ signal: controller.signal });
    const exited = once(threads[0], 'exit');
    const nextTimer = new Promise((resolve) => setTimeout(resolve));
    controller.abort('enough');
    expect(await Promise.race([call.catch((reason) => reason), nextTimer])).toBe('enough');
    await exited;
    await expectPoolToWork();
  });

  test('a signal that is already aborted sends nothing', async () => {
    const sent = vi.spyOn(Worker.prototype, 'postMessage');
    await expect(kriglet.fit(x, y, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' });
    expect(sent).not.toHaveBeenCalled();
  });

  test('a waiting call leaves the queue, and the one ahead of it finishes', async () => {
    const controller = new AbortController();
    const [first, second] = [kriglet.fit(x, y), startSlowFit({ signal: controller.signal })];
    controller.abort();
    await expect(second).rejects.toMatchObject({ name: 'AbortError' });
    expect((await first).converged).toBe(true);
    expect(threads).toHaveLength(1);
  });

  test('a map stops between its parts, and reports no more progress', async () => {
    const model = await kriglet.fit(x, y, known);
    const controller = new AbortController();
    const onProgress = vi.fn(() => controller.abort());
    const call = kriglet.predict(model, unitGrid(1000, 1000), { signal: controller.signal, onProgress });
    await expect(call).rejects.toMatchObject({ name: 'AbortError' });
    await expectPoolToWork();
    expect(onProgress).toHaveBeenCalledOnce();
  });

  test('many calls share a signal without a warning from Node', async () => {
    const warned = vi.spyOn(process, 'emitWarning');
    const { signal } = new AbortController();
    await Promise.all(Array.from({ length: 30 }, () => kriglet.fit(x, y, { ...known, signal })));
    expect(warned).not.toHaveBeenCalled();
  });
});

describe('progress', () => {
  test('of a shared map only rises, and ends at 1', async () => {
    await kriglet.init({ workers: 2 });
    const reports = [];
    await kriglet.krige(x, y, unitGrid(400, 400), {}, { onProgress: (progress) => reports.push(progress) });
    expect([...new Set(reports.map(({ stage }) => stage))]).toEqual(['fit', 'predict']);
    const fractions = reports.filter(({ stage }) => stage === 'predict').map(({ fraction }) => fraction);
    expect(fractions.length).toBeGreaterThan(3);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBe(1);
  });

  test('of a shared fit only rises, though each round starts the fit again', async () => {
    await kriglet.init({ workers: 2 });
    const { x, y } = survey(21_000, 3);
    const fractions = [];
    const onProgress = ({ stage, fraction }) => stage === 'fit' && fractions.push(fraction);
    await kriglet.fit(x, y, { kernel: { type: 'exponential' }, neighbors: 10, onProgress });
    expect(threads).toHaveLength(2);
    expect(fractions).toEqual([...new Set(fractions)].sort((a, b) => a - b));
    expect(fractions.at(-1)).toBe(1);
  });

  test('a listener that throws rejects the call with its error', async () => {
    const error = new Error('from the listener');
    const onProgress = () => {
      throw error;
    };
    await expect(startSlowFit({ onProgress })).rejects.toBe(error);
    await expectPoolToWork();
  });
});

describe('a worker that dies', () => {
  test('rejects its call clearly, and is replaced for the calls behind it', async () => {
    const model = await kriglet.fit(x, y, known);
    const before = await kriglet.predict(model, x);
    const { call } = await whileFitting();
    const waiting = kriglet.predict(model, x);
    threads[0].terminate();
    await expect(call).rejects.toMatchObject({
      code: 'worker-failed',
      message: expect.stringMatching(/^fit: .*exited/),
    });
    expectIdentical(await waiting, before);
  });

  test('while idle costs no call', async () => {
    await threads[0].terminate();
    await expectPoolToWork();
  });

  test('in the middle of a shared map rejects the whole map', async () => {
    await kriglet.init({ workers: 2 });
    const model = await kriglet.fit(x, y, known);
    const call = kriglet.predict(model, unitGrid(2000, 2000), { onProgress: () => threads[0].terminate() });
    await expect(call).rejects.toMatchObject({ code: 'worker-failed' });
    await expectPoolToWork();
  });
});

test('terminate() rejects running and waiting calls, and frees the memory', async () => {
  const { call } = await whileFitting();
  const outcomes = Promise.allSettled([call, kriglet.fit(x, y)]);
  kriglet.terminate();
  expect((await outcomes).map(({ reason }) => reason?.code)).toEqual(['worker-failed', 'worker-failed']);
  expect(kriglet.workerMemory()).toEqual([]);
  await expectPoolToWork();
});

test('the pool grows to its size and no further, and shrinks when told to', async () => {
  await kriglet.init({ workers: 3 });
  const models = await Promise.all(Array.from({ length: 12 }, (_, i) => kriglet.fit(x, y, { ...known, mean: i })));
  expect(models.map(({ mean }) => mean)).toEqual([...models.keys()]);
  expect(threads).toHaveLength(3);
  await kriglet.init({ workers: 1 });
  expect(kriglet.workerMemory()).toHaveLength(1);
});

describe("a model's observations", () => {
  const sentData = (spy) => spy.mock.calls.filter(([request]) => request.hold).length;

  test('are sent to a worker once, for clones and edited copies too', async () => {
    const model = await kriglet.fit(x, y, known);
    kriglet.terminate();
    const sent = vi.spyOn(Worker.prototype, 'postMessage');
    const [first, clone] = [await kriglet.predict(model, x), await kriglet.predict(structuredClone(model), x)];
    const noiseless = await kriglet.predict({ ...model, noiseVariance: 0 }, x);
    expect(sentData(sent)).toBe(1);
    expectIdentical(clone, first);
    expect(noiseless.mean[7]).toBeCloseTo(y[7], 8);
  });

  test('are sent again once many others have displaced them', async () => {
    const model = await kriglet.fit(x, y, known);
    const sent = vi.spyOn(Worker.prototype, 'postMessage');
    const before = await kriglet.predict(model, x);
    expect(sentData(sent)).toBe(0);
    for (let i = 0; i < 70; i++) await kriglet.fit(x, y.with(0, i), known);
    expectIdentical(await kriglet.predict(model, x), before);
    expect(sentData(sent)).toBe(1);
  });
});

test('changing the arguments of a waiting call changes nothing', async () => {
  const [values, options] = [Float64Array.from(y), structuredClone(known)];
  const calls = [kriglet.fit(x, values, options), kriglet.fit(x, values, options)];
  values.fill(0);
  options.kernel.variance = 5;
  for (const model of await Promise.all(calls)) expectIdentical(model, await kriglet.fit(x, y, known));
});

test.each([
  [() => kriglet.init({ workers: 0 }), /workers must be a whole number at least 1/],
  [() => kriglet.init({ worker: 2 }), /Did you mean 'workers'/],
  [() => kriglet.fit(x, y, { signal: new AbortController() }), /signal must be an AbortSignal/],
  [() => kriglet.fit(x, y, { onProgress: true }), /onProgress must be a function/],
])('refuses a bad control option: %#', async (call, message) => {
  await expect(call()).rejects.toMatchObject({ code: 'invalid-option', message: expect.stringMatching(message) });
});
