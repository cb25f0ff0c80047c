// What a prediction is made of.
import { checkChoice, checkNumber, checkOptions, fail } from './checks.js';
import { readNumbers, readPoints } from './columns.js';
import { call } from './engine.js';
import { coreModel, readModel } from './structure.js';
import { readTargets, readWindow, WINDOW_KEYS } from './targets.js';
import type { Points } from './types/inputs.js';
import type { FitOptions, Model } from './types/model.js';
import type { NeighborSets, WeightOptions } from './types/prediction.js';

/** The weight of each row's value in the latent mean at one point. With an unknown mean they sum to 1. */
export function krigingWeights(
  model: Model,
  point: number | ArrayLike<number>,
  options: WeightOptions = {},
): Float64Array {
  const structure = readModel(model);
  checkOptions('krigingWeights options', options, [...WINDOW_KEYS, 'covariates']);
  const coordinates = readNumbers('point', typeof point === 'number' ? [point] : point);
  const targets = readTargets(model, structure, [coordinates], options);
  const core = coreModel(structure, model.data, targets.dimensions);
  return call('krigingWeights', { model: core, targets: targets.part(), window: readWindow(options) });
}

/** The weight α of each row's kernel in the latent mean, which is the trend plus Σ αᵢ k(x, xᵢ). */
export function kernelWeights(model: Model): Float64Array {
  return call('kernelWeights', { model: coreModel(readModel(model), model.data) });
}

/** The ordering and the conditioning sets that Vecchia inference uses for these points. */
export function neighborSets(x: Points, options: Pick<FitOptions, 'neighbors' | 'coordinates'> = {}): NeighborSets {
  checkOptions('neighborSets options', options, ['neighbors', 'coordinates']);
  const { neighbors = 30, coordinates = 'cartesian' } = options;
  const width = checkNumber('neighbors', neighbors, { min: 1, max: 1000, integer: true });
  const lonLat = checkChoice('coordinates', coordinates, ['cartesian', 'lonlat']) === 'lonlat';
  const points = readPoints('x', x);
  if (points[0].length === 0) fail('insufficient-data', 'x has no points.');
  const data = () => ({ x: points, y: new Float64Array(points[0].length), degree: -1, offset: 0, lonLat });
  return call('neighborSets', { data, width });
}
