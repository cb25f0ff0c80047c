import type { CoreFit, Share } from '#core';
import { fail } from './checks.js';
import { noData, readData } from './data.js';
import { call } from './engine.js';
import { fixedValues } from './parameters.js';
import { checkModelOptions, coreModel, FIT_KEYS, readLikelihood, readStructure, type Structure } from './structure.js';
import type { Points, Responses } from './types/inputs.js';
import type { KernelType } from './types/kernel.js';
import type { FitOptions, Model, PriorOptions } from './types/model.js';
import type { StoredData } from './types/stored.js';

function modelOf<T extends KernelType>(
  structure: Structure,
  data: StoredData,
  found: CoreFit,
  labels?: Model['labels'],
): Model<T> {
  const { values, min, max, logLikelihood = NaN, converged, evaluations, warnings } = found;
  const {
    coefficients = new Float64Array(),
    coefficientNames = [],
    coefficientStandardErrors = new Float64Array(),
  } = found;
  const { parameters } = structure.spec;
  const places = [...parameters.keys()].filter((place) => parameters[place].estimated);
  const trace = [...found.trace, { values, logLikelihood }].map((step) => ({
    values: places.map((place) => step.values[place]),
    logLikelihood: step.logLikelihood,
  }));
  return {
    ...structure.fitted<T>(found),
    coefficients,
    coefficientNames,
    coefficientStandardErrors,
    logLikelihood,
    aic: 2 * (places.length + coefficients.length - logLikelihood),
    estimated: places.map((place) => ({ path: parameters[place].path, min: min[place], max: max[place] })),
    trace,
    converged,
    evaluations,
    warnings,
    ...(labels && { labels }),
    data,
  };
}

/** A fit's checked data, and its options without the arrays that went into that. */
export function prepareFit(x: Points, y: Responses, options: FitOptions = {}) {
  checkModelOptions('fit options', options, FIT_KEYS);
  const { data, labels, meanNoise } = readData(x, y, readLikelihood(options.likelihood).type, options);
  const {
    kernel,
    noiseVariance,
    mean,
    likelihood,
    transform,
    approximation,
    estimator,
    coordinates,
    inference,
    neighbors,
  } = options;
  const plain = { kernel, mean, likelihood, transform, approximation, estimator, coordinates, inference, neighbors };
  return { data, labels, options: { ...plain, noiseVariance: meanNoise ?? noiseVariance } };
}

/** Without `solves`, the model has its parameters but no likelihood or coefficients, and nothing is factored for it. */
export function fitModel<T extends KernelType>(
  x: Points,
  y: Responses,
  given: FitOptions<T>,
  solves: boolean,
): Model<T> {
  const { data, labels, options } = prepareFit(x, y, given);
  const structure = readStructure(options);
  return modelOf<T>(structure, data, call('fit', { model: coreModel(structure, data), solves }), labels);
}

/** One worker's turn at a fit: the model, or the passes over the data that it made, the last of them in part. */
export function fitShare(
  { data, labels, options }: ReturnType<typeof prepareFit>,
  share: Share,
): Model | Pick<Share, 'passes'> {
  const structure = readStructure(options);
  const found = call('fitShare', { model: coreModel(structure, data), ...share });
  return 'passes' in found ? found : modelOf(structure, data, found, labels);
}

/**
 * Fits a Gaussian process to the values `y` at the points `x`. A parameter given as a number is held fixed, and one
 * that is left out is estimated by maximum likelihood. Rows with a missing entry are left out, with a warning.
 */
export function fit<T extends KernelType = 'matern'>(x: Points, y: Responses, options: FitOptions<T> = {}): Model<T> {
  return fitModel(x, y, options, true);
}

/** A model with no data, to predict and draw from. Given a fitted model with a constant mean, it takes that constant. */
export function prior<T extends KernelType>(options: PriorOptions<T>): Model<T> {
  checkModelOptions('prior options', options, [
    'kernel',
    'noiseVariance',
    'mean',
    'likelihood',
    'transform',
    'coordinates',
  ]);
  const { kernel, noiseVariance = 0, likelihood, transform, coordinates, coefficients } = options as Partial<Model<T>>;
  const { mean: given = 0 } = options;
  const mean = given === 'constant' && coefficients?.length === 1 ? coefficients[0] : given;
  if (typeof mean !== 'number')
    fail('invalid-option', 'A prior has no data to estimate a mean from, so mean must be a number.');
  const structure = readStructure({ kernel, noiseVariance, mean, likelihood, transform, coordinates } as FitOptions);
  fixedValues(structure.spec.parameters);
  const data = noData();
  return modelOf(structure, data, call('fit', { model: coreModel(structure, data), solves: true }));
}
