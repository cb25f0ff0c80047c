import { deviation, max, mean, range } from 'd3-array';
import * as worker from '../../worker/index.js';
import { colors, dots, fixed, line, percent, plot, region, rule, significant, type View } from '../kit/index.js';
import { curve, distanceAxis, semivarianceAxis } from '../survey/curves.js';
import { modelOf } from '../survey/families.js';
import { expectedBins } from './expectation.js';
import { StudyFigure, studyLimits, studySettings } from './study.js';

const BINS = 15;
const FIELDS_DRAWN = 20;

const defaults = { ...studySettings, fields: 1500 };

/**
 * The binned variograms of repeated fields, and their average settling on the curve. Its `data` needs x, y and a
 * measurement: the fields are drawn at those places, from the model that fits it.
 */
export class VariogramAverage extends StudyFigure<typeof defaults> {
  readonly heading = 'Variograms of repeated fields';

  constructor() {
    super(defaults, { ...studyLimits, fields: { min: 1, max: 5000 } });
  }

  /** The published study kept only 200 fields. One sequence for every count lets the average be seen to settle. */
  protected override get published(): boolean {
    return false;
  }

  protected draw(): View {
    const { original: survey, truth, cutoff } = this;
    const model = modelOf('exponential', truth);
    const { distance, average: expected } = this.memo('expected', [survey, truth], () =>
      expectedBins(survey, model, cutoff, BINS),
    );
    const fields = this.study('Simulating fields', [], async ({ points, field, signal }) => {
      return (await worker.variogram(points, field, { cutoff, bins: BINS, signal })).gamma;
    });

    const bins = range(distance.length);
    const average = bins.map((bin) => mean(fields, (gamma) => gamma[bin]) ?? NaN);
    const error = bins.map((bin) => average[bin] - expected[bin]);
    const z = bins.map((bin) => (error[bin] * Math.sqrt(fields.length)) / deviation(fields, (gamma) => gamma[bin])!);
    const numbers = {
      fields: fields.length,
      worst: max(error, Math.abs),
      worstShare: max(bins, (bin) => Math.abs(error[bin]) / expected[bin]),
      worstZ: max(z, Math.abs),
      meanZ: mean(z),
    };

    const single = (gamma: Float64Array, index: number) =>
      line(distance, gamma, { color: colors.muted, width: 1, opacity: 0.4, label: index ? undefined : 'One field' });
    const reach = Math.max(3.5, 1.1 * (numbers.worstZ ?? 0));
    return {
      plots: [
        plot({
          title: 'Fields scatter, and their average settles',
          x: distanceAxis(survey, cutoff),
          y: semivarianceAxis(survey, 1.8 * (truth.variance + truth.noiseVariance)),
          marks: [
            ...fields.slice(-FIELDS_DRAWN).map(single),
            curve(model, cutoff, { color: colors.orange, label: 'Sill − kernel' }),
            dots(distance, average, { color: colors.blue, radius: 4, label: 'Average over the fields' }),
          ],
        }),
        plot({
          title: 'What is left, in standard errors',
          x: distanceAxis(survey, cutoff),
          y: { domain: [-reach, reach], label: 'Average − theory (SEs)' },
          marks: [
            region(
              { y: [-2, 2] },
              { label: fields.length === 1 ? 'Needs two fields or more' : 'Within two standard errors' },
            ),
            rule({ y: 0 }),
            line(distance, z, { width: 1 }),
            dots(distance, z, { color: colors.blue, radius: 4 }),
          ],
        }),
      ],
      summary:
        `Over ${this.fieldsText(fields.length)}, no bin’s average is more than ${significant(numbers.worst ?? NaN, 2)} ` +
        `from the theory, or more than ${percent(numbers.worstShare ?? NaN, 1)} of its value` +
        `${fields.length > 1 ? `, or more than ${fixed(numbers.worstZ ?? NaN, 1)} standard errors` : ''}.`,
      numbers,
      code: () =>
        this.studyCode(
          ['variogram', 'semivariance'],
          { model },
          `
          const each = fields.map((field) => variogram(points, field, { cutoff: ${cutoff}, bins: ${BINS} }));
          const average = each[0].gamma.map((_, bin) => each.reduce((sum, { gamma }) => sum + gamma[bin], 0) / each.length);
          console.log(average, semivariance(model, each[0].distance));`,
        ),
    };
  }

  protected override controls() {
    return this.studyControls(1);
  }
}
