import type { FittedKernel } from '../../lib/index.js';

/** The kernels that have a name in both vocabularies. */
export const FAMILIES = {
  exponential: 'Exponential',
  spherical: 'Spherical',
  matern: 'Matérn 3/2',
  rbf: 'Gaussian (RBF)',
};

export type Family = keyof typeof FAMILIES;

export const families = Object.keys(FAMILIES) as Family[];

/** The three numbers of a variogram: nugget, partial sill and, up to a factor, range. */
export interface Shape {
  noiseVariance: number;
  variance: number;
  lengthScale: number;
}

export function modelOf(type: Family, { noiseVariance, variance, lengthScale }: Shape) {
  return { kernel: { type, variance, lengthScale }, noiseVariance };
}

export function shapeOf({ kernel, noiseVariance }: { kernel: FittedKernel<Family>; noiseVariance: number }): Shape {
  return { noiseVariance, variance: kernel.variance, lengthScale: Number(kernel.lengthScale) };
}
