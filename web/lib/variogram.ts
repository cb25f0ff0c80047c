// Variograms from data, and models fitted to them.
import type { CorePairs } from '#core';
import { checkChoice, checkNumber, checkOptions, describe, fail, isRecord, optional } from './checks.js';
import { checkEach, readList, readNumbers } from './columns.js';
import { readData } from './data.js';
import { call } from './engine.js';
import { grid } from './grid.js';
import { readCovariance } from './kernel.js';
import { fixedValues } from './parameters.js';
import { checkModelOptions, coreModel, readStructure } from './structure.js';
import type { Numbers, Points } from './types/inputs.js';
import type { KernelType } from './types/kernel.js';
import type {
  CloudOptions,
  EmpiricalVariogram,
  FitVariogramOptions,
  VariogramCloud,
  VariogramFit,
  VariogramMap,
  VariogramMapOptions,
  VariogramOptions,
} from './types/variogram.js';

const MAX_BINS = 10_000;
const DATA_KEYS = ['cutoff', 'mean', 'covariates', 'coordinates', 'transform'];
const CLOUD_KEYS = [...DATA_KEYS, 'direction', 'tolerance'];
const WEIGHTS = ['cressie', 'pairsOverDistance', 'pairs', 'equal'] as const;

/** The residuals are those of least squares, which is the model of noise alone. */
function readPairs(x: Points, y: Numbers, options: CloudOptions): CorePairs {
  const { mean, covariates, coordinates, transform, tolerance = 22.5 } = options;
  const structure = readStructure({
    kernel: { type: 'constant', variance: 0 },
    noiseVariance: 1,
    mean,
    coordinates,
    transform,
  });
  fixedValues(structure.spec.parameters);
  return {
    model: coreModel(structure, readData(x, y, 'gaussian', { covariates }).data),
    cutoff: optional('cutoff', options.cutoff, { min: 1e-140, max: 1e140 }),
    direction: optional('direction', options.direction),
    tolerance: checkNumber('tolerance', tolerance, { above: 0, max: 90 }),
  };
}

function readBoundaries({ boundaries, bins, cutoff }: VariogramOptions): Float64Array | undefined {
  if (boundaries === undefined) return undefined;
  if (bins !== undefined || cutoff !== undefined)
    fail('invalid-option', 'Give boundaries, or cutoff and bins, but not both.');
  const { length } = readList('boundaries', boundaries);
  if (length < 2 || length > MAX_BINS)
    fail('invalid-option', `boundaries needs 2 to ${MAX_BINS} edges, and has ${length}.`);
  let last = -Number.MIN_VALUE;
  const isOutOfOrder = (edge: number) => !(last < (last = edge));
  return checkEach(
    'boundaries',
    readNumbers('boundaries', boundaries),
    isOutOfOrder,
    'at least 0 and above the one before',
  );
}

/** The empirical semivariogram: half the mean squared difference of the pairs in each bin of distance. */
export function variogram(x: Points, y: Numbers, options: VariogramOptions = {}): EmpiricalVariogram {
  checkOptions('variogram options', options, [...CLOUD_KEYS, 'bins', 'boundaries', 'estimator']);
  const { bins = 15, estimator = 'matheron' } = options;
  return call('variogram', {
    ...readPairs(x, y, options),
    bins: checkNumber('bins', bins, { min: 1, max: MAX_BINS, integer: true }),
    boundaries: readBoundaries(options),
    robust: checkChoice('estimator', estimator, ['matheron', 'cressie']) === 'cressie',
  });
}

/** The distance and half the squared difference of every pair within the cutoff, with the pair's rows. */
export function variogramCloud(x: Points, y: Numbers, options: CloudOptions = {}): VariogramCloud {
  checkOptions('variogramCloud options', options, CLOUD_KEYS);
  return call('variogramCloud', readPairs(x, y, options));
}

/** The semivariance by east and north separation, in which anisotropy shows as an ellipse. */
export function variogramMap(x: Points, y: Numbers, options: VariogramMapOptions = {}): VariogramMap {
  checkOptions('variogramMap options', options, [...DATA_KEYS, 'bins']);
  const { bins = 10 } = options;
  checkNumber('bins', bins, { min: 1, max: 500, integer: true });
  const { reach, ...cells } = call('variogramMap', { ...readPairs(x, y, options), bins });
  return {
    grid: grid({ extent: [-reach, -reach, reach, reach], width: 2 * bins + 1, height: 2 * bins + 1 }),
    ...cells,
  };
}

function readBins(empirical: unknown) {
  if (!isRecord(empirical))
    fail('invalid-input', `fitVariogram takes a result of variogram, not ${describe(empirical)}.`);
  const { length } = readList('distance', empirical.distance);
  if (length > MAX_BINS) fail('limit-exceeded', `The variogram has ${length} bins, and the limit is ${MAX_BINS}.`);
  const read = (name: string) =>
    checkEach(name, readNumbers(name, empirical[name], length), (value) => value < 0, 'at least 0');
  const [distance, gamma, pairs] = [read('distance'), read('gamma'), read('pairs')];
  const isUsed = (_: number, bin: number) => pairs[bin] > 0 && !Number.isNaN(distance[bin] + gamma[bin]);
  return { distance: distance.filter(isUsed), gamma: gamma.filter(isUsed), pairs: pairs.filter(isUsed) };
}

/** Fits a model to an empirical variogram by weighted least squares. Spread the result into `fit` or `krige`. */
export function fitVariogram<T extends KernelType = 'matern'>(
  empirical: Pick<Record<keyof EmpiricalVariogram, Numbers>, 'distance' | 'gamma' | 'pairs'>,
  options: FitVariogramOptions<T> = {},
): VariogramFit<T> {
  checkModelOptions('fitVariogram options', options, ['kernel', 'noiseVariance', 'weights']);
  const { kernel, noiseVariance, weights = 'cressie' } = options;
  const { spec, fitted } = readCovariance(kernel, noiseVariance);
  const weighting = WEIGHTS.indexOf(checkChoice('weights', weights, WEIGHTS));
  const { values, ...outcome } = call('fitVariogram', { ...readBins(empirical), model: spec, weighting });
  return { ...fitted<T>(values), ...outcome };
}
