import { describe, fail } from './checks.js';
import { asPartOf } from './engine.js';
import { fit } from './fit.js';
import { checkModelOptions, FIT_KEYS } from './structure.js';
import type { Candidate, SelectOptions } from './types/checking.js';
import type { Points, Responses } from './types/inputs.js';
import type { Kernel } from './types/kernel.js';
import type { Model } from './types/model.js';
import { crossValidate } from './validate.js';

const MAX_CANDIDATES = 100;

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

/** Fits the usual families, and the best of them with anisotropy, and ranks them by AIC, the best first. */
export function selectModel(x: Points, y: Responses, options: SelectOptions = {}): Candidate[] {
  checkModelOptions('selectModel options', options, [...FIT_KEYS.filter((key) => key !== 'kernel'), 'kernels']);
  const { kernels, ...fitOptions } = options;
  if (kernels !== undefined && !(Array.isArray(kernels) && kernels.length > 0 && kernels.length <= MAX_CANDIDATES)) {
    fail('invalid-option', `kernels must be an array of 1 to ${MAX_CANDIDATES} kernels, not ${describe(kernels)}.`);
  }
  const total = kernels?.length ?? USUAL.length + 2;
  const tried: { kernel: Kernel; candidate: Candidate }[] = [];
  function attempt(kernel: Kernel) {
    const model = asPartOf('fit', tried.length / total, 1 / total, () => fit(x, y, { ...fitOptions, kernel }));
    const { rmse, mae, coverage, meanSquaredZ, logScore } = crossValidate(model);
    const candidate = {
      name: nameOf(kernel),
      model,
      aic: model.aic,
      scores: { rmse, mae, coverage, meanSquaredZ, logScore },
    };
    tried.push({ kernel, candidate });
    tried.sort((a, b) => a.candidate.aic - b.candidate.aic);
  }
  for (const kernel of kernels ?? USUAL) attempt(kernel);
  if (!kernels) {
    const { model } = tried[0].candidate;
    if (model.data.dimensions <= 3) attempt({ type: 'spherical' });
    for (const kernel of stretched(tried[0].kernel, model)) attempt(kernel);
  }
  return tried.map(({ candidate }) => candidate);
}
