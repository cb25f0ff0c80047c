// The likelihood about a fitted model.
import type { CoreModel } from '#core';
import { checkChoice, checkLevel, checkOptions, fail } from './checks.js';
import { checkEach, readList, readNumbers } from './columns.js';
import { call } from './engine.js';
import { coreModel, readModel, withEstimates } from './structure.js';
import type { LikelihoodSurface, Profile, ProfileOptions, SurfaceAxis, SurfaceOptions } from './types/checking.js';
import type { Model } from './types/model.js';

const MAX_VALUES = 1000;

function estimatesOf(model: Model): CoreModel {
  const core = coreModel(readModel(model), model.data);
  if (model.data.dimensions === 0) fail('insufficient-data', 'A prior has no data, and so no likelihood.');
  return withEstimates(core, model);
}

/** A path may be written with brackets too: `kernel.terms[0].variance`. */
function placeOf({ parameters }: CoreModel, name: string, path: unknown): number {
  const paths = parameters.map((parameter) => parameter.path);
  return paths.indexOf(checkChoice(name, typeof path === 'string' ? path.replace(/\[(\d+)\]/g, '.$1') : path, paths));
}

function readValues(name: string, values: unknown): Float64Array {
  const { length } = readList(name, values);
  if (length === 0) fail('invalid-option', `${name} is empty. Give at least one value.`);
  if (length > MAX_VALUES) fail('limit-exceeded', `${name} has ${length} entries, and the limit is ${MAX_VALUES}.`);
  return checkEach(name, readNumbers(name, values), Number.isNaN, 'a number');
}

/** The profile likelihood of one parameter, such as `'kernel.lengthScale'`, and the interval that it gives. */
export function profile(model: Model, path: string, options: ProfileOptions = {}): Profile {
  const core = estimatesOf(model);
  checkOptions('profile options', options, ['values', 'level']);
  const { lower, upper, ...curve } = call('profile', {
    model: core,
    place: placeOf(core, 'path', path),
    values: options.values === undefined ? undefined : readValues('values', options.values),
    level: checkLevel(options.level),
  });
  return { ...curve, interval: [lower, upper] };
}

/**
 * The log likelihood on a lattice of two parameters, each named by its path. The others are estimated again at each
 * point, unless `others` is `'fixed'`.
 */
export function likelihoodSurface(
  model: Model,
  xAxis: SurfaceAxis,
  yAxis: SurfaceAxis,
  options: SurfaceOptions = {},
): LikelihoodSurface {
  const core = estimatesOf(model);
  checkOptions('xAxis', xAxis, ['path', 'values']);
  checkOptions('yAxis', yAxis, ['path', 'values']);
  checkOptions('likelihoodSurface options', options, ['others']);
  const { others = 'optimized' } = options;
  const optimises = checkChoice('others', others, ['optimized', 'fixed']) === 'optimized';
  const [xPlace, yPlace] = [placeOf(core, 'xAxis.path', xAxis.path), placeOf(core, 'yAxis.path', yAxis.path)];
  if (xPlace === yPlace) fail('invalid-option', 'xAxis and yAxis name the same parameter. Use profile for one.');
  const [x, y] = [readValues('xAxis.values', xAxis.values), readValues('yAxis.values', yAxis.values)];
  return { x, y, logLikelihood: call('likelihoodSurface', { model: core, xPlace, x, yPlace, y, optimises }) };
}

/** The standard error of each estimated parameter, by its path, from the observed information. NaN on a bound. */
export function standardErrors(model: Model): Record<string, number> {
  const core = estimatesOf(model);
  const errors = call('standardErrors', { model: core });
  const estimated = core.parameters.filter((parameter) => parameter.estimated);
  return Object.fromEntries(estimated.map(({ path }, index) => [path, errors[index]]));
}
