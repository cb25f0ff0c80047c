/** An estimated parameter, with an optional start and bounds. */
export interface Estimate {
  readonly start?: number;
  readonly min?: number;
  readonly max?: number;
}

/** A number is held fixed. A parameter that is left out, or given as an object, is estimated. */
export type Parameter = number | Estimate;

interface Amplitude<P> {
  /** The covariance at distance 0: the partial sill. */
  variance: P;
}

interface Scaled<P> extends Amplitude<P> {
  /** One value, or one a dimension. The correlation is a function of r = distance / lengthScale. */
  lengthScale: P | readonly P[];
}

interface Rotated<P> {
  /** The long axis, in degrees clockwise from north. */
  angle: P;
  /** Short range ÷ long range. */
  ratio: P;
}

/** The parameters of each kernel family. */
interface Families<P> {
  /** exp(−r²/2) */
  rbf: Scaled<P>;
  /** exp(−r) */
  exponential: Scaled<P>;
  /** 2^(1−ν)/Γ(ν) · (√(2ν) r)^ν · K_ν(√(2ν) r). `nu` is 1.5 when left out; `nu: {}` estimates it. */
  matern: Scaled<P> & { nu: P };
  /** 1 − 1.5 r + 0.5 r³ for r < 1, in up to three dimensions. */
  spherical: Scaled<P>;
  /** 1 − 7 r² + 8.75 r³ − 3.5 r⁵ + 0.75 r⁷ for r < 1, in up to three dimensions. */
  cubic: Scaled<P>;
  /** (1 − r)⁴ (1 + 4 r) for r < 1, in up to three dimensions. */
  wendland: Scaled<P>;
  /** sin(r) / r, in up to three dimensions. */
  holeEffect: Scaled<P>;
  /** exp(−r^power), with `power` in (0, 2]. */
  poweredExponential: Scaled<P> & { power: P };
  /** (1 + r²/(2α))^(−α) */
  rationalQuadratic: Scaled<P> & { alpha: P };
  /** exp(−2 sin²(π · distance/period) / lengthScale²), a product over dimensions. */
  periodic: Scaled<P> & { period: P };
  /** 1 at distance 0, else 0: variation at a very small scale, which the surface passes through. */
  nugget: Amplitude<P>;
  /** 1 at every distance. */
  constant: Amplitude<P>;
  /** The dot product x · x′. */
  linear: Amplitude<P>;
  /** The unbounded variogram γ = variance · distance^power, with `power` in (0, 2). Needs an unknown mean. */
  power: Amplitude<P> & { power: P };
}

/** A kernel as `fit` takes it. */
export type Kernel =
  | {
      [T in keyof Families<Parameter>]: { readonly type: T } & Readonly<Partial<Families<Parameter>[T]>> & {
          /** In two dimensions; `lengthScale` is then along the long axis. */
          readonly anisotropy?: Readonly<Partial<Rotated<Parameter>>>;
        };
    }[keyof Families<Parameter>]
  | { readonly type: 'sum' | 'product'; readonly terms: readonly Kernel[] };

/** The families and combinations. */
export type KernelType = Kernel['type'];

/** A kernel with every parameter as a number. A fit of `{ type: 'rbf' }` has the type `FittedKernel<'rbf'>`. */
export type FittedKernel<T extends KernelType = KernelType> = T extends keyof Families<number>
  ? { readonly type: T; readonly anisotropy?: Readonly<Rotated<number>> } & Readonly<Families<number>[T]>
  : { readonly type: T; readonly terms: readonly FittedKernel[] };

/** A kernel and a noise variance, every parameter given: a model and a `fitVariogram` result are both one. */
export interface CovarianceModel {
  readonly kernel: Kernel;
  /** Default 0. */
  readonly noiseVariance?: number;
}
