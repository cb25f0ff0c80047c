import type { Job } from '../../../figures/kit/index.js';
import { type EmpiricalVariogram, type FitOptions, type Kernel, KrigletError, type Model } from '../../../lib/index.js';
import { fit, selectModel, variogram } from '../../../worker/index.js';
import type { Dragged } from '../settings.js';
import { controlOf } from '../tasks.js';
import { covariateOption, fitArguments, sampleOf, spansOf, type Study } from './study.js';

/** Beyond these many rows, families are ranked on a sample, and only the chosen one is fitted to all. */
const RANKED_ROWS = { gaussian: 1000, latent: 400 };
export const VARIOGRAM_ROWS = 5000;
const YEAR = 365.25;

export interface Ranking {
  /** The lowest AIC first. */
  candidates: { name: string; model: Model }[];
  /** How many rows the candidates were fitted to. */
  rows: number;
}

/** The usual families, and then the best of them with each refinement that the data could call for. */
export async function rankModels(study: Study, job: Job<never>): Promise<Ranking> {
  const most = RANKED_ROWS[study.roles.kind === 'measurement' ? 'gaussian' : 'latent'];
  const sample = sampleOf(study, most);
  const usual = await selectModel(...fitArguments(study, controlOf(job, 0, 0.9), sample));
  const candidates: Ranking['candidates'] = usual.filter(({ model }) => !isStriped(model));
  for (const [suffix, refine] of refinements(study)) {
    const [{ name, model: best }] = candidates;
    const options = { ...familyOf(best), ...refine(familyOf(best).kernel), ...controlOf(job, 0.9, 1) };
    try {
      candidates.push({
        name: `${name}, ${suffix}`,
        model: await fit<Kernel['type']>(...fitArguments(study, options, sample)),
      });
    } catch (error) {
      // A refinement that these data cannot support is no candidate.
      if (!(error instanceof KrigletError)) throw error;
    }
    candidates.sort((first, second) => first.model.aic - second.model.aic);
  }
  return { candidates, rows: Math.min(most, study.complete.length) };
}

/** A chance alignment of a few samples can win by AIC, and would draw stripes across the whole map. */
const isStriped = ({ kernel }: Model) => 'anisotropy' in kernel && (kernel.anisotropy?.ratio ?? 1) < 1 / 20;

function refinements(study: Study): [suffix: string, refine: (kernel: Kernel) => FitOptions][] {
  const { roles, dated } = study;
  const [[first, last]] = spansOf(study);
  const all: ReturnType<typeof refinements> = [];
  if (roles.kind === 'count') all.push(['negative binomial', () => ({ likelihood: 'negativeBinomial' })]);
  if (dated && last - first > 2 * YEAR) {
    all.push([
      'yearly cycle',
      (kernel) => ({ kernel: { type: 'sum', terms: [kernel, { type: 'periodic', period: YEAR }] } }),
    ]);
  }
  return all;
}

/** The options that fit a model of the same form afresh. */
function familyOf({ kernel, likelihood, estimated }: Model) {
  const freed = structuredClone(kernel);
  for (const { path } of estimated) {
    const [root, ...keys] = path.split('.');
    const parent = keys.slice(0, -1).reduce<object>((node, key) => Reflect.get(node, key), freed);
    if (root === 'kernel') Object.assign(parent, { [keys.at(-1)!]: {} });
  }
  return { kernel: freed as Kernel, likelihood: likelihood.type };
}

/** The options that give exactly this model again, with nothing left to estimate but the mean. */
export function fixedOptions(model: Model): FitOptions {
  const { kernel, noiseVariance, mean, likelihood, transform, approximation, estimator, coordinates } = model;
  const own = likelihood.type === 'gaussian' ? { noiseVariance, transform } : { likelihood, approximation };
  return { kernel, ...own, mean, estimator, coordinates, inference: model.inference, neighbors: model.neighbors };
}

export const fitToAll = (study: Study, candidate: Model, job: Job<never>): Promise<Model> =>
  fit<Kernel['type']>(...fitArguments(study, { ...familyOf(candidate), ...controlOf(job) }));

export const withDragged = (model: Model, { noiseVariance, ...own }: Dragged): Model => ({
  ...model,
  kernel: { ...model.kernel, ...own },
  noiseVariance,
});

/** The work starts once the hand has paused. */
export async function fitDragged(study: Study, model: Model, dragged: Dragged, job: Job<never>): Promise<Model> {
  await new Promise((resume) => setTimeout(resume, 80));
  return fit<Kernel['type']>(
    ...fitArguments(study, { ...fixedOptions(withDragged(model, dragged)), ...controlOf(job) }),
  );
}

/** The long and the short axis of a directional model; for any other, all directions at once. */
export function directionsOf(model: Model | undefined): (number | undefined)[] {
  const angle = model && 'anisotropy' in model.kernel ? model.kernel.anisotropy?.angle : undefined;
  return angle === undefined ? [undefined] : [angle, (angle + 90) % 180];
}

/** Of what the trend and the covariates leave, on the model's scale; for presences and counts, of the rates. */
export function variogramsOf(study: Study, model: Model | undefined, job: Job<never>): Promise<EmpiricalVariogram[]> {
  const { axes, values, covariates } = sampleOf({ ...study, values: study.rates }, VARIOGRAM_ROWS);
  const { mean, coordinates, transform } = study.options;
  const scale = (model?.transform ?? transform) as Model['transform'];
  const options = { mean, coordinates, transform: scale, ...covariateOption(covariates), ...controlOf(job) };
  const directions = study.roles.kind === 'measurement' ? directionsOf(model) : [undefined];
  return Promise.all(directions.map((direction) => variogram({ columns: axes }, values, { ...options, direction })));
}
