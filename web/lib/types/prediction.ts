import type { CrossValidation } from './checking.js';
import type { Covariates, Numbers, Warning } from './inputs.js';

/** A moving window: each target is kriged from its own neighbours, with the mean of measurements estimated among them. */
export interface WindowOptions {
  /** At most this many neighbours. */
  nearest?: number;
  /** Only neighbours within this distance. With none, a target gets the prior if the mean is known, else NaN. */
  maxDistance?: number;
}

/** What is known at the targets. */
export interface TargetOptions {
  /** The same columns as in `fit`. */
  covariates?: Covariates;
  /** Counts. Default 1. */
  exposure?: number | Numbers;
  /** Binomial. Default 1. */
  trials?: number | Numbers;
  /** Of the new measurements. Default: the model's. */
  noiseVariance?: number | Numbers;
}

export interface PredictOptions extends WindowOptions, TargetOptions {
  /** Of every interval. Default 0.95. */
  level?: number;
  /** `false` computes only `mean`. */
  uncertainty?: boolean;
  /** Also gives the full latent covariance. */
  covariance?: boolean;
  /** Averages over the uncertainty of the estimated covariance parameters, which usually widens the intervals. */
  parameterUncertainty?: boolean;
  /** Also gives the probability of exceeding this value, on the data's scale. */
  threshold?: number;
  /** Predicts the mean over a block centred on each target: its side in each dimension, or `true` for a grid's cells. */
  block?: boolean | readonly number[];
  /** Sets the observation's interval from the errors of this cross-validation, not from the normal distribution. */
  conformal?: Pick<CrossValidation, 'zScore'>;
  /** Gauss–Hermite nodes for the averaged probability. Default: a rule that adapts to the variance. */
  quadratureOrder?: number;
  /** Targets handled at once. It changes memory, not results. */
  blockSize?: number;
  /** The negative variance, relative to the prior's, that still counts as rounding. Beyond it is an error. */
  varianceTolerance?: number;
}

/** A distribution at each target, with its equal-tailed interval. */
export interface Distribution {
  mean: Float64Array;
  variance: Float64Array;
  lower: Float64Array;
  upper: Float64Array;
}

/** What `uncertainty: false` gives. */
export interface MeanPrediction {
  /** On the data's scale: the function, the probability or the rate. */
  mean: Float64Array;
  warnings: Warning[];
}

export interface Prediction extends MeanPrediction {
  /** The credible interval of what `mean` estimates. */
  lower: Float64Array;
  upper: Float64Array;
  /** With `threshold`: the probability that what `mean` estimates exceeds it. */
  exceedance?: Float64Array;
  /** The Gaussian process itself, without noise. `covariance` is row-major. */
  latent: Distribution & { covariance?: Float64Array };
  /** A new measurement or count. For Gaussian data this variance is the kriging variance. */
  observation: Distribution & { exceedance?: Float64Array };
}

export interface SimulateOptions extends TargetOptions {
  /** Default 1, or as many as `normals` holds. */
  draws?: number;
  /** The same seed gives the same draws. Default: a random one, or 0 beside `normals`. */
  seed?: number;
  /** The process itself (default); the probability, rate or back-transformed value; or new observations. */
  scale?: 'latent' | 'mean' | 'observation';
  /** Standard normals, one a target for each draw: an array a draw, or all in one. Draws vary smoothly with them. */
  normals?: readonly ArrayLike<number>[] | ArrayLike<number>;
  /** Skips this many draws of the seed's sequence, so that a long run can be made in parts. */
  firstDraw?: number;
}

export interface WeightOptions extends WindowOptions {
  covariates?: Covariates;
}

/** Vecchia's ordering and conditioning sets. */
export interface NeighborSets {
  /** The caller's rows in max-min order. */
  order: Int32Array;
  /** For the i-th point of `order`, the rows that it is conditioned on, nearest first: `width` entries, padded with −1. */
  neighbors: Int32Array;
  width: number;
}
