// From the reader's choices to results. Each step runs again only when something that it depends on has changed.
import { quantile } from 'd3-array';
import { rounded } from '../../../figures/kit/index.js';
import type { Model, Prediction } from '../../../lib/index.js';
import { crossValidate, predict, simulate } from '../../../worker/index.js';
import type { LayerName, Work } from '../settings.js';
import { controlOf, type Outcome, type Tasks } from '../tasks.js';
import { directionsOf, fitDragged, fitToAll, rankModels, variogramsOf } from './models.js';
import { covariateOption, spansOf, type Study } from './study.js';
import { crsOf, type Targets, targetsOf, typedNumber } from './targets.js';

const KM_PER_DEGREE = 111.195;

/** A finished map or curve, with all that went into it. */
export interface Surface {
  model: Model;
  targets: Targets;
  threshold: number;
  exceeder: Work['display']['exceeder'];
  prediction: Prediction;
  layers: Partial<Record<LayerName, Float64Array>> & { estimate: Float64Array };
}

/** The value, or the error, of the first step that has not given one. */
const after = <Value, Next>({ value, error }: Outcome<Value>, next: (value: Value) => Outcome<Next>): Outcome<Next> =>
  value === undefined ? { error } : next(value);

export type Analysis = ReturnType<typeof analyse>;

export function analyse(study: Study, work: Work, tasks: Tasks) {
  const { choice, display } = work;
  const ranking = choice.saved ? undefined : tasks.job('Comparing models', [study], (job) => rankModels(study, job));
  const fitted = after(ranking ?? {}, ({ candidates, rows }) => {
    const { model } = candidates[choice.rank];
    if (rows === study.complete.length) return { value: model };
    return tasks.job('Fitting to all rows', [model], (job) => fitToAll(study, model, job));
  });
  const best: Outcome<Model> = choice.saved ? { value: choice.saved } : fitted;
  const { dragged } = choice;
  const model = after(best, (value) =>
    dragged
      ? tasks.job('Applying parameters', [value, dragged], (job) => fitDragged(study, value, dragged, job))
      : best,
  );

  // Box–Cox has no scale until λ is fitted.
  const variogramInputs = [study, directionsOf(best.value)[0], best.value?.transform?.lambda];
  const variograms =
    study.roles.transform === 'boxCox' && !best.value
      ? {}
      : tasks.job('Computing the variogram', variogramInputs, (job) => variogramsOf(study, best.value, job));

  const { area, cellSize, held, folds } = display;
  const targetInputs = [study, area, cellSize, held, work.boundary, work.covariateGrid, work.boundary && crsOf(work)];
  const targets = tasks.memo('targets', targetInputs, () => targetsOf(study, work));
  const surface = after(targets, (where) => (model.value ? surfaceOf(study, model.value, where, work, tasks) : {}));

  const blockSize = blockSizeOf(study);
  const check = after({ value: model.value }, (value) =>
    tasks.job('Cross-validating', [value, folds], (job) =>
      crossValidate(value, { folds: folds === 'rows' ? 'loo' : { blockSize }, ...controlOf(job) }),
    ),
  );
  return { study, ranking, best, model, variograms, targets, surface, check, blockSize };
}

function surfaceOf(study: Study, model: Model, targets: Targets, { display }: Work, tasks: Tasks): Outcome<Surface> {
  const { exceeder, seed, layer, limit } = display;
  const options = covariateOption(targets.covariates);
  const limitOf = () => typedNumber('The limit', limit) ?? defaultLimit(study, exceeder);

  return after(tasks.memo('limit', [study, limit, exceeder], limitOf), (threshold) => {
    const predicted = tasks.job('Predicting', [model, targets, threshold], (job) =>
      predict(model, targets.points, { ...options, threshold, ...controlOf(job) }),
    );
    const drawn: Outcome<Float64Array[]> =
      layer === 'simulation'
        ? tasks.job('Simulating', [model, targets, seed], (job) =>
            simulate(model, targets.points, { ...options, seed, scale: 'mean', ...controlOf(job) }),
          )
        : tasks.memo('no draws', [], () => []);
    return after(predicted, (prediction) =>
      after(drawn, ([simulation]) =>
        tasks.memo('surface', [prediction, simulation, exceeder], () => {
          const { mean: estimate, lower, upper, latent, observation } = prediction;
          const { exceedance } = exceeder === 'sample' ? observation : prediction;
          const sd = latent.variance.map(Math.sqrt);
          const layers = { estimate, lower, upper, sd, exceedance, ...(simulation && { simulation }) };
          return { model, targets, threshold, exceeder, prediction, layers };
        }),
      ),
    );
  });
}

/** A round value near the upper quartile; for a new count, whether there is anything at all. */
function defaultLimit({ roles, rates }: Study, exceeder: Surface['exceeder']): number {
  if (roles.kind === 'presence' || roles.kind === 'proportion') return 0.5;
  if (roles.kind === 'count' && exceeder === 'sample') return 0;
  const [low, high] = [0.25, 0.75].map((share) => quantile(rates, share)!);
  const digits = 2 + Math.max(0, Math.floor(Math.log10(Math.abs(high) / (high - low))) || 0);
  return rounded(high || quantile(rates, 1)! / 2, Math.min(digits, 10));
}

/** In the model's unit of distance. */
export const distancePerUnit = ({ roles }: Study) => (roles.layout === 'lonlat' ? KM_PER_DEGREE : 1);

/** Blocks part a map into about 25, and a line into 10. */
function blockSizeOf(study: Study): number {
  const sides = spansOf(study).map(([low, high]) => high - low);
  return rounded((distancePerUnit(study) * Math.max(...sides)) / (sides.length === 1 ? 10 : 5), 2);
}
