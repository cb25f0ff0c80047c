/**
 * The functions of `kriglet`, run on a pool of workers. Each takes the same arguments and returns a promise, and its
 * options also take a `signal` and an `onProgress`.
 * @module kriglet/worker
 */
import { checkNumber, checkOptions } from '../lib/checks.js';
import { KrigletError } from '../lib/errors.js';
import type * as Library from '../lib/index.js';
import { abortAll, remote } from './call.js';
import { pool } from './pool.js';
import { spreadFit } from './shared-fit.js';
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
  const reason = new KrigletError('worker-failed', 'The call was ended by terminate().');
  abortAll(reason);
  pool.clear(reason);
}

/** The bytes of WebAssembly memory that each running worker held at its last result. */
export function workerMemory(): number[] {
  return pool.memoryBytes;
}

type Twin<Name extends keyof typeof Library> = Signatures.Asynchronous<(typeof Library)[Name]>;

export const fit: Signatures.Fit = remote('fit', 2, spreadFit);
export const prior: Signatures.Prior = remote('prior', 0);
export const selectModel: Twin<'selectModel'> = remote('selectModel', 2);
export const saveModel: Twin<'saveModel'> = remote('saveModel', 1);
export const loadModel: Twin<'loadModel'> = remote('loadModel', 1);

export const predict: Signatures.Predict = remote('predict', 2, spreadPredict);
export const krige: Signatures.Krige = remote('krige', 3, spreadKrige);
export const simulate: Twin<'simulate'> = remote('simulate', 2, spreadSimulate);
export const standardNormals: Twin<'standardNormals'> = remote('standardNormals', 2);
export const krigingWeights: Twin<'krigingWeights'> = remote('krigingWeights', 2);
export const kernelWeights: Twin<'kernelWeights'> = remote('kernelWeights', 1);
export const neighborSets: Twin<'neighborSets'> = remote('neighborSets', 1);

export const profile: Twin<'profile'> = remote('profile', 2);
export const likelihoodSurface: Twin<'likelihoodSurface'> = remote('likelihoodSurface', 3);
export const standardErrors: Twin<'standardErrors'> = remote('standardErrors', 1);
export const crossValidate: Twin<'crossValidate'> = remote('crossValidate', 1);
export const score: Twin<'score'> = remote('score', 3);

export const variogram: Twin<'variogram'> = remote('variogram', 2);
export const variogramCloud: Twin<'variogramCloud'> = remote('variogramCloud', 2);
export const variogramMap: Twin<'variogramMap'> = remote('variogramMap', 2);
export const fitVariogram: Signatures.FitVariogram = remote('fitVariogram', 1);
export const semivariance: Twin<'semivariance'> = remote('semivariance', 2);
export const covariance: Twin<'covariance'> = remote('covariance', 2);
export const fromVariogramModel: Twin<'fromVariogramModel'> = remote('fromVariogramModel', 0);
export const toVariogramModel: Twin<'toVariogramModel'> = remote('toVariogramModel', 1);
