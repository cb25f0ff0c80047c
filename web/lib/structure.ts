// A model's structure, read from the options of a fit or from the model itself.
import type { CoreFit, CoreModel, CoreStructure } from '#core';
import { checkChoice, checkNumber, checkOptions, describe, fail, isArrayOf, isRecord } from './checks.js';
import { coreData, isStoredData } from './data.js';
import { isIntrinsic, leastDimensions, MAX_PARAMETERS, readCovariance } from './kernel.js';
import { addParameter, fixedValues } from './parameters.js';
import type { KernelType } from './types/kernel.js';
import type { FitOptions, LikelihoodOptions, Mean, Model, TransformOptions } from './types/model.js';
import type { StoredData } from './types/stored.js';

const LIKELIHOOD_OPTIONS = {
  gaussian: [],
  bernoulli: ['link'],
  binomial: ['link'],
  poisson: [],
  negativeBinomial: ['dispersion'],
};

const STRUCTURE_KEYS = [
  'kernel',
  'noiseVariance',
  'mean',
  'likelihood',
  'transform',
  'approximation',
  'estimator',
  'coordinates',
  'inference',
  'neighbors',
];
const RESULT_KEYS = [
  'labels',
  'coefficients',
  'coefficientNames',
  'coefficientStandardErrors',
  'logLikelihood',
  'aic',
  'estimated',
  'trace',
  'converged',
  'evaluations',
  'warnings',
  'data',
  'objective',
];

export const FIT_KEYS = [...STRUCTURE_KEYS, 'covariates', 'exposure', 'trials'];

/** As `checkOptions`, but a model or a fitted variogram may be spread into the options whole. */
export function checkModelOptions(name: string, options: unknown, allowed: readonly string[]): void {
  const isResult = isRecord(options) && 'warnings' in options;
  checkOptions(name, options, allowed, isResult ? [...STRUCTURE_KEYS, ...RESULT_KEYS] : []);
}

export function readLikelihood(given: FitOptions['likelihood'] = 'gaussian'): LikelihoodOptions {
  const options = isRecord(given) ? given : { type: given };
  const type = checkChoice('likelihood', options.type, Object.keys(LIKELIHOOD_OPTIONS) as LikelihoodOptions['type'][]);
  const own: string[] = LIKELIHOOD_OPTIONS[type];
  checkOptions('likelihood', options, ['type', ...own]);
  const { link = 'logit', dispersion } = options as LikelihoodOptions;
  if (own.includes('link')) return { type, link: checkChoice('likelihood.link', link, ['logit', 'probit']) };
  return dispersion === undefined ? { type } : { type, dispersion };
}

function readTransform(given: FitOptions['transform']): TransformOptions | undefined {
  if (given === undefined) return undefined;
  const options = (isRecord(given) ? given : { type: given }) as TransformOptions;
  const type = checkChoice('transform', options.type, ['log', 'sqrt', 'boxCox']);
  checkOptions('transform', options, type === 'boxCox' ? ['type', 'shift', 'lambda'] : ['type', 'shift']);
  const { shift = 0, lambda } = options;
  return {
    type,
    shift: checkNumber('transform.shift', shift, { min: -1e60, max: 1e60 }),
    ...(lambda !== undefined && { lambda }),
  };
}

function readMean(mean: unknown = 'constant'): Mean {
  if (typeof mean === 'number') return checkNumber('mean', mean, { min: -1e60, max: 1e60 });
  if (mean === 'constant' || mean === 'linear' || mean === 'quadratic') return mean;
  return fail('invalid-option', `mean must be a number, 'constant', 'linear' or 'quadratic', not ${describe(mean)}.`);
}

export type Structure = ReturnType<typeof readStructure>;

