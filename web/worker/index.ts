/**
 * The functions of `kriglet`, run on a pool of workers. Each takes the same arguments and returns a promise, and its
 * options also take a `signal` and an `onProgress`.
 * @module kriglet/worker
 */
import { checkNumber, checkOptions } from '../lib/checks.js';
import { KrigletError } from '../lib/errors.js';
import type * as Library from '../lib/index.js';
import { remote } from './call.js';
import { pool } from './pool.js';
import type * as Signatures from './signatures.js';
import { spreadKrige, spreadPredict, spreadSimulate } from './spread.js';

export { KrigletError, type ErrorCode } from '../lib/errors.js';
export { grid, gridAxes } from '../lib/grid.js';
export type * from '../lib/types/checking.js';
export type * from '../lib/types/inputs.js';
export type * from '../lib/types/kernel.js';
export type * from '../lib/types/model.js';
export type * from '../lib/types/prediction.js';
export type * from '../lib/types/variogram.js';
export type { Progress } from './messages.js';
export type { Control } from './pool.js';

export interface PoolOptions {
  /** The most workers at once, up to 64. Default: one a core and one for each 2 GB of memory, up to four. */
  workers?: number;
}

/** Optional: sets the size of the pool, and starts a worker ahead of the first call. */
export async function init(options: PoolOptions = {}): Promise<void> {
  checkOptions('init options', options, ['workers']);
  if (options.workers !== undefined) {
    checkNumber('workers', options.workers, { min: 1, max: 64, integer: true });
    pool.size = options.workers;
  }
  await pool.run('init', []);
}

/** Ends the workers, which frees their memory, and rejects the calls in progress. A later call starts new ones. */
export function terminate(): void {
  pool.clear(new KrigletError('worker-failed', 'The call was ended by terminate().'));
}

/** The bytes of WebAssembly memory that each running worker held at its last result. */
export function workerMemory(): number[] {
  return pool.memoryBytes;
}

type Twin<Name extends keyof typeof Library> = Signatures.Asynchronous<(typeof Library)[Name]>;

export const fit = remote<Signatures.Fit>('fit', 2);
export const prior = remote<Signatures.Prior>('prior', 0);
export const selectModel = remote<Twin<'selectModel'>>('selectModel', 2);
export const saveModel = remote<Twin<'saveModel'>>('saveModel', 1);
export const loadModel = remote<Twin<'loadModel'>>('loadModel', 1);

export const predict = remote<Signatures.Predict>('predict', 2, spreadPredict);
export const krige = remote<Signatures.Krige>('krige', 3, spreadKrige);
export const simulate = remote<Twin<'simulate'>>('simulate', 2, spreadSimulate);
export const standardNormals = remote<Twin<'standardNormals'>>('standardNormals', 2);
export const krigingWeights = remote<Twin<'krigingWeights'>>('krigingWeights', 2);
export const kernelWeights = remote<Twin<'kernelWeights'>>('kernelWeights', 1);
export const neighborSets = remote<Twin<'neighborSets'>>('neighborSets', 1);

export const profile = remote<Twin<'profile'>>('profile', 2);
export const likelihoodSurface = remote<Twin<'likelihoodSurface'>>('likelihoodSurface', 3);
export const standardErrors = remote<Twin<'standardErrors'>>('standardErrors', 1);
export const crossValidate = remote<Twin<'crossValidate'>>('crossValidate', 1);
export const score = remote<Twin<'score'>>('score', 3);

export const variogram = remote<Twin<'variogram'>>('variogram', 2);
export const variogramCloud = remote<Twin<'variogramCloud'>>('variogramCloud', 2);
export const variogramMap = remote<Twin<'variogramMap'>>('variogramMap', 2);
export const fitVariogram = remote<Signatures.FitVariogram>('fitVariogram', 1);
export const semivariance = remote<Twin<'semivariance'>>('semivariance', 2);
export const covariance = remote<Twin<'covariance'>>('covariance', 2);
export const fromVariogramModel = remote<Twin<'fromVariogramModel'>>('fromVariogramModel', 0);
export const toVariogramModel = remote<Twin<'toVariogramModel'>>('toVariogramModel', 1);
