// What cpp/bindings takes and gives. A number that names a parameter is its place in `parameters`.
import type { ErrorCode } from './errors.js';
import type { CrossValidation } from './types/checking.js';
import type { Warning } from './types/inputs.js';
import type { MeanPrediction, NeighborSets, WindowOptions } from './types/prediction.js';
import type { EmpiricalVariogram, VariogramCloud, VariogramMap } from './types/variogram.js';

export interface CoreParameter {
  path: string;
  estimated: boolean;
  value?: number;
  min?: number;
  max?: number;
}

export interface CoreKernel {
  type: string;
  terms?: CoreKernel[];
  variance?: number;
  lengthScales?: number[];
  shape?: number;
  angle?: number;
  ratio?: number;
}

export interface CoreCovariance {
  parameters: CoreParameter[];
  kernel: CoreKernel;
  noise?: number;
}

export interface CoreData {
  x: Float64Array[];
  y: Float64Array;
  covariates?: Float64Array[];
  covariateNames?: string[];
  sizes?: Float64Array;
  noise?: Float64Array;
  /** Of the mean's polynomial; −1 if the mean is known. */
  degree: number;
  offset: number;
  lonLat: boolean;
}

export interface CoreStructure extends CoreCovariance {
  dispersion?: number;
  lambda?: number;
  likelihood: string;
  link?: string;
  transform?: string;
  shift?: number;
  restricted: boolean;
  corrected: boolean;
  inference: 'exact' | 'vecchia' | 'auto';
  neighbors: number;
  /** The caller left `neighbors`, or `corrected`, to the library. */
  mayWiden: boolean;
  mayCorrect: boolean;
}

export interface CoreModel extends CoreStructure {
  /** Stands for what `data` returns, which is read only if it is not cached. */
  dataKey: string;
  data(): CoreData;
  /** Stands for the data and the structure, but for `parameters` and what a fit settles. */
  key: string;
  values: number[];
  estimatedKey?: string;
}

export interface CoreTargets {
  count: number;
  firstRow: number;
  x?: Float64Array[];
  raster?: { x: Float64Array; y: Float64Array; mask?: Uint8Array; wholeCells: number; rowSpacing: number };
  covariates: Float64Array[];
  sizes: ArrayLike<number>;
  blockSides?: ArrayLike<number>;
}

export interface CoreFit {
  values: Float64Array;
  min: Float64Array;
  max: Float64Array;
  trace: { values: Float64Array; logLikelihood: number }[];
  inference: 'exact' | 'vecchia';
  neighbors: number;
  corrected: boolean;
  converged: boolean;
  evaluations: number;
  warnings: Warning[];
  logLikelihood?: number;
  coefficients?: Float64Array;
  coefficientNames?: string[];
  coefficientStandardErrors?: Float64Array;
}

/** One instance's turn at a fit that is spread over several: see cpp/inference/sharing.hpp. */
export interface Share {
  passes: { chunks: Float64Array[] }[];
  part: number;
  parts: number;
}

export interface CoreFamily {
  isScaled: boolean;
  /** The name of its own parameter, or ''. */
  shape: string;
  isIntrinsic: boolean;
}

interface OfModel {
  model: CoreModel;
}

interface AtTargets extends OfModel {
  targets: CoreTargets;
  window?: WindowOptions;
}

interface Scoring {
  level: number;
  seed: number;
}

export interface CorePrediction {
  window?: WindowOptions;
  uncertainty: boolean;
  withVariance: boolean;
  covariance: boolean;
  parameterUncertainty: boolean;
  noiseIsUncertain: boolean;
  level: number;
  threshold?: number;
  conformalScores?: Float64Array;
  quadratureOrder?: number;
  blockSize?: number;
  varianceTolerance?: number;
}

export interface CorePairs extends OfModel {
  cutoff?: number;
  direction?: number;
  tolerance: number;
}

export interface CoreFolds {
  count?: number;
  side?: number;
  labels?: Float64Array;
}

interface Curve {
  model: CoreCovariance;
  distances: Float64Array;
  direction?: number;
}

/** Each function's request and result. */
export interface CoreCalls {
  families: [object, Record<string, CoreFamily>];
  listen: [{ listener?: (stage: string, fraction: number) => void }, object];
  memory: [object, { bytes: number }];
  neighborSets: [{ data(): CoreData; width: number }, NeighborSets];

  fit: [OfModel & { solves: boolean }, CoreFit];
  fitShare: [OfModel & Share, CoreFit | Pick<Share, 'passes'>];
  check: [OfModel, object];
  profile: [
    OfModel & { place: number; values?: Float64Array; level: number },
    { values: Float64Array; logLikelihood: Float64Array; lower: number; upper: number; warnings: Warning[] },
  ];
  likelihoodSurface: [
    OfModel & { xPlace: number; x: Float64Array; yPlace: number; y: Float64Array; optimises: boolean },
    Float64Array,
  ];
  standardErrors: [OfModel, Float64Array];

  predict: [AtTargets & CorePrediction, MeanPrediction];
  simulate: [
    AtTargets & { draws: number; seed: number; firstDraw: number; scale: number; normals?: Float64Array[] },
    Float64Array[],
  ];
  standardNormals: [{ count: number; seed: number }, Float64Array];
  krigingWeights: [AtTargets, Float64Array];
  kernelWeights: [OfModel, Float64Array];
  crossValidate: [OfModel & Scoring & { folds: CoreFolds; window?: WindowOptions }, CrossValidation];
  score: [AtTargets & Scoring & { y: Float64Array }, CrossValidation];

  variogram: [CorePairs & { bins: number; boundaries?: Float64Array; robust: boolean }, EmpiricalVariogram];
  variogramCloud: [CorePairs, VariogramCloud];
  variogramMap: [CorePairs & { bins: number }, Omit<VariogramMap, 'grid'> & { reach: number }];
  fitVariogram: [
    Omit<EmpiricalVariogram, 'warnings'> & { model: CoreCovariance; weighting: number },
    { values: Float64Array; objective: number; converged: boolean; warnings: Warning[] },
  ];
  semivariance: [Curve, Float64Array];
  covariance: [Curve, Float64Array];
  /** Each range at a length-scale of 1. */
  ranges: [
    { convention: string; model: string; family: string; nu: number },
    { range: number; practicalRange: number },
  ];
}

export type Core = {
  [Name in keyof CoreCalls]: (
    request: CoreCalls[Name][0],
  ) => CoreCalls[Name][1] & { error?: { code: ErrorCode; message: string } };
};

export default function createCore(options: { printErr(message: string): void }): Promise<Core>;
