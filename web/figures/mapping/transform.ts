import { bin, max, mean, range, sort } from 'd3-array';
import { crossValidate, fit, KrigletError } from '../../lib/index.js';
import * as worker from '../../worker/index.js';
import {
  bars,
  colors,
  dots,
  fixed,
  line,
  padded,
  plot,
  program,
  region,
  rule,
  segments,
  steps,
  type View,
} from '../kit/index.js';
import { beyondTheCurve } from '../survey/curves.js';
import { valueAxis } from '../survey/map.js';
import { MeuseFigure, meuseSettings } from '../survey/meuse.js';
import { capitalised, valueText } from '../survey/survey.js';

const POWERS = steps(0, 1, 11);
const BARS = 14;

const defaults = {
  ...meuseSettings,
  /** Box and Cox's λ: 1 leaves the measurements alone, and 0 takes their logarithm. */
  power: 1,
};

/** A power of 1 is no transform at all, so that an interval is free to go below zero. */
function optionsAt(lambda: number) {
  const transform = lambda < 1 ? ({ type: 'boxCox', lambda } as const) : undefined;
  return { kernel: { type: 'exponential' }, transform } as const;
}

function skewness(values: number[]): number {
  const centre = mean(values)!;
  const moment = (order: number) => mean(values, (value) => (value - centre) ** order)!;
  return moment(3) / moment(2) ** 1.5 || 0;
}

/**
 * What the scale of the measurements does to their histogram, to the intervals and to the likelihood. Its `data` needs
 * x, y and a positive measurement.
 */
export class Transform extends MeuseFigure<typeof defaults> {
  readonly heading = 'Choosing a scale';

  constructor() {
    super(defaults, { power: { min: 0, max: 1 } });
  }

  protected draw(): View {
    const { survey } = this;
    const { points, values, name } = survey;
    const { power } = this.state;
    if (values.some((value) => value <= 0)) {
      throw new KrigletError('invalid-input', 'Powers and logarithms need measurements above zero.');
    }
    const options = optionsAt(power);
    const model = this.memo('model', [survey, power], () => fit(points, values, options));
    const checked = this.memo('checked', [model], () => crossValidate(model));
    const likelihoods =
      this.job<number[]>('Trying each power', [survey], async ({ signal, report }) => {
        let done: number[] = [];
        for (const lambda of POWERS) {
          done = [...done, (await worker.fit(points, values, { ...optionsAt(lambda), signal })).logLikelihood];
          await report(done.length / POWERS.length, done);
        }
        return done;
      }) ?? [];

    const scaled = values.map((value) => (power ? value ** power : Math.log(value)));
    const domain = padded(scaled, 0.001);
    const counts = bin()
      .domain(domain)
      .thresholds(steps(...domain, BARS + 1).slice(1, -1))(scaled);
    const scaleName =
      power === 1
        ? valueAxis(survey, false).label
        : power
          ? `${capitalised(name)} to the power ${power}`
          : `Log ${name}`;

    const order = sort(range(values.length), (row) => checked.mean[row]);
    const rank = order.map((_, place) => place + 1);
    const inOrder = (column: ArrayLike<number>) => order.map((row) => column[row]);
    const missed = (row: number) => values[row] < checked.lower[row] || values[row] > checked.upper[row];
    const negative = checked.lower.filter((lower) => lower <= 0).length;
    const half = Math.floor(order.length / 2);
    const [lowMisses, highMisses] = [order.slice(0, half), order.slice(half)].map((rows) => rows.filter(missed).length);
    const peak = max(likelihoods) ?? model.logLikelihood;
    return {
      plots: [
        plot({
          title: 'The measurements',
          x: { domain, label: scaleName },
          y: { domain: [0, 1.08 * max(counts, (rows) => rows.length)!], label: 'Samples' },
          height: 240,
          marks: [
            bars(
              counts.map(({ x0 }) => x0!),
              counts.map(({ x1 }) => x1!),
              counts.map(({ length }) => length),
            ),
          ],
        }),
        plot({
          title: 'Each predicted from the others',
          x: { domain: [0, order.length + 1], label: 'Samples, by their prediction' },
          y: valueAxis(survey, false, undefined, [0, ...checked.lower, ...checked.upper]),
          height: 240,
          marks: [
            region({ y: [-10 * max(values)!, 0] }, { color: colors.red, label: 'Impossible' }),
            segments(rank, inOrder(checked.lower), rank, inOrder(checked.upper), {
              opacity: 0.5,
              label: '95% interval, new sample',
            }),
            dots(
              rank,
              inOrder(values).map((value, place) => (missed(order[place]) ? NaN : value)),
              { radius: 1.5, label: 'Measured' },
            ),
            dots(
              rank,
              inOrder(values).map((value, place) => (missed(order[place]) ? value : NaN)),
              { color: colors.red, label: 'Missed' },
            ),
          ],
        }),
        plot({
          title: 'The likelihood of each power',
          x: { domain: [-0.03, 1.03], label: 'Power λ' },
          y: {
            domain: padded([-1, 0, model.logLikelihood - peak, ...likelihoods.map((value) => value - peak)]),
            label: 'Log-likelihood, below the best',
          },
          height: 240,
          marks: [
            rule({ x: power }, { dashed: true }),
            line(
              POWERS,
              POWERS.map((_, index) => likelihoods[index] - peak),
            ),
            dots([power], [model.logLikelihood - peak], { color: colors.blue, radius: 5 }),
          ],
        }),
      ],
      summary:
        `With λ = ${power} the skewness is ${fixed(skewness(scaled))}, and ${negative} of ${values.length} intervals reach ` +
        `zero or below. They miss ${lowMisses} samples in the lower half of the predictions and ${highMisses} in the upper. ` +
        `The root mean squared error is ${valueText(survey, checked.rmse)}.`,
      numbers: {
        skewness: skewness(scaled),
        negative,
        lowMisses,
        highMisses,
        rmse: checked.rmse,
        gain: likelihoods[0] - likelihoods[POWERS.length - 1],
      },
      warnings: beyondTheCurve(model.warnings),
      code: () =>
        program(
          ['fit', 'crossValidate'],
          { points, values, options },
          `
          const model = fit(points, values, options);
          const { mean, lower, upper, rmse } = crossValidate(model);
          console.log(model.logLikelihood, rmse, mean, lower, upper);`,
        ),
    };
  }

  protected override controls() {
    const format = (power: number) =>
      ({ 0: '0: logarithm', 0.5: '0.5: square root', 1: '1: as measured' })[power] ?? `${power}`;
    return [this.slider('power', 'Power λ', { step: 0.05, format }), this.newSample()];
  }
}
