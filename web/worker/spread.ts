// The calls whose work is shared between workers.
import { KrigletError } from '../lib/errors.js';
import { joinParts } from '../lib/join.js';
import type { Model } from '../lib/types/model.js';
import type { MeanPrediction, SimulateOptions } from '../lib/types/prediction.js';
import type { Progress } from './messages.js';
import { argumentsOf, countTargets, partsOf } from './parts.js';
import { pool, type Control } from './pool.js';

/** Simulated values below which a further worker costs more than it saves. */
const valuesPerWorker = 2 ** 18;

interface Job<Result> {
  name: string;
  /** Each part's share of the work. */
  weights: number[];
  argumentsOf(index: number): unknown[];
  collect(result: Result, index: number): void;
}

/** Runs a job's parts, only as many at a time as there are workers, so that other calls can come between them. */
async function runParts<Result>({ name, weights, argumentsOf, collect }: Job<Result>, control: Control) {
  const total = weights.reduce((sum, weight) => sum + weight);
  const done = weights.map(() => 0);
  let next = 0;
  let hasFailed = false;

  function advance(index: number, fraction: number) {
    done[index] = Math.max(done[index], fraction * weights[index]);
    if (!hasFailed) control.onProgress?.({ stage: name, fraction: done.reduce((sum, each) => sum + each) / total });
  }

  async function work() {
    while (next < weights.length && !hasFailed) {
      const index = next++;
      const onProgress = ({ stage, fraction }: Progress) => advance(index, stage === name ? fraction : 0);
      collect(await pool.run<Result>(name, argumentsOf(index), { ...control, onProgress }), index);
      advance(index, 1);
    }
  }

  await Promise.all(Array.from({ length: pool.size }, work)).catch((error) => {
    hasFailed = true;
    throw error;
  });
}

export async function spreadPredict(args: unknown[], control: Control): Promise<MeanPrediction> {
  const [model, x, options] = args;
  const parts = partsOf(x, options);
  if (parts.length < 2) return pool.run('predict', args, control);
  const whole = joinParts(countTargets(x));
  const job: Job<MeanPrediction> = {
    name: 'predict',
    weights: parts.map(({ first, end }) => end - first),
    argumentsOf: (index) => [model, ...argumentsOf(parts[index], x, options)],
    collect: (result, index) => whole.add(result, parts[index].first),
  };
  try {
    await runParts(job, control);
  } catch (error) {
    // A part would name a bad row by its place in the part. The whole call is refused as quickly, with the caller's row.
    if (error instanceof KrigletError && error.code.startsWith('invalid-')) return pool.run('predict', args, control);
    throw error;
  }
  return whole.result();
}

export async function spreadKrige(args: unknown[], control: Control): Promise<MeanPrediction> {
  const [x, y, targets, fitOptions, predictOptions] = args;
  if (partsOf(targets, predictOptions).length < 2) return pool.run('krige', args, control);
  const model = await pool.run<Model>('krigingModel', [x, y, fitOptions, predictOptions], control);
  const prediction = await spreadPredict([model, targets, predictOptions], control);
  return { ...prediction, warnings: [...model.warnings, ...prediction.warnings] };
}

/** Each worker sets up the same factorisation, so there is one part a worker. A draw does not depend on its part. */
export async function spreadSimulate(args: unknown[], control: Control): Promise<Float64Array[]> {
  const [model, x, options] = args;
  const {
    draws = 1,
    firstDraw = 0,
    normals,
    seed = Math.floor(Math.random() * 2 ** 53),
  }: SimulateOptions = options ?? {};
  const isPlain = Number.isInteger(draws) && Number.isInteger(firstDraw) && normals === undefined;
  const count = isPlain ? Math.min(pool.size, draws, Math.floor((draws * countTargets(x)) / valuesPerWorker)) : 1;
  if (count < 2) return pool.run('simulate', args, control);
  const start = (index: number) => Math.floor((index * draws) / count);
  const weights = Array.from({ length: count }, (_, index) => start(index + 1) - start(index));
  const results: Float64Array[][] = [];
  const job: Job<Float64Array[]> = {
    name: 'simulate',
    weights,
    argumentsOf: (index) => [
      model,
      x,
      { ...(options as object), seed, draws: weights[index], firstDraw: firstDraw + start(index) },
    ],
    collect: (result, index) => (results[index] = result),
  };
  await runParts(job, control);
  return results.flat();
}
