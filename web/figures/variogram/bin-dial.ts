import { max, median, min, quantile } from 'd3-array';
import { band, colors, dots, fixed, line, padded, plot, rule, significant, type View } from '../kit/index.js';
import { modelOf, type Shape } from '../survey/families.js';
import { results } from '../survey/results.js';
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
};

/** How far the number of bins moves a least-squares fit, with the data unchanged. */
export class BinDial extends StudyFigure<typeof defaults> {
  readonly heading = 'The number of bins';

  constructor() {
    super(defaults, { ...studyLimits, field: { min: 1, max: studyLimits.fields.max } });
  }

  protected draw(): View {
    const { original: survey, truth, search, cutoff } = this;
    const rows = this.study('Fitting fields', [], (trial) =>
      Promise.all(COUNTS.map((bins) => byLeastSquares(trial, cutoff, bins))),
    );
    const gaps = this.memo('gaps', [survey, truth], () =>
      COUNTS.map((bins) => {
        const { average, atDistance } = expectedBins(survey, modelOf('exponential', truth), cutoff, bins);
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

    const panel = (key: keyof Shape, unit: string) => {
      const [lower, middle, upper] = [0.25, 0.5, 0.75].map((share) => quantiles(key, share));
      const own = ownEstimates(key)[field - 1] ?? COUNTS.map(() => NaN);
      const color = METHOD_COLORS.squares;
      return plot({
        x: { domain: [4.6, 43], log: true, ticks: COUNTS, label: 'Number of bins' },
        y: { domain: [0, padded([0, ...upper, ...own, 2 * truth[key]])[1]], label: withUnit(SHAPE_NAMES[key], unit) },
        marks: [
          band(COUNTS, lower, upper, { color, label: 'Middle half of the fields' }),
          line(COUNTS, middle, { color, label: 'Median' }),
          dots(COUNTS, middle, { color }),
          line(COUNTS, own, { color: colors.ink, width: 1, label: `Field ${field}` }),
          dots(COUNTS, own, { radius: 2 }),
          rule({ y: truth[key] }, { dashed: true, width: 1.5, label: 'Truth' }),
        ],
      });
    };
    const row = (name: string, cells: number[], decimals: number) => [
      name,
      ...cells.map((cell) => fixed(cell, decimals)),
    ];
    return {
      plots: [
        panel('noiseVariance', squaredUnit(survey)),
        panel('lengthScale', survey.distanceUnit),
        results(
          ['Bins', ...COUNTS.map(String)],
          [
            row('Median nugget', nuggets, 2),
            row('Median length-scale', lengths, 2),
            row('Sag of the first bin', gaps.map(Math.abs), 3),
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
          for (const bins of [${COUNTS.join(', ')}]) {
            const fits = fields.map((field) => fitVariogram(variogram(points, field, { cutoff: ${cutoff}, bins }), search));
            console.log(bins, fits.map(({ noiseVariance, kernel }) => [noiseVariance, kernel.lengthScale]));
          }`,
        ),
    };
  }

  protected override controls() {
    return [this.slider('field', 'Field to follow', { max: this.count, step: 1 }), this.studyControls()];
  }
}
