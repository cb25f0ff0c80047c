import { type Model, toVariogramModel } from '../../../lib/index.js';
import type { Dragged } from '../settings.js';
import { attempt } from '../tasks.js';

/** The three parameters that can be dragged. A sum of kernels has more, and gives none. */
export function draggable({ kernel, noiseVariance }: Model): Dragged | undefined {
  if (!('lengthScale' in kernel) || typeof kernel.lengthScale !== 'number') return undefined;
  return { variance: kernel.variance, lengthScale: kernel.lengthScale, noiseVariance };
}

/** The practical range, along the long axis, as a multiple of the length-scale; if geostatistics knows the family. */
export function rangeFactor({ kernel }: Model): number | undefined {
  const unit = { ...kernel, lengthScale: 1, anisotropy: undefined } as Model['kernel'];
  return attempt(() => toVariogramModel({ kernel: unit }).practicalRange).value;
}
