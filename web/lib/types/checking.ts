import type { Labels, Numbers, Warning } from './inputs.js';
import type { Kernel } from './kernel.js';
import type { FitOptions, Model } from './model.js';
import type { TargetOptions, WindowOptions } from './prediction.js';

export interface ProfileOptions {
  /** Default: 21 values across and a little beyond the interval. */
  values?: ArrayLike<number>;
  /** Of the interval. Default 0.95. */
  level?: number;
}

export interface Profile {
  values: Float64Array;
  /** At each value, with the other estimated parameters re-optimised. */
  logLikelihood: Float64Array;
  /** Where the profile lies χ²₁(level)/2 below the maximum. An end that is never reached is the bound, with a warning. */
  interval: [number, number];
  warnings: Warning[];
}

/** One axis of a likelihood surface. */
export interface SurfaceAxis {
  path: string;
  values: ArrayLike<number>;
}

export interface SurfaceOptions {
  /** Whether the other estimated parameters are re-optimised at each point (default) or stay as fitted. */
  others?: 'optimized' | 'fixed';
}

export interface LikelihoodSurface {
  x: Float64Array;
  y: Float64Array;
  /** Entry `j · x.length + i` is at `x[i]`, `y[j]`. */
  logLikelihood: Float64Array;
}

export interface CrossValidateOptions extends WindowOptions {
  /** Leave-one-out (default), a count of random folds, a label for each row, or square spatial blocks of a given side. */
  folds?: 'loo' | number | Numbers | Labels | { blockSize: number };
  /** For random folds and the PIT of counts. Default 0. */
  seed?: number;
  /** Of the intervals. Default 0.95. */
  level?: number;
}

export interface ScoreOptions extends WindowOptions, TargetOptions {
  seed?: number;
  level?: number;
}

/** Predictions within a tenth of the probability scale, beside what happened. */
export interface ReliabilityBin {
  predicted: number;
  observed: number;
  count: number;
}

/** Predictions of observations that the model did not see. Rows that were left out hold NaN. */
export interface CrossValidation {
  /** Of an observation, on the data's scale. */
  mean: Float64Array;
  variance: Float64Array;
  lower: Float64Array;
  upper: Float64Array;
  /** Observed − predicted. */
  residual: Float64Array;
  /** Residual ÷ standard deviation; with a transform, on the transformed scale. */
  zScore: Float64Array;
  /** The predictive distribution function at the observation, randomised for counts. Uniform if the model is right. */
  pit: Float64Array;
  rmse: number;
  mae: number;
  /** The share of observations inside their interval. */
  coverage: number;
  meanSquaredZ: number;
  intervalWidth: number;
  /** The mean log predictive density: higher is better. */
  logScore: number;
  /** Gaussian data: the mean continuous ranked probability score. */
  crps?: number;
  /** Presences and proportions, per trial. */
  logLoss?: number;
  brier?: number;
  auc?: number;
  reliability?: ReliabilityBin[];
  /** Counts: the mean of z² + log variance. */
  dawidSebastiani?: number;
  /** Counts: the mean squared Pearson residual, above 1 if they vary more than the model says. */
  dispersion?: number;
  warnings: Warning[];
}

export interface SelectOptions extends Omit<FitOptions, 'kernel'> {
  /** The candidates. Default: the usual families. */
  kernels?: readonly Kernel[];
}

/** A fitted candidate. `selectModel` lists the best first. */
export interface Candidate {
  /** Such as `'Matérn 3/2'`. */
  name: string;
  model: Model;
  aic: number;
  /** Leave-one-out. */
  scores: Pick<CrossValidation, 'rmse' | 'mae' | 'coverage' | 'meanSquaredZ' | 'logScore'>;
}