export function readStructure(options: FitOptions) {
  const likelihood = readLikelihood(options.likelihood);
  const isGaussian = likelihood.type === 'gaussian';
  const misplaced = isGaussian
    ? options.approximation && 'approximation'
    : options.transform
      ? 'transform'
      : options.noiseVariance && 'noiseVariance';
  if (misplaced) {
    const remedy = misplaced === 'noiseVariance' ? ' For extra variation, add a nugget term to the kernel.' : '';
    fail('invalid-option', `${misplaced} does not go with the likelihood '${likelihood.type}'.${remedy}`);
  }
  const covariance = readCovariance(options.kernel, options.noiseVariance, isGaussian);
  const { parameters, kernel } = covariance.spec;
  const transform = readTransform(options.transform);
  const {
    approximation = isGaussian || likelihood.link ? 'laplace' : 'corrected',
    estimator = isIntrinsic(kernel) ? 'reml' : 'ml',
    coordinates = 'cartesian',
    inference = 'auto',
    neighbors = 30,
  } = options;
  const mean = readMean(options.mean);
  checkChoice('coordinates', coordinates, ['cartesian', 'lonlat']);

  const spec: CoreStructure = {
    parameters,
    kernel,
    noise: covariance.spec.noise,
    dispersion:
      likelihood.type === 'negativeBinomial'
        ? addParameter(parameters, 'likelihood.dispersion', likelihood.dispersion)
        : undefined,
    lambda: transform?.type === 'boxCox' ? addParameter(parameters, 'transform.lambda', transform.lambda) : undefined,
    likelihood: likelihood.type,
    link: likelihood.link,
    transform: transform?.type,
    shift: transform?.shift,
    restricted: checkChoice('estimator', estimator, ['ml', 'reml']) === 'reml',
    corrected: checkChoice('approximation', approximation, ['laplace', 'corrected']) === 'corrected',
    inference: checkChoice('inference', inference, ['exact', 'vecchia', 'auto']),
    neighbors: checkNumber('neighbors', neighbors, { min: 1, max: 1000, integer: true }),
    mayWiden: inference === 'auto' && options.neighbors === undefined,
    mayCorrect: options.approximation === undefined,
  };

  /** The fields of a model that say what it is. */
  function fitted<T extends KernelType>({ values, ...used }: CoreFit) {
    const { dispersion, lambda } = spec;
    return {
      ...covariance.fitted<T>(values),
      mean,
      likelihood: {
        ...likelihood,
        ...(dispersion !== undefined && { dispersion: values[dispersion] }),
      } as Model['likelihood'],
      ...(transform && {
        transform: { ...transform, ...(lambda !== undefined && { lambda: values[lambda] }) } as Model['transform'],
      }),
      ...(!isGaussian && { approximation: used.corrected ? ('corrected' as const) : ('laplace' as const) }),
      estimator,
      coordinates,
      inference: used.inference,
      ...(used.inference === 'vecchia' && { neighbors: used.neighbors }),
    };
  }
  return { spec, mean, coordinates, fitted };
}

/** A prior has no dimension of its own, and takes that of its targets. */
export function coreModel(
  { spec, mean, coordinates }: Structure,
  data: StoredData,
  targetDimensions?: number,
): CoreModel {
  const dimensions =
    data.dimensions || (coordinates === 'lonlat' ? 2 : (targetDimensions ?? leastDimensions(spec.kernel)));
  const dataKey = JSON.stringify([data.fingerprint, data.covariateColumns, dimensions, mean, coordinates]);
  const { kernel, likelihood, link, transform, shift, restricted } = spec;
  return {
    ...spec,
    dataKey,
    data: () => coreData(data, dimensions, mean, coordinates),
    key: dataKey + JSON.stringify([kernel, likelihood, link, transform, shift, restricted]),
    values: spec.parameters.map(({ value = NaN }) => value),
  };
}

/** Reads a model as it stands now, since a caller may have changed its parameters. */
export function readModel(model: Model): Structure {
  if (!isRecord(model) || !isStoredData(model.data)) {
    const remedy = isRecord(model) && 'data' in model ? ' Keep one with saveModel, not JSON.stringify.' : '';
    fail(
      'invalid-model',
      `model must come from fit, prior or loadModel; this is ${describe(model)} without a model's data.${remedy}`,
    );
  }
  checkChoice('inference', model.inference, ['exact', 'vecchia']);
  const structure = readStructure(model);
  fixedValues(structure.spec.parameters);
  if (model.data.dimensions === 0 && typeof model.mean !== 'number')
    fail('invalid-model', "A prior's mean must be a number.");
  return structure;
}

/** The model with its estimated parameters free again, starting where they stand. */
export function withEstimates(core: CoreModel, { estimated }: Model): CoreModel {
  if (!isArrayOf(estimated, 3 * MAX_PARAMETERS, isRecord))
    fail('invalid-model', "The model's list of estimated parameters is damaged.");
  const parameters = core.parameters.map((parameter) => {
    const own = estimated.find(({ path }) => path === parameter.path);
    const { value = NaN } = parameter;
    if (!own) return parameter;
    if (!(typeof own.min === 'number' && typeof own.max === 'number' && own.min <= own.max))
      fail('invalid-model', `The bounds of ${parameter.path} are damaged.`);
    return { ...parameter, estimated: true, min: Math.min(own.min, value), max: Math.max(own.max, value) };
  });
  return { ...core, parameters, estimatedKey: JSON.stringify(parameters) };
}
