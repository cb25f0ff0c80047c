import type { Covariates, Numbers, Warning } from './inputs.js';
import type { FittedKernel, Kernel, KernelType, Parameter } from './kernel.js';
import type { StoredData } from './stored.js';

/** A known value (simple kriging), an unknown constant (ordinary) or a polynomial in the coordinates (universal). */
export type Mean = number | 'constant' | 'linear' | 'quadratic';

/** `'lonlat'` takes degrees, and measures distances in km as chords of the Earth. */
export type Coordinates = 'cartesian' | 'lonlat';

export type LikelihoodType = 'gaussian' | 'bernoulli' | 'binomial' | 'poisson' | 'negativeBinomial';

export interface LikelihoodOptions<P = Parameter> {
  readonly type: LikelihoodType;
  /** Bernoulli and binomial. Default `'logit'`. */
  readonly link?: 'logit' | 'probit';
  /** Negative binomial: a count of mean μ has variance μ + dispersion · μ². */
  readonly dispersion?: P;
}

export type TransformType = 'log' | 'sqrt' | 'boxCox';

/** The model is of log(y + shift), √(y + shift) or ((y + shift)^λ − 1)/λ. */
export interface TransformOptions<P = Parameter> {
  readonly type: TransformType;
  /** Box–Cox only: λ in [0, 1]. */
  readonly lambda?: P;
  /** Default 0. */
  readonly shift?: number;
}

export interface FitOptions<T extends KernelType = KernelType> {
  /** Default `{ type: 'matern' }`. */
  kernel?: Kernel & { readonly type: T };
  /** Measurement error: a parameter, or each row's known variance. Gaussian data only. Default: estimated. */
  noiseVariance?: Parameter | Numbers;
  /** On the latent or transformed scale. Default `'constant'`. */
  mean?: Mean;
  covariates?: Covariates;
  /** Default `'ml'`; `'reml'` for a power variogram. */
  estimator?: 'ml' | 'reml';
  /** Default `'gaussian'`. */
  likelihood?: LikelihoodType | LikelihoodOptions;
  /** Default `'corrected'` for counts and for classes that separate, else `'laplace'`. */
  approximation?: 'laplace' | 'corrected';
  /** Counts: the area or effort of each row. Default 1. */
  exposure?: number | Numbers;
  /** Binomial: the number of trials in each row. */
  trials?: number | Numbers;
  /** Gaussian data only. Results come back on the data's scale. */
  transform?: TransformType | TransformOptions;
  /** Default `'cartesian'`. */
  coordinates?: Coordinates;
  /** Default `'auto'`: exact while that is quick, then Vecchia's approximation. */
  inference?: 'exact' | 'vecchia' | 'auto';
  /** The size of Vecchia's conditioning sets. Default 30; under `'auto'`, more if a smooth kernel needs them. */
  neighbors?: number;
}

export interface PriorOptions<T extends KernelType = KernelType> extends Pick<
  FitOptions<T>,
  'likelihood' | 'transform' | 'coordinates'
> {
  /** Every parameter must be a number. */
  kernel: Kernel & { readonly type: T };
  /** Default 0. */
  noiseVariance?: number;
  /** Default 0. */
  mean?: Mean;
}

/** An estimated parameter, and the bounds within which it was sought. */
export interface EstimatedParameter {
  /** Such as `'kernel.lengthScale'`, `'kernel.terms.0.variance'` or `'noiseVariance'`. */
  readonly path: string;
  readonly min: number;
  readonly max: number;
}

/** A point on the optimiser's path. */
export interface TraceStep {
  /** In the order of the model's `estimated`. */
  readonly values: readonly number[];
  readonly logLikelihood: number;
}

/** Read-only plain data with nothing to free. A copy with other parameters predicts with those. */
export interface Model<T extends KernelType = KernelType> {
  readonly kernel: FittedKernel<T>;
  /** 0 for other likelihoods than the Gaussian. With a variance given for each row, their mean. */
  readonly noiseVariance: number;
  readonly mean: Mean;
  readonly likelihood: LikelihoodOptions<number>;
  readonly transform?: TransformOptions<number>;
  readonly approximation?: 'laplace' | 'corrected';
  readonly estimator: 'ml' | 'reml';
  readonly coordinates: Coordinates;
  /** The method that was used. */
  readonly inference: 'exact' | 'vecchia';
  readonly neighbors?: number;
  /** For presences given as labels or booleans: the one coded 0, then the one coded 1. */
  readonly labels?: readonly (string | boolean)[];
  /** Of the mean, in the caller's units: intercept, coordinates, covariates. A known mean has none. */
  readonly coefficients: Float64Array;
  readonly coefficientNames: readonly string[];
  readonly coefficientStandardErrors: Float64Array;
  /** With all constants, and a transform's Jacobian. */
  readonly logLikelihood: number;
  /** 2 × the number of estimated parameters and coefficients − 2 × `logLikelihood`. */
  readonly aic: number;
  readonly estimated: readonly EstimatedParameter[];
  /** The optimiser's path, from its start to the optimum. */
  readonly trace: readonly TraceStep[];
  readonly converged: boolean;
  readonly evaluations: number;
  readonly warnings: readonly Warning[];
  /** The observations. Opaque: not for callers to read or edit. */
  readonly data: StoredData;
}
