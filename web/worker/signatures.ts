import type { fitVariogram } from '../lib/index.js';
import type { Points, Responses } from '../lib/types/inputs.js';
import type { KernelType } from '../lib/types/kernel.js';
import type { FitOptions, Model, PriorOptions } from '../lib/types/model.js';
import type { MeanPrediction, Prediction, PredictOptions } from '../lib/types/prediction.js';
import type { FitVariogramOptions, VariogramFit } from '../lib/types/variogram.js';
import type { Control } from './pool.js';

/** Arguments with `Control` added to the optional last one, or after the last if none is optional. */
type Controlled<Args extends unknown[]> =
  Args extends Required<Args>
    ? [...Args, control?: Control]
    : Required<Args> extends [...infer Leading, infer Options]
      ? [...Leading, options?: Options & Control]
      : never;

/** The signature that a function of the library has in this entry. */
export type Asynchronous<F> = F extends (...args: infer Args) => infer Result
  ? (...args: Controlled<Args>) => Promise<Result>
  : never;

// A mapped type would lose type parameters and overloads, so these five are spelt out.

export type Fit = <T extends KernelType = 'matern'>(
  x: Points,
  y: Responses,
  options?: FitOptions<T> & Control,
) => Promise<Model<T>>;

export type Prior = <T extends KernelType>(options: PriorOptions<T> & Control) => Promise<Model<T>>;

export type FitVariogram = <T extends KernelType = 'matern'>(
  empirical: Parameters<typeof fitVariogram>[0],
  options?: FitVariogramOptions<T> & Control,
) => Promise<VariogramFit<T>>;

type Full = PredictOptions & Control & { uncertainty?: true };
type Any = PredictOptions & Control;

export interface Predict {
  (model: Model, x: Points, options?: Full): Promise<Prediction>;
  (model: Model, x: Points, options: Any): Promise<MeanPrediction>;
}

export interface Krige {
  (x: Points, y: Responses, targets: Points, fit?: FitOptions & Control, predict?: Full): Promise<Prediction>;
  (
    x: Points,
    y: Responses,
    targets: Points,
    fit: (FitOptions & Control) | undefined,
    predict: Any,
  ): Promise<MeanPrediction>;
}
