import { max, mean, range } from 'd3-array';
import { crossValidate, fit } from '../../lib/index.js';
import { band, colors, dots, fixed, line, percent, plot, program, rounded, steps, type View } from '../kit/index.js';
import { modelOf, shapeOf } from '../survey/families.js';
import { MAP_HEIGHT, mapPlot, valueAxis } from '../survey/map.js';
import { MeuseFigure, meuseSettings } from '../survey/meuse.js';
import { lengthText, valueLabel, valueText } from '../survey/survey.js';

const LEVELS = steps(0, 1, 51);

const defaults = {
  ...meuseSettings,
  holdOut: 'one' as 'one' | 'tenth' | 'block',
  /** Whether the mean follows the covariate. */
  trend: true,
  /** Multiplies the nugget and the partial sill. */
  inflation: 1,
};

/**
 * Predictions of samples that the model did not see, and whether their intervals keep their word. Its `data` needs x, y
 * and a measurement.
 */
export class Validation extends MeuseFigure<typeof defaults> {
  readonly heading = 'Cross-validation and calibration';

  constructor() {
    super(defaults, { holdOut: ['one', 'tenth', 'block'], inflation: { min: 0.2, max: 5 } });
  }

  get #blockSize(): number {
    return rounded(this.original.side / 5, 1);
  }

  protected draw(): View {
    const { survey, log, transform } = this;
    const { x, y, points, values } = survey;
    const { holdOut, trend, inflation } = this.state;
    const terms = { transform, covariates: trend ? survey.covariate?.values : undefined };
    const fitted = this.memo('fitted', [survey, transform, trend], () =>
      fit(points, values, { ...terms, kernel: { type: 'exponential' } }),
    );
    const { variance, noiseVariance, lengthScale } = shapeOf(fitted);
    const inflated = modelOf('exponential', {
      variance: inflation * variance,
      noiseVariance: inflation * noiseVariance,
      lengthScale,
    });
    const folds = { one: 'loo' as const, tenth: Math.min(10, values.length), block: { blockSize: this.#blockSize } }[
      holdOut
    ];
    const checked = this.memo('checked', [fitted, inflation, holdOut], () =>
      crossValidate(fit(points, values, { ...terms, ...inflated }), { folds }),
    );
    const { zScore, pit, rmse, coverage, meanSquaredZ } = checked;

    const rows = range(values.length);
    const held = (level: number) => mean(pit, (share) => Number(Math.abs(share - 0.5) <= level / 2))!;
    const chance = (sign: number) =>
      LEVELS.map((level) => level + sign * 2 * Math.sqrt((level * (1 - level)) / rows.length));
    const missed = (row: number) => values[row] < checked.lower[row] || values[row] > checked.upper[row];
    const where = (test: (row: number) => boolean, column: ArrayLike<number>) =>
      rows.map((row) => (test(row) ? column[row] : NaN));
    const radius = (row: number) => Math.min(12, 1 + 2 * Math.abs(zScore[row]));
    const axis = valueAxis(survey, log, '', checked.mean);
    const label = valueLabel(survey).toLowerCase();
    return {
      plots: [
        plot({
          title: 'Are the predictions close?',
          x: { ...axis, label: `Predicted ${label}` },
          y: { ...axis, label: `Measured ${label}` },
          height: MAP_HEIGHT,
          marks: [
            line(axis.domain, axis.domain, { color: colors.muted, width: 1 }),
            dots(
              where((row) => !missed(row), checked.mean),
              values,
              { radius: 2, opacity: 0.7, label: 'Inside its 95% interval' },
            ),
            dots(where(missed, checked.mean), values, { color: colors.red, radius: 3.5, label: 'Outside' }),
          ],
        }),
        plot({
          title: 'Are the intervals honest?',
          x: { domain: [0, 1.03], label: 'Level of the interval', format: percent },
          y: { domain: [0, 1], label: 'Samples inside it', format: percent },
          height: MAP_HEIGHT,
          marks: [
            band(LEVELS, chance(-1), chance(1), { color: colors.muted, label: 'Honest, give or take chance' }),
            line(LEVELS, LEVELS.map(held), { label: 'This model' }),
          ],
        }),
        mapPlot(survey, {
          title: 'Where does it go wrong?',
          marks: [
            dots(
              where((row) => zScore[row] > 0, x),
              y,
              { radius, color: colors.orange, opacity: 0.8, label: 'More than predicted' },
            ),
            dots(
              where((row) => zScore[row] <= 0, x),
              y,
              { radius, color: colors.blue, hollow: true, label: 'Less' },
            ),
          ],
        }),
      ],
      summary:
        `The root mean squared error is ${valueText(survey, rmse)}. The 95% intervals for a new sample hold ` +
        `${percent(coverage, 1)} of the samples, and the mean of z² is ${fixed(meanSquaredZ)}, where 1 is honest.`,
      numbers: {
        rmse,
        coverage,
        meanSquaredZ,
        halfCoverage: held(0.5),
        worstZ: max(zScore, Math.abs),
        blockSize: this.#blockSize,
      },
      warnings: [...fitted.warnings, ...checked.warnings],
      code: () =>
        program(
          ['fit', 'crossValidate'],
          { points, values, terms, folds },
          `
          const { kernel, noiseVariance } = fit(points, values, { ...terms, kernel: { type: 'exponential' } });
          const inflated = { kernel: { ...kernel, variance: ${inflation} * kernel.variance }, noiseVariance: ${inflation} * noiseVariance };
          const { rmse, coverage, meanSquaredZ, pit } = crossValidate(fit(points, values, { ...terms, ...inflated }), { folds });
          console.log(rmse, coverage, meanSquaredZ, pit);`,
        ),
    };
  }

  protected override controls() {
    const { original } = this;
    const block = `${lengthText(original, this.#blockSize)} blocks`;
    return [
      this.choice('holdOut', 'Hold out', { one: 'One sample', tenth: 'A tenth', block }),
      this.slider('inflation', 'Scale variances by', { log: true }),
      original.covariate && this.toggle('trend', this.table ? 'With the covariate' : 'With the river trend'),
      this.newSample(),
    ];
  }
}
