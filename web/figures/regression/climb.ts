import { fit } from '../../lib/index.js';
import { optionsFor, scalesOf, type Held, type Scales } from './model.js';
import type { Sample } from './sample.js';

/** The fit with some parameters held at `start`, the fit that sets out from there, and the trail between them. */
export function climb(sample: Sample, start: Held) {
  const heldOptions = optionsFor(sample, 'rbf', start);
  const held = fit(sample.x, sample.y, heldOptions);
  const first = scalesOf(held);
  const freedOptions = {
    kernel: { type: 'rbf', lengthScale: { start: first.lengthScale }, variance: { start: held.kernel.variance } },
    noiseVariance: { start: held.noiseVariance },
    mean: heldOptions.mean,
  } as const;
  const freed = fit(sample.x, sample.y, freedOptions);
  const trace = freed.trace.map(({ values }): Scales => {
    const at = (path: string) => values[freed.estimated.findIndex((parameter) => parameter.path === path)];
    return {
      lengthScale: at('kernel.lengthScale'),
      signalSd: Math.sqrt(at('kernel.variance')),
      noiseSd: Math.sqrt(at('noiseVariance')),
    };
  });
  // The optimiser also tries starts of its own, and its trace is that of the best climb. Its first move, which scales
  // both variances by the best factor, needs no search and is not in the trace.
  const isFromStart = Math.abs(trace[0]?.lengthScale / first.lengthScale - 1) < 1e-6;
  return { held, heldOptions, freed, freedOptions, isFromStart, trail: isFromStart ? [first, ...trace] : trace };
}
