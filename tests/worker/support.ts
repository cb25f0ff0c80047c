import assert from 'node:assert';
import { grid } from 'kriglet/worker';

export const known = { kernel: { type: 'exponential', variance: 1, lengthScale: 0.2 }, noiseVariance: 0.09 };

export const unitGrid = (width, height, options = {}) => grid({ extent: [0, 0, 1, 1], width, height, ...options });

/** Equal to the last bit. Node compares long typed arrays far faster than Vitest does. */
export const expectIdentical = (got, want) => assert.deepStrictEqual(got, want);
