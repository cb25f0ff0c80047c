// How well a model predicts what it has not seen.
import type { CoreFolds } from '#core';
import {
  checkLevel,
  checkNumber,
  checkOptions,
  checkSeed,
  describe,
  fail,
  isArrayOf,
  isList,
  isRecord,
} from './checks.js';
import { readList, readNumbers } from './columns.js';
import { call } from './engine.js';
import { holdsLabels, isLabel, readLabels, readResponses } from './labels.js';
import { coreModel, readModel } from './structure.js';
import { readTargets, readWindow, TARGET_KEYS, WINDOW_KEYS } from './targets.js';
import type { CrossValidateOptions, CrossValidation, ScoreOptions } from './types/checking.js';
import type { Points, Responses } from './types/inputs.js';
import type { Model } from './types/model.js';

const SCORING_KEYS = [...WINDOW_KEYS, 'seed', 'level'];

function readFolds(folds: unknown = 'loo', rows: number): CoreFolds {
  if (folds === 'loo') return {};
  if (typeof folds === 'number') return { count: checkNumber('folds', folds, { min: 2, integer: true }) };
  if (isRecord(folds)) {
    checkOptions('folds', folds, ['blockSize']);
    return { side: checkNumber('folds.blockSize', folds.blockSize, { above: 0 }) };
  }
  if (!isList(folds)) {
    fail(
      'invalid-option',
      `folds must be 'loo', a count, a label for each row or { blockSize }, not ${describe(folds)}.`,
    );
  }
  if (!holdsLabels(readList('folds', folds, rows))) return { labels: readNumbers('folds', folds) };
  const labels = readLabels('folds', folds);
  const numbers = new Map(labels.map((label, row) => [label, label === undefined ? NaN : row]));
  return { labels: Float64Array.from(labels, (label) => numbers.get(label)!) };
}

function readScoring({ level, seed = 0, ...window }: CrossValidateOptions) {
  return { level: checkLevel(level), seed: checkSeed(seed), window: readWindow(window) };
}

/** Predicts each row from the others. The covariance parameters stay as fitted, and the mean is estimated again. */
export function crossValidate(model: Model, options: CrossValidateOptions = {}): CrossValidation {
  const core = coreModel(readModel(model), model.data);
  checkOptions('crossValidate options', options, [...SCORING_KEYS, 'folds']);
  return call('crossValidate', {
    model: core,
    folds: readFolds(options.folds, model.data.y.length),
    ...readScoring(options),
  });
}

/** The scores of `crossValidate`, for observations that the model was not fitted to. */
export function score(model: Model, x: Points, y: Responses, options: ScoreOptions = {}): CrossValidation {
  const structure = readModel(model);
  checkOptions('score options', options, [...SCORING_KEYS, ...TARGET_KEYS]);
  const targets = readTargets(model, structure, x, options);
  const classes = isArrayOf(model.labels, 2, isLabel) ? model.labels : [false, true];
  return call('score', {
    model: coreModel(structure, model.data, targets.dimensions),
    targets: targets.part(),
    y: readResponses(y, targets.count, structure.spec.likelihood === 'bernoulli', classes).y,
    ...readScoring(options),
  });
}
