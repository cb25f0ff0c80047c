import type { Distribution, FitOptions, Model } from '../../lib/index.js';
import { average, type Sample } from './sample.js';

export const KERNEL_NAMES = { rbf: 'Squared exponential', matern: 'Matérn 3/2', exponential: 'Exponential' };

export type Family = keyof typeof KERNEL_NAMES;

export const FAMILIES = Object.keys(KERNEL_NAMES) as Family[];

/** The three parameters in the units of the axes. */
export interface Scales {
  lengthScale: number;
  signalSd: number;
  noiseSd: number;
}

/** Those that are null or left out are estimated. */
export type Held = { readonly [Name in keyof Scales]?: number | null };

const squared = (value?: number | null) => (value == null ? undefined : value ** 2);

/** As in the worked example, the sample's average stands as the known mean. */
export function optionsFor(sample: Sample, type: Family, { lengthScale, signalSd, noiseSd }: Held = {}) {
  return {
    kernel: { type, lengthScale: lengthScale ?? undefined, variance: squared(signalSd) },
    noiseVariance: squared(noiseSd),
    mean: average(sample.y),
  } satisfies FitOptions;
}

export function scalesOf({ kernel, noiseVariance }: Model<Family>): Scales {
  return {
    lengthScale: Number(kernel.lengthScale),
    signalSd: Math.sqrt(kernel.variance),
    noiseSd: Math.sqrt(noiseVariance),
  };
}

export const widthAt = ({ lower, upper }: Distribution, index: number): number => upper[index] - lower[index];
