import { max, range, sum } from 'd3-array';
import { covariance, fit, kernelWeights, predict } from '../../lib/index.js';
import {
  button,
  colors,
  line,
  literal,
  padded,
  plot,
  program,
  rule,
  significant,
  slider,
  type View,
} from '../kit/index.js';
import { curveDefaults, CurveFigure } from './curve-figure.js';
import { optionsFor, scalesOf } from './model.js';

const defaults = {
  ...curveDefaults,
  /** Estimated while it is null. */
  lengthScale: null as number | null,
  /** Of the ridge regression. While it is null, it is the noise variance over the signal variance. */
  penalty: null as number | null,
  /** How many of the kernels are added up, in the order of the points. Null means all. */
  terms: null as number | null,
};

const largestDifference = (first: ArrayLike<number>, second: ArrayLike<number>) =>
  max(range(first.length), (index) => Math.abs(first[index] - second[index]))!;

/** The posterior mean as a weighted sum of kernels, beside kernel ridge regression. The data has columns `x` and `y`. */
export class KernelSum extends CurveFigure<typeof defaults> {
  readonly heading = 'The mean as a sum of kernels';

  constructor() {
    super(defaults, {
      lengthScale: { min: 1e-100, max: 1e100 },
      penalty: { min: 1e-4, max: 100 },
      terms: { min: 0, max: 500 },
    });
  }

  protected draw(): View {
    const { places, sample } = this;
    const { x, y } = sample;
    const { options, model, weights, bumps, ratio } = this.#parts();
    const { lengthScale } = scalesOf(model);
    const terms = Math.min(x.length, this.state.terms ?? Infinity);
    const penalty = this.state.penalty ?? ratio;
    const total = (count: number) =>
      places.map((_, at) => options.mean + sum(bumps.slice(0, count), (bump) => bump[at]));
    const ridgeModel = fit(x, y, {
      kernel: { type: 'rbf', lengthScale, variance: 1 },
      noiseVariance: penalty,
      mean: options.mean,
    });
    const [mean, ridge] = [model, ridgeModel].map((each) => predict(each, places, { uncertainty: false }).mean);
    const numbers = {
      ratio,
      penalty,
      sumDifference: largestDifference(total(x.length), mean),
      ridgeDifference: largestDifference(ridge, mean),
    };
    return {
      plots: [
        this.#bumpPlot(bumps, weights, terms),
        this.curvePlot(
          [
            line(places, total(terms), {
              width: 3.5,
              label: terms < x.length ? `Sum of the first ${terms}` : 'Sum of all kernels',
            }),
            line(places, ridge, { color: colors.orange, dashed: true, label: 'Ridge regression' }),
          ],
          { title: 'Their sum, added to the average', editable: true },
        ),
      ],
      summary:
        `The noise variance is ${significant(ratio, 2)} of the signal variance. With a penalty of ${significant(penalty, 2)}, ` +
        `ridge regression differs from the posterior mean by at most ${significant(numbers.ridgeDifference, 2)}.`,
      numbers,
      warnings: model.warnings,
      code: () =>
        program(
          ['covariance', 'fit', 'kernelWeights', 'predict'],
          { x, y, places },
          `
          const model = fit(x, y, ${literal(options)});
          const { kernel, mean } = model;

          // One kernel on each point, times that point's weight.
          const bumps = Array.from(kernelWeights(model), (weight, i) =>
            covariance({ kernel }, places.map((place) => Math.abs(place - x[i]))).map((k) => weight * k));
          const sum = places.map((_, j) => bumps.slice(0, ${terms}).reduce((total, bump) => total + bump[j], mean));

          // Ridge regression: the same kernel with a variance of 1, and the penalty on the diagonal.
          const penalty = ${this.state.penalty ?? 'model.noiseVariance / kernel.variance'};
          const ridge = fit(x, y, { kernel: { ...kernel, variance: 1 }, noiseVariance: penalty, mean });
          console.log(sum, predict(ridge, places).mean);`,
        ),
    };
  }

  protected override controls() {
    const { span } = this.scene;
    const { model, ratio } = this.#parts();
    const count = this.sample.x.length;
    const { terms, penalty } = this.state;
    return [
      slider(
        'Kernels added',
        Math.min(count, terms ?? count),
        (value) => this.set({ terms: value < count ? value : null }),
        { min: 0, max: count, step: 1 },
      ),
      slider('Length-scale', scalesOf(model).lengthScale, (lengthScale) => this.set({ lengthScale }), {
        min: span / 100,
        max: span,
        log: true,
      }),
      slider('Ridge penalty λ', penalty ?? ratio, (value) => this.set({ penalty: value }), {
        min: 1e-4,
        max: 100,
        log: true,
      }),
      button('Match λ', () => this.set({ penalty: null }), { disabled: penalty === null }),
      this.newSampleButton(),
    ];
  }

  #parts() {
    const { places, sample } = this;
    const { lengthScale } = this.state;
    return this.memo('parts', [sample, lengthScale], () => {
      const options = optionsFor(sample, 'rbf', { lengthScale });
      const model = fit(sample.x, sample.y, options);
      const weights = kernelWeights(model);
      const bumps = sample.x.map((centre, index) => {
        const distances = places.map((place) => Math.abs(place - centre));
        return covariance({ kernel: model.kernel }, distances).map((value) => weights[index] * value);
      });
      return { options, model, weights, bumps, ratio: model.noiseVariance / model.kernel.variance };
    });
  }

  #bumpPlot(bumps: Float64Array[], weights: Float64Array, terms: number) {
    // Every third place is enough for so many thin curves. A NaN parts each from the next.
    const shown = range(0, this.places.length, 3);
    const joined = (curves: ArrayLike<number>[]) => curves.flatMap((curve) => [...shown.map((at) => curve[at]), NaN]);
    const group = (sign: number, color: string, label: string) => {
      const curves = bumps.filter((_, index) => index < terms && Math.sign(weights[index]) === sign);
      return line(joined(curves.map(() => this.places)), joined(curves), { color, label, width: 1, opacity: 0.65 });
    };
    const tallest = max(bumps, (bump) => max(bump, Math.abs))!;
    return plot({
      title: 'One weighted kernel for each point',
      x: { domain: this.scene.xDomain, label: this.state.xLabel },
      y: { domain: padded([-tallest, tallest]), label: 'Weight × kernel' },
      marks: [
        rule({ y: 0 }),
        group(1, colors.green, 'Point above the curve'),
        group(-1, colors.purple, 'Point below the curve'),
      ],
    });
  }
}
