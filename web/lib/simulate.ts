import { checkChoice, checkNumber, checkOptions, checkSeed, fail, isList } from './checks.js';
import { checkEach, MAX_ROWS, readList, readNumbers } from './columns.js';
import { call } from './engine.js';
import { coreModel, readModel } from './structure.js';
import { readTargets, TARGET_KEYS } from './targets.js';
import type { Points } from './types/inputs.js';
import type { Model } from './types/model.js';
import type { SimulateOptions } from './types/prediction.js';

const SCALES = ['latent', 'mean', 'observation'] as const;
const MAX_DRAWS = 1_000_000;

/** An array for each draw. */
function readNormals(normals: unknown, targets: number): Float64Array[] {
  const read = (name: string, values: unknown, length?: number) =>
    checkEach(name, readNumbers(name, values, length), Number.isNaN, 'a number');
  const list = readList('normals', normals);
  if (isList(list[0])) return Array.from(list, (draw, index) => read(`normals[${index}]`, draw, targets));
  if (targets > 0 && (list.length === 0 || list.length % targets !== 0)) {
    fail('invalid-input', `normals has ${list.length} entries, and needs ${targets} for each draw: one a target.`);
  }
  const all = read('normals', list);
  return Array.from({ length: targets > 0 ? all.length / targets : 1 }, (_, draw) =>
    all.subarray(draw * targets, (draw + 1) * targets),
  );
}

/**
 * Joint draws at the targets, an array each: conditional on the model's data, or from a prior. Beyond 1,600 targets
 * each is drawn from its nearest neighbours, so that a large grid needs no dense matrix.
 */
export function simulate(model: Model, x: Points, options: SimulateOptions = {}): Float64Array[] {
  const structure = readModel(model);
  checkOptions('simulate options', options, [...TARGET_KEYS, 'draws', 'seed', 'scale', 'normals', 'firstDraw']);
  const targets = readTargets(model, structure, x, options);
  const normals = options.normals === undefined ? undefined : readNormals(options.normals, targets.count);
  const {
    draws = normals?.length ?? 1,
    seed = normals ? 0 : Math.floor(Math.random() * 2 ** 53),
    firstDraw = 0,
    scale = 'latent',
  } = options;
  checkNumber('draws', draws, { min: 1, max: MAX_DRAWS, integer: true });
  if (normals && draws > normals.length) {
    fail('invalid-input', `draws is ${draws}, but normals holds enough for ${normals.length}.`);
  }
  return call('simulate', {
    model: coreModel(structure, model.data, targets.dimensions),
    targets: targets.part(),
    draws,
    normals: normals?.slice(0, draws),
    seed: checkSeed(seed),
    firstDraw: checkNumber('firstDraw', firstDraw, { min: 0, max: 2 ** 50, integer: true }),
    scale: SCALES.indexOf(checkChoice('scale', scale, SCALES)),
  });
}

/** Seeded standard normals, for `simulate`'s `normals` or for making data. They are the same on every platform. */
export function standardNormals(count: number, seed = 0): Float64Array {
  checkNumber('count', count, { min: 0, max: MAX_ROWS, integer: true });
  return call('standardNormals', { count, seed: checkSeed(seed) });
}
