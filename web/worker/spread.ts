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
  /** Each part's share of the work. */
  weights: number[];
  argumentsOf(index: number): unknown[];
  collect(result: Result, index: number): void;
  join(): Result;
}

/** Runs a call in parts, only as many at a time as there are workers, so that other calls can come between them. */
async function runParts<Result>(name: string, args: unknown[], job: Job<Result>, control: Control): Promise<Result> {
  const { weights } = job;
  const total = weights.reduce((sum, weight) => sum + weight);
  const done = weights.map(() => 0);
  let next = 0;

  function advance(index: number, fraction: number) {
    control.signal?.throwIfAborted();
    done[index] = Math.max(done[index], fraction * weights[index]);
    control.onProgress?.({ stage: name, fraction: done.reduce((sum, each) => sum + each) / total });
  }

  async function work() {
    while (next < weights.length) {
      const index = next++;
      const onProgress = ({ stage, fraction }: Progress) => advance(index, stage === name ? fraction : 0);
      job.collect(await pool.run<Result>(name, job.argumentsOf(index), { ...control, onProgress }), index);
      advance(index, 1);
    }
  }

  try {
    await Promise.all(Array.from({ length: pool.size }, work));
    return job.join();
  } catch (error) {
    if (!(error instanceof KrigletError) || error.code === 'worker-failed') throw error;
    // A part's refusal speaks of the part's rows and sizes. The whole call is refused too, in the caller's terms.
    next = weights.length;
    return pool.run(name, args, control);
  }
}

export async function spreadPredict(args: unknown[], control: Control): Promise<MeanPrediction> {
  const [model, x, options] = args;
  const parts = partsOf(x, options);
  if (parts.length < 2) return pool.run('predict', args, control);
  const whole = joinParts(countTargets(x));
  const job: Job<MeanPrediction> = {
    weights: parts.map(({ first, end }) => end - first),
    argumentsOf: (index) => [model, ...argumentsOf(parts[index], x, options)],
    collect: (result, index) => whole.add(result, parts[index].first),
    join: whole.result,
  };
  return runParts('predict', args, job, control);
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
  const [model, x] = args;
  const options: SimulateOptions = args[2] ?? {};
  const { draws = 1, firstDraw = 0, normals, seed = Math.floor(Math.random() * 2 ** 53) } = options;
  const isPlain = Number.isInteger(draws) && Number.isInteger(firstDraw) && normals === undefined;
  const count = isPlain ? Math.min(pool.size, draws, Math.floor((draws * countTargets(x)) / valuesPerWorker)) : 1;
  if (count < 2) return pool.run('simulate', args, control);
  const start = (index: number) => Math.floor((index * draws) / count);
  const weights = Array.from({ length: count }, (_, index) => start(index + 1) - start(index));
  const results: Float64Array[][] = [];
  const job: Job<Float64Array[]> = {
    weights,
    argumentsOf: (index) => [
      model,
      x,
      { ...options, seed, draws: weights[index], firstDraw: firstDraw + start(index) },
    ],
    collect: (result, index) => (results[index] = result),
    join: () => results.flat(),
  };
  return runParts('simulate', args, job, control);
}
