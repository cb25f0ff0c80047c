// The pool on real Web Workers. The functions given to `inPage` run there, with the built worker entry.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { fromRoot } from '../../tools/paths.js';
import { browserNames, openTab, serve } from '../browser/support/index.js';

describe.each(browserNames)('%s', (name) => {
  let server, tab;

  beforeAll(async () => {
    [server, tab] = await Promise.all([serve(fromRoot()), openTab(name)]);
    await tab.goto(`${server.url}tests/bench/blank.html`);
  });
  afterAll(() => Promise.all([tab?.close(), server?.close()]));

  const modules = "[import('/dist/esm/kriglet-worker.js'), import('./inputs.js')]";
  const inPage = (work) => tab.evaluate(`Promise.all(${modules}).then((modules) => (${work})(...modules))`);

  test('a map is the same on one worker and on two, and reports its progress', async () => {
    const outcome = await inPage(async (kriglet, { survey, square }) => {
      const { x, y } = survey(50, 1);
      const [maps, fractions] = [[], []];
      for (const workers of [1, 2]) {
        await kriglet.init({ workers });
        const onProgress = ({ fraction }) => fractions.push(fraction);
        maps.push((await kriglet.krige(x, y, square(kriglet, 90_000), {}, { onProgress })).upper);
      }
      const equalCells = maps[0].filter((value, i) => value === maps[1][i]).length;
      return { equalCells, workers: kriglet.workerMemory().length, lastFraction: fractions.at(-1) };
    });
    expect(outcome).toEqual({ equalCells: 90_000, workers: 2, lastFraction: 1 });
  });

  test('an aborted fit rejects, and its only worker is replaced for the next call', async () => {
    const outcome = await inPage(async (kriglet, { survey }) => {
      await kriglet.init({ workers: 1 });
      const { x, y } = survey(3000, 1);
      const controller = new AbortController();
      const options = { inference: 'exact', signal: controller.signal, onProgress: () => controller.abort() };
      const aborted = await kriglet.fit(x, y, options).catch((error) => error.name);
      const refused = await kriglet.fit(x, []).catch((error) => error instanceof kriglet.KrigletError && error.code);
      return { aborted, refused };
    });
    expect(outcome).toEqual({ aborted: 'AbortError', refused: 'invalid-input' });
  });
});
