import type { Kernel } from '../../lib/index.js';

export const KERNEL_NAMES = {
  rbf: 'Squared exponential',
  matern52: 'Matérn 5/2',
  matern32: 'Matérn 3/2',
  exponential: 'Exponential',
  periodic: 'Periodic',
  linear: 'Linear',
};

export type KernelName = keyof typeof KERNEL_NAMES;

export const KERNELS = Object.keys(KERNEL_NAMES) as KernelName[];

/** The line on which the first lesson's functions are drawn. */
export const DOMAIN = [-5, 5] as const;

/**
 * A kernel with one dial for its horizontal scale, which for the periodic kernel is its period. The linear kernel has
 * no such scale, and reaches `variance` at the ends of the line.
 */
export function kernelOf(name: KernelName, scale: number, variance = 1): Kernel {
  switch (name) {
    case 'matern52':
    case 'matern32':
      return { type: 'matern', nu: name === 'matern52' ? 2.5 : 1.5, lengthScale: scale, variance };
    case 'periodic':
      return { type: name, period: scale, lengthScale: 1, variance };
    case 'linear':
      return { type: name, variance: variance / DOMAIN[1] ** 2 };
    default:
      return { type: name, lengthScale: scale, variance };
  }
}

export const scaleName = (name: KernelName): string => (name === 'periodic' ? 'Period' : 'Length-scale');
