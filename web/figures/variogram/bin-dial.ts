import { max, median, min, quantile } from 'd3-array';
import { fitVariogram, variogram } from '../../lib/index.js';
import { band, colors, dots, line, padded, plot, rule, significant, type View } from '../kit/index.js';
import { binDots, curve, distanceAxis, nuggetText, semivarianceAxis } from '../survey/curves.js';
import { modelOf, shapeOf, type Shape } from '../survey/families.js';
import { results, tabulated } from '../survey/results.js';
import { squaredUnit, withUnit } from '../survey/survey.js';
import { expectedBins } from './expectation.js';
import { SHAPE_NAMES } from './figure.js';
import { byLeastSquares, METHOD_COLORS, StudyFigure, studyLimits, studySettings } from './study.js';

const COUNTS = [5, 10, 15, 25, 40];

const defaults = {
  ...studySettings,
  fields: 60,
  /** The field whose own estimates are drawn, counted from 1. */
  field: 1,
  /** The bins of that field's variogram. */
  bins: 5,
};

/**
 * How far the number of bins moves a least-squares fit, with the data unchanged. Its `data` needs x, y and a
 * measurement: the fields are drawn at those places, from the model that fits it.
 */
export class BinDial extends StudyFigure<typeof defaults> {
  readonly heading = 'The number of bins';

  constructor() {
    super(defaults, { ...studyLimits, bins: { min: 5, max: 40 }, field: { min: 1, max: studyLimits.fields.max } });
  }

  protected draw(): View {
    const { original: survey, truth, search, cutoff } = this;
    const { bins } = this.state;
    const done = this.study('Fitting fields', [], async (trial) => ({
      values: trial.field,
      shapes: await Promise.all(COUNTS.map((count) => byLeastSquares(trial, cutoff, count))),
    }));
    const rows = done.map(({ shapes }) => shapes);
    const gaps = this.memo('gaps', [survey, truth], () =>
      COUNTS.map((count) => {
        const { average, atDistance } = expectedBins(survey, modelOf('exponential', truth), cutoff, count);
        return average[0] - atDistance[0];
      }),
    );

    const quantiles = (key: keyof Shape, share: number) =>
      COUNTS.map((_, index) => quantile(rows, share, (row) => row[index][key]) ?? NaN);
    const ownEstimates = (key: keyof Shape) => rows.map((row) => row.map((shape) => shape[key]));
    const swing = (estimates: number[]) => max(estimates)! - min(estimates)!;
    const medianSwing = (key: keyof Shape) => median(ownEstimates(key), swing) ?? NaN;
    const relativeSwing = (key: keyof Shape) => median(ownEstimates(key), (own) => swing(own) / median(own)!);
    const [nuggets, lengths] = [quantiles('noiseVariance', 0.5), quantiles('lengthScale', 0.5)];
    const field = Math.min(Math.round(this.state.field), this.count);

    const empirical = done[field - 1] && variogram(survey.points, done[field - 1].values, { cutoff, bins });
    const fitted = empirical && fitVariogram(empirical, search);

    const panel = (key: keyof Shape, unit: string) => {
      const [lower, middle, upper] = [0.25, 0.5, 0.75].map((share) => quantiles(key, share));
      const own = ownEstimates(key)[field - 1] ?? COUNTS.map(() => NaN);
      const color = METHOD_COLORS.squares;
      return plot({
        title: `${SHAPE_NAMES[key]}, over all fields`,
        height: 230,
        x: { domain: [4.6, 43], log: true, ticks: COUNTS, label: 'Number of bins' },
        y: { domain: padded([0, ...upper, ...own, 2 * truth[key]], 0.04), label: withUnit(SHAPE_NAMES[key], unit) },
        marks: [
          band(COUNTS, lower, upper, { color, label: 'Middle half' }),
          line(COUNTS, middle, { color, label: 'Median' }),
          dots(COUNTS, middle, { color }),
          line(COUNTS, own, { color: colors.ink, width: 1, label: `Field ${field}` }),
          dots(COUNTS, own, { radius: 2 }),
          fitted && dots([bins], [shapeOf(fitted)[key]], { radius: 6, hollow: true }),
          rule({ y: truth[key] }, { dashed: true, width: 1.5, label: 'Truth' }),
        ],
      });
    };
    const row = (name: string, cells: number[], digits: number) => [
      name,
      ...cells.map((cell) => tabulated(cell, digits)),
    ];
    return {
      plots: [
        plot({
          title: `Field ${field} in ${bins} bins`,
          x: distanceAxis(survey, cutoff),
          y: semivarianceAxis(
            survey,
            Math.max(1.2 * (truth.variance + truth.noiseVariance), 1.1 * (max(empirical?.gamma ?? []) ?? 0)),
          ),
          height: 230,
          marks: [
            curve(modelOf('exponential', truth), cutoff, {
              color: colors.muted,
              dashed: true,
              width: 1.5,
              label: 'Truth',
            }),
            fitted &&
              curve(fitted, cutoff, {
                color: colors.ink,
                width: 1.5,
                label: `Fit: nugget ${nuggetText(fitted.noiseVariance, fitted.kernel.variance)}`,
              }),
            empirical && binDots(empirical, { label: 'Bins' }),
          ],
        }),
        panel('noiseVariance', squaredUnit(survey)),
        panel('lengthScale', survey.distanceUnit),
        results(
          ['Bins', ...COUNTS.map(String)],
          [
            row('Median nugget', nuggets, 2),
            row('Median length-scale', lengths, 3),
            row('Sag of the first bin', gaps.map(Math.abs), 1),
          ],
        ),
      ],
      summary:
        `Over ${this.fieldsText(rows.length)}, the choice of bins alone typically moves a field’s nugget by ` +
        `${significant(medianSwing('noiseVariance'), 2)} and its length-scale by ${significant(medianSwing('lengthScale'), 2)}.`,
      numbers: {
        fields: rows.length,

        coarseNugget: nuggets[0],
        fineNugget: nuggets[4],
        nuggetFactor: nuggets[4] / nuggets[0],
        coarseLength: lengths[0],
        fineLength: lengths[4],
        nuggetSwing: medianSwing('noiseVariance'),
        lengthSwing: medianSwing('lengthScale'),
        nuggetRelativeSwing: relativeSwing('noiseVariance'),
        lengthRelativeSwing: relativeSwing('lengthScale'),
        coarseSag: -gaps[0],
        fineSag: -gaps[4],
        sagFactor: gaps[0] / gaps[4],
        sagShare: gaps[0] / (nuggets[0] - truth.noiseVariance),
      },
      code: () =>
        this.studyCode(
          ['variogram', 'fitVariogram'],
          { search },
          `
          for (const bins of [${[...new Set([bins, ...COUNTS])].join(', ')}]) {
            const fits = fields.map((field) => fitVariogram(variogram(points, field, { cutoff: ${cutoff}, bins }), search));
            console.log(bins, fits.map(({ noiseVariance, kernel }) => [noiseVariance, kernel.lengthScale]));
          }`,
        ),
    };
  }

  protected override controls() {
    return [
      this.slider('bins', 'Number of bins', { step: 1 }),
      this.slider('field', 'Field to follow', { max: this.count, step: 1 }),
      this.studyControls(),
    ];
  }
}
