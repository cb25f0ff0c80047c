import type { CorePrediction } from '#core';
import {
  checkFlag,
  checkLevel,
  checkNumber,
  checkOptions,
  describe,
  fail,
  isList,
  isRecord,
  optional,
} from './checks.js';
import { isGrid, readNumbers } from './columns.js';
import { asPartOf, call } from './engine.js';
import { fitModel } from './fit.js';
import { joinParts } from './join.js';
import { coreModel, readModel, withEstimates, type Structure } from './structure.js';
import { readTargets, readWindow, TARGET_KEYS, WINDOW_KEYS } from './targets.js';
import type { Points, Responses } from './types/inputs.js';
import type { FitOptions, Model } from './types/model.js';
import type { MeanPrediction, Prediction, PredictOptions } from './types/prediction.js';

const PREDICT_KEYS = [
  ...TARGET_KEYS,
  ...WINDOW_KEYS,
  'level',
  'uncertainty',
  'covariance',
  'parameterUncertainty',
  'threshold',
  'block',
  'conformal',
  'quadratureOrder',
  'blockSize',
  'varianceTolerance',
];

/** Targets in one call to the core, which bounds its memory. */
const PART_SIZE = { cells: 2 ** 16, points: 2 ** 19, blocks: 2 ** 14 };

function readConformal(conformal: PredictOptions['conformal'], likelihood: string): Float64Array | undefined {
  if (conformal === undefined) return undefined;
  if (likelihood !== 'gaussian') fail('invalid-option', 'conformal intervals are for Gaussian data.');
  if (!isRecord(conformal) || !isList(conformal.zScore) || conformal.zScore.length === 0) {
    fail('invalid-option', `conformal must be a result of crossValidate, not ${describe(conformal)}.`);
  }
  return readNumbers('conformal.zScore', conformal.zScore);
}

function readOptions(options: PredictOptions, { spec }: Structure): CorePrediction {
  const { uncertainty = true, covariance = false, parameterUncertainty = false } = options;
  const window = readWindow(options);
  const needsUncertainty = (['covariance', 'threshold', 'conformal'] as const).find(
    (key) => (options[key] ?? false) !== false,
  );
  if (!checkFlag('uncertainty', uncertainty) && needsUncertainty) {
    fail('invalid-option', `${needsUncertainty} does not go with uncertainty: false.`);
  }
  if (checkFlag('covariance', covariance) && (window || options.block)) {
    fail('invalid-option', 'covariance does not go with a moving window or with blocks.');
  }
  return {
    window,
    uncertainty,
    // The mean of a rate, a probability or a back-transformed value depends on the latent variance.
    withVariance: uncertainty || spec.likelihood !== 'gaussian' || spec.transform !== undefined,
    covariance,
    parameterUncertainty: checkFlag('parameterUncertainty', parameterUncertainty),
    noiseIsUncertain: parameterUncertainty && spec.noise !== undefined && options.noiseVariance === undefined,
    level: checkLevel(options.level),
    threshold: optional('threshold', options.threshold),
    conformalScores: readConformal(options.conformal, spec.likelihood),
    quadratureOrder: optional('quadratureOrder', options.quadratureOrder, { min: 1, max: 1000, integer: true }),
    blockSize: optional('blockSize', options.blockSize, { min: 1, integer: true }),
    varianceTolerance: optional('varianceTolerance', options.varianceTolerance, { min: 0 }),
  };
}

function readBlock(block: PredictOptions['block'] = false, x: Points, { spec }: Structure): number[] | undefined {
  if (block === false) return undefined;
  if (spec.likelihood !== 'gaussian' || spec.transform) {
    fail('invalid-option', 'block is for Gaussian data without a transform. Otherwise average draws from simulate.');
  }
  if (isList(block) && block.length > 0 && block.length <= 3) {
    return Array.from(block, (side, d) => checkNumber(`block[${d}]`, side, { above: 0, max: 1e60 }));
  }
  if (block !== true || !isGrid(x) || x.rows !== 'linear') {
    fail(
      'invalid-option',
      'block must be a side for each of up to three coordinates, or true on a grid with linear rows.',
    );
  }
  return [(x.extent[2] - x.extent[0]) / x.width, (x.extent[3] - x.extent[1]) / x.height];
}

/** Only the mean at each target. */
export function predict(model: Model, x: Points, options: PredictOptions & { uncertainty: false }): MeanPrediction;
/**
 * The mean at each target with its interval, the latent function, and a new observation. Every variance includes the
 * uncertainty of an estimated mean. A missing target or a masked cell gives NaN.
 */
export function predict(model: Model, x: Points, options?: PredictOptions): Prediction;
export function predict(model: Model, x: Points, options: PredictOptions = {}): MeanPrediction {
  const structure = readModel(model);
  checkOptions('predict options', options, PREDICT_KEYS);
  const request = readOptions(options, structure);
  const { count, dimensions, step, part } = readTargets(model, structure, x, options);
  const blockSides = readBlock(options.block, x, structure);
  const fixed = coreModel(structure, model.data, dimensions);
  const core = request.parameterUncertainty ? withEstimates(fixed, model) : fixed;
  const run = (first: number, end: number) =>
    call('predict', { ...request, model: core, targets: { ...part(first, end), blockSides } });

  const unit = blockSides && isGrid(x) ? x.width : step;
  const size = unit * Math.ceil(PART_SIZE[blockSides ? 'blocks' : isGrid(x) ? 'cells' : 'points'] / unit);
  if (count <= size || request.covariance) return run(0, count);
  const whole = joinParts(count);
  for (let first = 0; first < count; first += size) {
    const end = Math.min(first + size, count);
    whole.add(
      asPartOf('predict', first / count, (end - first) / count, () => run(first, end)),
      first,
    );
  }
  return whole.result();
}

/** The model that `krige` predicts from. A moving window needs nothing of the data as a whole. */
export function krigingModel(
  x: Points,
  y: Responses,
  fitOptions: FitOptions = {},
  options: PredictOptions = {},
): Model {
  checkOptions('predict options', options, PREDICT_KEYS);
  return fitModel(x, y, fitOptions, !readWindow(options));
}

/** `fit`, then only the mean at each target. */
export function krige(
  x: Points,
  y: Responses,
  targets: Points,
  fitOptions: FitOptions | undefined,
  predictOptions: PredictOptions & { uncertainty: false },
): MeanPrediction;
/** `fit` and `predict` in one call, with the warnings of both. */
export function krige(
  x: Points,
  y: Responses,
  targets: Points,
  fitOptions?: FitOptions,
  predictOptions?: PredictOptions,
): Prediction;
export function krige(
  x: Points,
  y: Responses,
  targets: Points,
  fitOptions?: FitOptions,
  predictOptions?: PredictOptions,
): MeanPrediction {
  const model = krigingModel(x, y, fitOptions, predictOptions);
  const prediction = predict(model, targets, predictOptions);
  return { ...prediction, warnings: [...model.warnings, ...prediction.warnings] };
}
