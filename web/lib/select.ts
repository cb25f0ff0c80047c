import { describe, fail, isArrayOf, isRecord } from './checks.js';
import { asPartOf } from './engine.js';
import { fit } from './fit.js';
import { isIntrinsic, readCovariance } from './kernel.js';
import { checkModelOptions, FIT_KEYS } from './structure.js';
import type { Candidate, SelectOptions } from './types/checking.js';
import type { Points, Responses } from './types/inputs.js';
import type { Kernel } from './types/kernel.js';
import type { Model } from './types/model.js';
import { crossValidate } from './validate.js';

const MAX_CANDIDATES = 100;

/** A lead in AIC that leaves the other model next to no support. */
const DECISIVE = 10;

const USUAL: Kernel[] = [
  { type: 'exponential' },
  { type: 'matern', nu: 1.5 },
  { type: 'matern', nu: 2.5 },
  { type: 'rbf' },
];

const NAMES: Record<string, string | undefined> = { rbf: 'Gaussian (RBF)', matern: 'Matérn' };

function nameOf(kernel: Kernel): string {
  if ('terms' in kernel) return kernel.terms.map(nameOf).join(kernel.type === 'sum' ? ' + ' : ' × ');
  const words = kernel.type.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  const name = NAMES[kernel.type] ?? words[0].toUpperCase() + words.slice(1);
  const nu = kernel.type === 'matern' ? (kernel.nu ?? 1.5) : undefined;
  const smoothness = typeof nu !== 'number' ? '' : nu % 1 === 0.5 ? ` ${2 * nu}/2` : ` ${nu}`;
  const isStretched = kernel.anisotropy || ('lengthScale' in kernel && Array.isArray(kernel.lengthScale));
  return name + smoothness + (isStretched ? ', anisotropic' : '');
}

/** A kernel that may vary more along some directions than others, where the coordinates allow that. */
function stretched(kernel: Kernel, { data: { dimensions }, coordinates }: Model): Kernel[] {
  if (dimensions === 1 || dimensions > 10 || coordinates === 'lonlat') return [];
  const stretch =
    dimensions === 2 ? { anisotropy: {} } : { lengthScale: Array.from({ length: dimensions }, () => ({})) };
  return [{ ...kernel, ...stretch } as Kernel];
}

/** Fits the usual families, with and without anisotropy, and ranks them by AIC, the best first. */
export function selectModel(x: Points, y: Responses, options: SelectOptions = {}): Candidate[] {
  checkModelOptions('selectModel options', options, [...FIT_KEYS.filter((key) => key !== 'kernel'), 'kernels']);
  const { kernels, ...fitOptions } = options;
  if (kernels !== undefined && !(isArrayOf(kernels, MAX_CANDIDATES, isRecord) && kernels.length > 0)) {
    fail('invalid-option', `kernels must be an array of 1 to ${MAX_CANDIDATES} kernels, not ${describe(kernels)}.`);
  }
  // A power variogram has only a restricted likelihood, and AIC compares likelihoods of one kind.
  if (kernels?.some((kernel) => isIntrinsic(readCovariance(kernel).spec.kernel))) fitOptions.estimator ??= 'reml';
  const total = kernels?.length ?? USUAL.length + 3;
  let fitted = 0;
  function attempt(kernel: Kernel) {
    const model = asPartOf('fit', fitted++ / total, 1 / total, () => fit(x, y, { ...fitOptions, kernel }));
    const { rmse, mae, coverage, meanSquaredZ, logScore } = crossValidate(model);
    const scores = { rmse, mae, coverage, meanSquaredZ, logScore };
    return { kernel, candidate: { name: nameOf(kernel), model, aic: model.aic, scores } };
  }
  const tried = (kernels ?? USUAL).map(attempt);
  const ranked = () => tried.sort((a, b) => a.candidate.aic - b.candidate.aic);
  if (!kernels) {
    const { model } = tried[0].candidate;
    if (model.data.dimensions <= 3) tried.push(attempt({ type: 'spherical' }));
    const [{ kernel: best }] = ranked();
    tried.push(...stretched(USUAL[0], model).map(attempt));
    // A smoother family, once stretched, wins narrowly by drawing streaks through outliers, and then predicts worse.
    const bar = ranked()[0].candidate.aic - DECISIVE;
    const smoother = best === USUAL[0] ? [] : stretched(best, model).map(attempt);
    tried.push(...smoother.filter(({ candidate }) => candidate.aic < bar));
  }
  return ranked().map(({ candidate }) => candidate);
}
