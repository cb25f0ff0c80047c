import { mean } from 'd3-array';
import { fit, predict } from '../../lib/index.js';
import {
  colors,
  colorScale,
  dots,
  fixed,
  line,
  padded,
  percent,
  plot,
  ramps,
  raster,
  rule,
  type View,
} from '../kit/index.js';
import { modelOf } from '../survey/families.js';
import { mapPlot, sampleDots, valueScale } from '../survey/map.js';
import { cellsCode, cellsOf, lengthText, withUnit } from '../survey/survey.js';
import { PRACTICAL_FACTOR, scoresOf, stretched, type Scores } from './scores.js';
import { StudyFigure, studyLimits, studySettings } from './study.js';

/** The multiples of the true length-scale that the study tries. */
const FACTORS = [1 / 8, 1 / 5, 1 / PRACTICAL_FACTOR, 0.6, 1, 1.7, PRACTICAL_FACTOR, 5, 8];

const defaults = {
  ...studySettings,
  fields: 100,
  /** The length-scale used ÷ the true one. */
  factor: PRACTICAL_FACTOR,
  show: 'prediction' as 'prediction' | 'width',
};

/**
 * A map made with the wrong length-scale beside the right one, and what the mistake costs over many fields. Its `data`
 * needs x, y and a measurement: the fields are drawn at those places, from the model that fits it.
 */
export class WrongRange extends StudyFigure<typeof defaults> {
  readonly heading = 'The mislabelled range';

  constructor() {
    super(defaults, { ...studyLimits, factor: { min: 1 / 8, max: 8 }, show: ['prediction', 'width'] });
  }

  protected draw(): View {
    const { survey, truth, folds } = this;
    const { points, values, outline } = survey;
    const { factor, show } = this.state;
    const count = this.moving ? 32 : 64;
    const cells = this.memo('cells', [survey, count], () => cellsOf(survey, count));
    const [rightModel, wrongModel] = [1, factor].map((by) => modelOf('exponential', stretched(truth, by)));
    const mapBy = (options: typeof rightModel) => {
      const { observation } = predict(fit(points, values, options), cells);
      return {
        prediction: observation.mean,
        width: observation.upper.map((upper, cell) => upper - observation.lower[cell]),
      };
    };
    const right = this.memo('right', [cells, truth], () => mapBy(rightModel));
    const wrong = this.memo('wrong', [cells, truth, factor], () => mapBy(wrongModel));

    const rows = this.study('Cross-validating fields', [], (trial) =>
      Promise.all(FACTORS.map((by) => scoresOf(trial, stretched(truth, by), folds))),
    );
    const averages = (key: keyof Scores) => FACTORS.map((_, index) => mean(rows, (row) => row[index][key]) ?? NaN);
    const relative = (key: keyof Scores) => averages(key).map((value, _, all) => value / all[FACTORS.indexOf(1)]);
    const [coverage, error, width] = [averages('coverage'), relative('rmse'), relative('intervalWidth')];
    const [long, short] = [PRACTICAL_FACTOR, 1 / PRACTICAL_FACTOR].map((by) => FACTORS.indexOf(by));

    const widthLabel = withUnit('Width of the 95% interval, new measurement', survey.unit);
    const scale =
      show === 'width'
        ? colorScale({
            domain: padded([...right.width, ...wrong.width], 0),
            ramp: ramps.uncertainty,
            label: widthLabel,
          })
        : valueScale(survey);
    const map = (name: string, length: number, layer: Float64Array) =>
      mapPlot(survey, {
        title: `${name}: ${lengthText(survey, length)}`,
        height: 270,
        marks: [raster(cells, layer, scale), sampleDots(survey)],
      });
    const score = (scores: number[], color: string, label: string) => [
      line(FACTORS, scores, { color, label }),
      dots(FACTORS, scores, { color, radius: 2.5 }),
    ];
    const narrowing = 1 - mean(wrong.width)! / mean(right.width)!;
    return {
      plots: [
        map('True length-scale', truth.lengthScale, right[show]),
        map('Length-scale used', factor * truth.lengthScale, wrong[show]),
        plot({
          title: 'Averages over many fields',
          x: {
            domain: [0.11, 9],
            log: true,
            ticks: [1 / 8, 1 / 3, 1, 3, 8],
            label: 'Length-scale used ÷ true',
            format: (by) => (by < 1 ? `1/${1 / by}` : `${by}`),
          },
          y: { domain: padded([0.7, 1.3, ...coverage, ...error, ...width]), label: 'Share', format: percent },
          height: 270,
          marks: [
            rule({ x: factor }, { dashed: true }),
            ...score(error, colors.blue, 'Error ÷ that under the truth'),
            ...score(width, colors.orange, 'Width ÷ that under the truth'),
            ...score(coverage, colors.ink, 'Coverage of the 95% interval'),
          ],
        }),
      ],
      summary:
        `With ${fixed(factor)} times the true length-scale, this map’s intervals are ${percent(Math.abs(narrowing))} too ` +
        `${narrowing < 0 ? 'wide' : 'narrow'}. Over ${this.fieldsText(rows.length)}, a factor of 3 adds ` +
        `${percent(error[long] - 1, 1)} to the error and takes coverage to ${percent(coverage[long], 1)}.`,
      numbers: {
        fields: rows.length,
        narrowing,
        longCoverage: coverage[long],
        longSquaredZ: averages('meanSquaredZ')[long],
        longExtraError: error[long] - 1,
        longNarrowing: 1 - width[long],
        shortCoverage: coverage[short],
        shortExtraError: error[short] - 1,
        shortWidening: width[short] - 1,
      },
      code: () =>
        this.studyCode(
          ['fit', 'grid', 'predict', 'crossValidate'],
          { values, outline, folds, right: rightModel, wrong: wrongModel },
          `
          ${cellsCode(survey, count)}
          for (const options of [right, wrong]) {
            const { observation } = predict(fit(points, values, options), cells);
            const coverage = fields.map((field) => crossValidate(fit(points, field, options), { folds }).coverage);
            console.log(observation, coverage.reduce((sum, share) => sum + share) / fields.length);
          }`,
        ),
    };
  }

  protected override controls() {
    return [
      this.slider('factor', 'Length-scale used ÷ true', { log: true }),
      this.choice('show', 'Maps show', { prediction: 'Prediction', width: 'Interval width' }),
      this.newSample('New fields'),
    ];
  }
}
