import { deviation, max, mean, quantile } from 'd3-array';
import { colors, dots, fixed, plot, rounded, rule, segments, significant, type Mark, type View } from '../kit/index.js';
import type { Shape } from '../survey/families.js';
import { results, tabulated } from '../survey/results.js';
import { lengthText, squaredUnit, withUnit } from '../survey/survey.js';
import { SHAPE_NAMES, shapeKeys } from './figure.js';
import {
  atBound,
  byLeastSquares,
  byLikelihood,
  METHOD_COLORS,
  METHODS,
  StudyFigure,
  studyLimits,
  studySettings,
} from './study.js';

const defaults = {
  ...studySettings,
  bins: 15,
  /** The variogram's cutoff, as a share of the survey's side. */
  reach: 0.5,
};

type Method = keyof typeof METHODS;

const methods = Object.keys(METHODS) as Method[];

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Every estimate as a dot, spread sideways about `at`, under a box of the quartiles. */
function strip(estimates: number[], at: number, color: string): Mark[] {
  const [lower, median, upper] = [0.25, 0.5, 0.75].map((share) => quantile(estimates, share) ?? NaN);
  const [left, right] = [at - 0.33, at + 0.33];
  const sideways = estimates.map((_, index) => at + 0.56 * (((index * GOLDEN_RATIO) % 1) - 0.5));
  return [
    dots(sideways, estimates, { color, radius: 1.8, opacity: 0.65 }),
    segments(
      [left, left, left, right],
      [lower, upper, lower, lower],
      [right, right, left, right],
      [lower, upper, upper, upper],
      { color: colors.ink },
    ),
    segments([left], [median], [right], [median], { color: colors.ink, width: 2.5 }),
  ];
}

function errors(estimates: number[], truth: number) {
  return {
    bias: (mean(estimates) ?? NaN) - truth,
    sd: deviation(estimates) ?? NaN,
    rmse: Math.sqrt(mean(estimates, (estimate) => (estimate - truth) ** 2) ?? NaN),
  };
}

/**
 * Both estimators on each of many fields. Its `data` needs x, y and a measurement: the fields are drawn at those
 * places, from the model that fits it.
 */
export class EstimatorStudy extends StudyFigure<typeof defaults> {
  readonly heading = 'Least squares against likelihood';

  constructor() {
    super(defaults, { ...studyLimits, bins: { min: 5, max: 40 }, reach: { min: 0.2, max: 1 } });
  }

  protected draw(): View {
    const { original: survey, truth, search } = this;
    const { bins, reach } = this.state;
    const cutoff = rounded(reach * survey.side);
    const rows = this.study('Fitting fields', [bins, cutoff], async (trial) => ({
      squares: await byLeastSquares(trial, cutoff, bins),
      likelihood: await byLikelihood(trial),
    }));
    const estimates = (method: Method, key: keyof Shape) => rows.map((row) => row[method][key]);
    const errorsOf = (method: Method, key: keyof Shape) => errors(estimates(method, key), truth[key]);
    const stuck = (method: Method) => rows.filter((row) => atBound(row[method], search)).length;

    const numbers: Record<string, number> = { fields: rows.length };
    for (const method of methods) numbers[`${method}AtBound`] = stuck(method);
    for (const key of shapeKeys) {
      const [squares, likelihood] = methods.map((method) => errorsOf(method, key));
      Object.assign(numbers, {
        [`${key}SquaresBias`]: squares.bias,
        [`${key}SquaresSd`]: squares.sd,
        [`${key}LikelihoodBias`]: likelihood.bias,
        [`${key}LikelihoodSd`]: likelihood.sd,
        [`${key}SdRatio`]: squares.sd / likelihood.sd,
        [`${key}RmseRatio`]: squares.rmse / likelihood.rmse,
      });
    }

    const panel = (key: keyof Shape) => {
      const highest = max(methods.flatMap((method) => estimates(method, key))) ?? 0;
      const unit = key === 'lengthScale' ? survey.distanceUnit : squaredUnit(survey);
      return plot({
        x: { domain: [-0.5, 1.5], label: '', ticks: [0, 1], format: (at) => METHODS[methods[at]] },
        y: { domain: [0, 1.04 * Math.max(highest, 2 * truth[key]) || 1], label: withUnit(SHAPE_NAMES[key], unit) },
        height: 230,
        marks: [
          ...methods.flatMap((method, at) => strip(estimates(method, key), at, METHOD_COLORS[method])),
          rule({ y: truth[key] }, { dashed: true, width: 1.5, label: `Truth: ${significant(truth[key])}` }),
        ],
      });
    };
    const line = (name: string, cell: (key: keyof Shape) => number) => [
      name,
      ...shapeKeys.map((key) => tabulated(cell(key))),
    ];
    return {
      plots: [
        ...shapeKeys.map(panel),
        results(
          ['Over the fields', ...shapeKeys.map((key) => SHAPE_NAMES[key])],
          [
            ...methods.map((method) =>
              line(`Bias, ${METHODS[method].toLowerCase()}`, (key) => errorsOf(method, key).bias),
            ),
            ...methods.map((method) => line(`SD, ${METHODS[method].toLowerCase()}`, (key) => errorsOf(method, key).sd)),
            line('Ratio of the SDs', (key) => numbers[`${key}SdRatio`]),
          ],
        ),
      ],
      summary:
        `Over ${this.fieldsText(rows.length)}, the length-scale scatters ${fixed(numbers.lengthScaleSdRatio)} times as ` +
        `widely by least squares as by likelihood. It ends on its upper bound, ` +
        `${lengthText(survey, search.kernel.lengthScale.max)}, in ${stuck('squares')} of them against ${stuck('likelihood')}.`,
      numbers,
      code: () =>
        this.studyCode(
          ['variogram', 'fitVariogram', 'fit'],
          { search },
          `
          const estimates = fields.map((field) => ({
            squares: fitVariogram(variogram(points, field, { cutoff: ${cutoff}, bins: ${bins} }), search).kernel,
            likelihood: fit(points, field, search).kernel,
          }));
          console.log(estimates);`,
        ),
    };
  }

  protected override controls() {
    const format = (reach: number) => lengthText(this.original, reach * this.original.side);
    return [this.slider('reach', 'Cutoff', { step: 0.05, format }), this.studyControls()];
  }
}
