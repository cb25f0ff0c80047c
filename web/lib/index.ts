/**
 * Gaussian-process regression and kriging. Await `init()` once; every call after it is synchronous.
 * @module kriglet
 */
export { covariance, fromVariogramModel, semivariance, toVariogramModel } from './dictionary.js';
export { init } from './engine.js';
export { KrigletError, type ErrorCode } from './errors.js';
export { fit, prior } from './fit.js';
export { grid, gridAxes } from './grid.js';
export { krige, predict } from './predict.js';
export { likelihoodSurface, profile, standardErrors } from './profile.js';
export { selectModel } from './select.js';
export { simulate, standardNormals } from './simulate.js';
export { loadModel, saveModel } from './storage.js';
export { crossValidate, score } from './validate.js';
export { fitVariogram, variogram, variogramCloud, variogramMap } from './variogram.js';
export { kernelWeights, krigingWeights, neighborSets } from './weights.js';
export type * from './types/checking.js';
export type * from './types/inputs.js';
export type * from './types/kernel.js';
export type * from './types/model.js';
export type * from './types/prediction.js';
export type * from './types/variogram.js';
