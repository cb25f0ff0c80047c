// The parts of `npm run bench:large` that run in the host being timed. Each starts from new workers.
import * as kriglet from '../../dist/esm/kriglet-worker.js';
import { square, survey } from './inputs.js';

const exponential = { kernel: { type: 'exponential' } };

/** Runs the steps in turn, each given the result of the one before, and times them in seconds. */
async function timeSteps(workers, ...steps) {
  await kriglet.init({ workers });
  const seconds = [];
  let result;
  for (const step of steps) {
    const start = performance.now();
    result = await step(result);
    seconds.push((performance.now() - start) / 1000);
  }
  const megabytes = Math.max(...kriglet.workerMemory()) / 1e6;
  kriglet.terminate();
  return { seconds, megabytes, result };
}

/** Fits n points given as rows, then maps n cells with variance. A browser reports only tasks over 50 ms. */
export async function fitAndMap(n, workers) {
  const { x, y } = survey(n, 1);
  await new Promise((resume) => setTimeout(resume, 500));
  const longTasks = [];
  const observer = new PerformanceObserver((list) =>
    longTasks.push(...list.getEntries().map(({ duration }) => duration)),
  );
  observer.observe({ type: 'longtask' });
  const { seconds, megabytes, result } = await timeSteps(
    workers,
    () => kriglet.fit(x, y, exponential),
    (model) => kriglet.predict(model, square(kriglet, n)),
  );
  await new Promise((resume) => setTimeout(resume, 100));
  observer.disconnect();
  if (!result.observation.variance.every((variance) => variance > 0)) throw new Error('A variance is not positive.');
  return { seconds, megabytes, longTasks };
}

/** Seconds for a million cells with variance from n points, once every worker has started. */
export async function map(n, workers) {
  const { x, y } = survey(n, 1);
  const model = await kriglet.fit(x, y, exponential);
  const predict = (cells) => () => kriglet.predict(model, square(kriglet, cells));
  return (await timeSteps(workers, predict(1e5), predict(1e6))).seconds[1];
}

/** Seconds to fit n measurements, presences or counts. */
export async function fit(n, likelihood, workers) {
  const data = survey(n, 1);
  const y = { gaussian: () => data.y, bernoulli: () => data.successes(1), poisson: data.counts }[likelihood]();
  return (await timeSteps(workers, () => kriglet.fit(data.x, y, { ...exponential, likelihood }))).seconds[0];
}

/** Fits the rows `[x, y, value]` of `known` with a linear trend, and predicts those of `unknown`. */
export function fillGaps(known, unknown, kernel) {
  const sites = (rows) => rows.map((row) => row.slice(0, 2));
  const [x, y, targets] = [sites(known), known.map((row) => row[2]), sites(unknown)];
  return timeSteps(
    1,
    () => kriglet.fit(x, y, { kernel, mean: 'linear' }),
    (model) => kriglet.predict(model, targets),
  );
}
