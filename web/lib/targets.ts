// Where a model is asked about, with what is known there.
import type { CoreTargets } from '#core';
import { checkNumber, fail, isList } from './checks.js';
import { isGrid, readPoints } from './columns.js';
import { covariatesAt } from './covariates.js';
import { readNoise, readSizes } from './data.js';
import { gridAxes } from './grid.js';
import type { Structure } from './structure.js';
import type { Grid, Points } from './types/inputs.js';
import type { Model } from './types/model.js';
import type { TargetOptions, WindowOptions } from './types/prediction.js';

export const TARGET_KEYS = ['covariates', 'exposure', 'trials', 'noiseVariance'];
export const WINDOW_KEYS = ['nearest', 'maxDistance'];

/** The core works through a grid in tiles, so a band gives the whole grid's numbers if it starts at a multiple of this. */
export const BAND_ROWS = 128;

interface Places {
  count: number;
  dimensions: number;
  /** A part of the targets must start at a multiple of this. */
  step: number;
  part(first: number, end: number): Pick<CoreTargets, 'x' | 'raster'>;
}

function gridPlaces(cells: Grid): Places {
  const { x, y } = gridAxes(cells);
  const { width, height, extent, band = [0, height] } = cells;
  const top = checkNumber('band[0]', band?.[0], { min: 0, max: height, integer: true });
  const bottom = checkNumber('band[1]', band[1], { min: top, max: height, integer: true });
  if (!extent.every((edge) => Math.abs(edge) <= 1e60)) fail('invalid-input', "The grid's extent must be within ±1e60.");
  const mask =
    cells.mask &&
    (cells.mask instanceof Uint8Array ? cells.mask : Uint8Array.from(cells.mask, (cell) => (cell ? 1 : 0)));
  return {
    count: width * (bottom - top),
    dimensions: 2,
    step: BAND_ROWS * width,
    part: (first, end) => ({
      raster: {
        x,
        y: y.subarray(top + first / width, top + end / width),
        mask: mask?.subarray(top * width + first, top * width + end),
        wholeCells: width * height,
        rowSpacing: (extent[3] - extent[1]) / height,
      },
    }),
  };
}

function listedPlaces(points: Points, expected: number): Places {
  const columns = readPoints('targets', points, expected);
  const part = (first: number, end: number) => ({ x: columns.map((column) => column.subarray(first, end)) });
  return { count: columns[0].length, dimensions: columns.length, step: 1, part };
}

/** The exposure, trials or noise variance of a new observation: one for all, or one a target. */
function sizesAt({ likelihood, noise, parameters }: Structure['spec'], options: TargetOptions, count: number) {
  const sizes = readSizes(likelihood, options, count) ?? 1;
  if (noise === undefined) {
    if (options.noiseVariance) fail('invalid-option', `noiseVariance does not go with the likelihood '${likelihood}'.`);
    return sizes;
  }
  const { noiseVariance = parameters[noise].value } = options;
  return isList(noiseVariance)
    ? readNoise(noiseVariance, count)
    : checkNumber('noiseVariance', noiseVariance, { min: 0, max: 1e140 });
}

export function readTargets({ data }: Model, { spec }: Structure, x: Points, options: TargetOptions) {
  const places = isGrid(x) ? gridPlaces(x) : listedPlaces(x, data.dimensions || 1);
  if (data.dimensions > 1 && places.dimensions === 1) {
    fail(
      'invalid-input',
      `The model's points have ${data.dimensions} coordinates, so each target must be an array of as many. Wrap a single target too, as in [[x, y]].`,
    );
  }
  const covariates = covariatesAt(options.covariates, data.covariateColumns, places.count);
  const sizes = sizesAt(spec, options, places.count);
  const part = (first = 0, end = places.count): CoreTargets => ({
    ...places.part(first, end),
    count: end - first,
    firstRow: first,
    covariates: covariates.map((column) => column.subarray(first, end)),
    sizes: typeof sizes === 'number' ? [sizes] : sizes.subarray(first, end),
  });
  return { ...places, part };
}

export function readWindow({ nearest, maxDistance }: WindowOptions): WindowOptions | undefined {
  if (nearest !== undefined && nearest !== Infinity) checkNumber('nearest', nearest, { min: 1, integer: true });
  if (maxDistance !== undefined && maxDistance !== Infinity) checkNumber('maxDistance', maxDistance, { above: 0 });
  return Math.min(nearest ?? Infinity, maxDistance ?? Infinity) < Infinity ? { nearest, maxDistance } : undefined;
}
