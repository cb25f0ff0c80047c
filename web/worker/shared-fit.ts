// A large Vecchia fit on several workers. cpp/inference/sharing.hpp explains the rounds.
import type { Share } from '#core';
import { isList, isRecord } from '../lib/checks.js';
import type { Model } from '../lib/types/model.js';
import type { Progress } from './messages.js';
import { pool, type Control } from './pool.js';

/** Up to this many points, the rounds cost more than they save. */
const unsharedPoints = 20_000;

type Turn = Model | Pick<Share, 'passes'>;

function isWorthSharing(y: unknown, options: unknown = {}): boolean {
  if (pool.room < 2 || !isList(y) || y.length <= unsharedPoints || !isRecord(options)) return false;
  const { likelihood = 'gaussian', inference } = options;
  return (isRecord(likelihood) ? likelihood.type : likelihood) === 'gaussian' && inference !== 'exact';
}

/** The workers' passes differ only in the last, where each has summed every `turns.length`-th chunk. */
function joinPasses(turns: Pick<Share, 'passes'>[]): Share['passes'] {
  const lastOf = (part: number) => turns[part % turns.length].passes.at(-1)!.chunks;
  return [...turns[0].passes.slice(0, -1), { chunks: lastOf(0).map((_, chunk) => lastOf(chunk)[chunk]) }];
}

/** Each round starts the fit again, so its early reports have been heard before. */
function withoutReplays({ signal, onProgress }: Control): Control {
  let reached = -1;
  function report(progress: Progress) {
    if (progress.stage === 'fit') {
      if (progress.fraction <= reached) return;
      reached = progress.fraction;
    }
    onProgress?.(progress);
  }
  return { signal, onProgress: report };
}

export async function spreadFit(args: unknown[], control: Control): Promise<Model> {
  if (!isWorthSharing(args[1], args[2])) return pool.run('fit', args, control);
  const prepared = await pool.run('prepareFit', args, control);
  // Only the workers that other calls leave free: each has to find all the neighbours for itself.
  const parts = Math.max(1, pool.room);
  const [reporting, silent] = [withoutReplays(control), { signal: control.signal }];
  const passes: Share['passes'] = [];
  for (;;) {
    const turns = await Promise.all(
      Array.from({ length: parts }, (_, part) =>
        pool.run<Turn>('fitShare', [prepared, { passes, part, parts }], part === 0 ? reporting : silent),
      ),
    );
    if (!turns.every((turn) => 'passes' in turn)) return turns[0] as Model;
    passes.push(...joinPasses(turns));
  }
}
