import type { Covariates, Grid, Warning } from './inputs.js';
import type { FittedKernel, Kernel, KernelType, Parameter } from './kernel.js';
import type { Coordinates, Mean, TransformOptions, TransformType } from './model.js';

export interface CloudOptions {
  /** The greatest distance. Default: 0.33333 of the bounding box's diagonal, as in gstat. */
  cutoff?: number;
  /** Degrees clockwise from north. Default: all directions. */
  direction?: number;
  /** The half-angle around `direction`. Default 22.5. */
  tolerance?: number;
  /** With `covariates`, gives the variogram of least-squares residuals. */
  mean?: Mean;
  covariates?: Covariates;
  coordinates?: Coordinates;
  /** As in `fit`, with λ given. */
  transform?: TransformType | TransformOptions<number>;
}

export interface VariogramOptions extends CloudOptions {
  /** Equal bins up to the cutoff. Default 15. */
  bins?: number;
  /** The edges themselves. Bins are (lower, upper]. */
  boundaries?: ArrayLike<number>;
  /** `'cressie'` is Cressie and Hawkins's robust estimator. Default `'matheron'`. */
  estimator?: 'matheron' | 'cressie';
}

/** One entry a non-empty bin. */
export interface EmpiricalVariogram {
  /** The mean separation of the bin's pairs. */
  distance: Float64Array;
  gamma: Float64Array;
  pairs: Float64Array;
  warnings: Warning[];
}

/** One entry a pair of rows. */
export interface VariogramCloud {
  distance: Float64Array;
  /** Half the squared difference. */
  gamma: Float64Array;
  /** The pair's rows, with `first` < `second`. */
  first: Int32Array;
  second: Int32Array;
  warnings: Warning[];
}

export interface VariogramMapOptions extends Omit<CloudOptions, 'direction' | 'tolerance'> {
  /** Cells on each side of the central one. Default 10. */
  bins?: number;
}

/** The semivariance by separation vector. Cells without pairs hold NaN. */
export interface VariogramMap {
  /** Of east and north separations, centred on zero. */
  grid: Grid;
  gamma: Float64Array;
  pairs: Float64Array;
  warnings: Warning[];
}

export interface FitVariogramOptions<T extends KernelType = KernelType> {
  /** Default `{ type: 'matern' }`. */
  kernel?: Kernel & { readonly type: T };
  /** The nugget. Default: estimated. */
  noiseVariance?: Parameter;
  /** Default `'cressie'`; gstat's is `'pairsOverDistance'`. */
  weights?: 'cressie' | 'pairsOverDistance' | 'pairs' | 'equal';
}

export interface VariogramFit<T extends KernelType = KernelType> {
  kernel: FittedKernel<T>;
  noiseVariance: number;
  /** The weighted sum of squares. */
  objective: number;
  converged: boolean;
  warnings: Warning[];
}

/** Whose `range` is meant. */
export type Convention = 'gstat' | 'pykrige' | 'gstools' | 'scikit-gstat' | 'kriging.js';

/** A model in the geostatistical vocabulary. */
export interface VariogramModel {
  model: 'exponential' | 'gaussian' | 'spherical' | 'matern';
  nugget: number;
  partialSill: number;
  sill: number;
  range: number;
  /** Where the correlation is 0.05; for the spherical model, its range. */
  practicalRange: number;
  nu?: number;
}

/** Give `range` or `practicalRange`. */
export interface VariogramModelOptions extends Partial<VariogramModel> {
  model: VariogramModel['model'];
  partialSill: number;
  /** Default `'gstat'`. */
  convention?: Convention;
}
