// One model in two vocabularies: a kernel with noise, and a variogram with nugget, sill and range.
import { checkChoice, checkNumber, checkOptions, fail, optional } from './checks.js';
import { readNumbers } from './columns.js';
import { call } from './engine.js';
import { readCovariance } from './kernel.js';
import { fixedValues } from './parameters.js';
import { checkModelOptions } from './structure.js';
import type { Numbers } from './types/inputs.js';
import type { CovarianceModel, FittedKernel } from './types/kernel.js';
import type { Convention, VariogramModel, VariogramModelOptions } from './types/variogram.js';

const FAMILIES = { exponential: 'exponential', gaussian: 'rbf', spherical: 'spherical', matern: 'matern' } as const;
const MODELS = Object.keys(FAMILIES) as VariogramModel['model'][];

type Family = (typeof FAMILIES)[VariogramModel['model']];

function readFixed(model: CovarianceModel) {
  checkModelOptions('The model', model, ['kernel', 'noiseVariance']);
  const { kernel, noiseVariance = 0 } = model;
  const { spec, fitted } = readCovariance(kernel, noiseVariance);
  return { spec, ...fitted(fixedValues(spec.parameters)) };
}

interface CurveOptions {
  /** Degrees clockwise from north. Default: the long axis. */
  direction?: number;
}

function curve(name: 'semivariance' | 'covariance', model: CovarianceModel, distances: Numbers, options: CurveOptions) {
  checkOptions(`${name} options`, options, ['direction']);
  const direction = optional('direction', options.direction);
  return call(name, { model: readFixed(model).spec, distances: readNumbers('distances', distances), direction });
}

/** A model's semivariance γ at each distance: 0 at 0, and just beyond it the noise. */
export function semivariance(model: CovarianceModel, distances: Numbers, options: CurveOptions = {}): Float64Array {
  return curve('semivariance', model, distances, options);
}

/** A model's covariance C at each distance. C(0) includes the noise. */
export function covariance(model: CovarianceModel, distances: Numbers, options: CurveOptions = {}): Float64Array {
  return curve('covariance', model, distances, options);
}

/** The two ranges at a length-scale of 1. */
function rangesOf(model: VariogramModel['model'], nu: number, convention: Convention = 'gstat') {
  checkChoice('convention', convention, ['gstat', 'pykrige', 'gstools', 'scikit-gstat', 'kriging.js']);
  return call('ranges', { convention, model, family: FAMILIES[model], nu });
}

/** The kernel and noise of a variogram model. `convention` says whose `range` it is. */
export function fromVariogramModel(options: VariogramModelOptions): {
  kernel: FittedKernel<Family>;
  noiseVariance: number;
} {
  checkOptions('The variogram model', options, [
    'model',
    'nugget',
    'partialSill',
    'sill',
    'range',
    'practicalRange',
    'nu',
    'convention',
  ]);
  const { nugget = 0, nu = 1.5, convention } = options;
  const model = checkChoice('model', options.model, MODELS);
  if (model !== 'matern' && options.nu !== undefined) fail('invalid-option', `nu does not go with the ${model} model.`);
  const unit = rangesOf(model, checkNumber('nu', nu, { above: 0 }), convention);
  const lengthScales = (['range', 'practicalRange'] as const).flatMap((name) =>
    options[name] === undefined ? [] : checkNumber(name, options[name], { above: 0 }) / unit[name],
  );
  const variance = checkNumber('partialSill', options.partialSill, { min: 0 });
  const noiseVariance = checkNumber('nugget', nugget, { min: 0 });
  // What toVariogramModel returns says some things twice, and may come back whole.
  const disagree = (a: number, b = a) => Math.abs(a - b) > 1e-9 * a;
  if (lengthScales.length === 0 || disagree(lengthScales[0], lengthScales[1])) {
    fail('invalid-option', 'Give one of range and practicalRange, or both if they agree in this convention.');
  }
  if (disagree(variance + noiseVariance, optional('sill', options.sill))) {
    fail('invalid-option', 'sill must be nugget + partialSill. Leave it out.');
  }
  const kernel = { type: FAMILIES[model], variance, lengthScale: lengthScales[0], ...(model === 'matern' && { nu }) };
  return { kernel: kernel as FittedKernel<Family>, noiseVariance };
}

/** The variogram model of a kernel and noise. A `nugget` term counts in the nugget. */
export function toVariogramModel(given: CovarianceModel, options: { convention?: Convention } = {}): VariogramModel {
  checkOptions('toVariogramModel options', options, ['convention']);
  const { kernel, noiseVariance } = readFixed(given);
  const terms = (kernel.type === 'sum' ? kernel.terms : [kernel]) as FittedKernel<Family | 'nugget'>[];
  const [structure, ...others] = terms.filter((term) => term.type !== 'nugget');
  const model = MODELS.find((name) => FAMILIES[name] === structure?.type);
  if (!model || others.length > 0 || typeof structure.lengthScale !== 'number') {
    fail(
      'invalid-parameter',
      'Only one exponential, rbf, spherical or matern kernel, with one lengthScale, has a variogram model. Use semivariance for others.',
    );
  }
  const nu = structure.type === 'matern' ? structure.nu : undefined;
  const nugget = terms.reduce((sum, term) => sum + (term.type === 'nugget' ? term.variance : 0), noiseVariance);
  // Evaluating the curve refuses parameters that are out of range.
  semivariance(given, []);
  const unit = rangesOf(model, nu ?? 1, options.convention);
  return {
    model,
    nugget,
    partialSill: structure.variance,
    sill: nugget + structure.variance,
    range: unit.range * structure.lengthScale,
    practicalRange: unit.practicalRange * structure.lengthScale,
    ...(nu !== undefined && { nu }),
  };
}
