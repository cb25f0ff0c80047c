/** The observations as a model keeps them: all of the caller's rows, a missing entry as NaN. */
export interface StoredData {
  /** Stands for everything below in the cache's keys. */
  readonly fingerprint: string;
  /** 0 for a prior, which takes targets of any dimension. */
  readonly dimensions: number;
  /** Column by column. */
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** Column by column, with a factor as one indicator for each level but its first. */
  readonly covariates: Float64Array;
  readonly covariateColumns: readonly CovariateColumn[];
  /** Each row's exposure or number of trials; empty if all are 1. */
  readonly sizes: Float64Array;
  /** Each row's known noise variance, as a multiple of the model's; empty if the rows share one. */
  readonly noise: Float64Array;
}

export interface CovariateColumn {
  readonly name: string;
  /** A factor's levels, the baseline first. */
  readonly levels?: readonly string[];
}
