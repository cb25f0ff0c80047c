import { deviation, max, mean } from 'd3-array';
import { colors, dots, fixed, padded, percent, plot, rule, type View } from '../kit/index.js';
import { modelOf, type Shape } from '../survey/families.js';
import { results, tabulated } from '../survey/results.js';
import { blindScoresOf, PRACTICAL_FACTOR, scoresOf, stretched, type Scores } from './scores.js';
import {
  byLeastSquares,
  byLikelihood,
  METHOD_COLORS,
  METHODS,
  StudyFigure,
  studyLimits,
  studySettings,
  type Trial,
} from './study.js';

const BINS = 15;

/** The four sources of parameters that are compared. */
const ARMS = { ...METHODS, truth: 'Truth', mislabelled: 'Wrong range' };

type Arm = keyof typeof ARMS;

const arms = Object.keys(ARMS) as Arm[];

const defaults = {
  ...studySettings,
  fields: 100,
  /** Whether the parameters are estimated again in each fold, without the plots that are held out. */
  refit: false,
};

const USUAL_CODE = `
          const check = (field, source) => brief(crossValidate(modelOf(field, source), { folds }));`;

const BLIND_CODE = `
          const only = (field, keep) => folds.map((fold, row) => (keep(fold) ? field[row] : NaN));
          const check = (field, source) => [...new Set(folds)].map((held) => {
            const model = modelOf(only(field, (fold) => fold !== held), source);
            return brief(score(model, points, only(field, (fold) => fold === held)));
          });`;

/**
 * What each source of parameters does to the error of a map and to the width of its intervals. Its `data` needs x, y
 * and a measurement: the fields are drawn at those places, from the model that fits it.
 */
export class IntervalStudy extends StudyFigure<typeof defaults> {
  readonly heading = 'Error against interval width';

  constructor() {
    super(defaults, studyLimits);
  }

  protected draw(): View {
    const { truth, search, cutoff, folds } = this;
    const { refit } = this.state;
    const estimated = async (trial: Trial, estimate: (trial: Trial) => Promise<Shape>) =>
      refit ? blindScoresOf(trial, estimate, folds) : scoresOf(trial, await estimate(trial), folds);
    const rows = this.study('Cross-validating fields', [refit], async (trial): Promise<Record<Arm, Scores>> => ({
      squares: await estimated(trial, (seen) => byLeastSquares(seen, cutoff, BINS)),
      likelihood: await estimated(trial, byLikelihood),
      truth: await scoresOf(trial, truth, folds),
      mislabelled: await scoresOf(trial, stretched(truth, PRACTICAL_FACTOR), folds),
    }));
    const average = (arm: Arm, key: keyof Scores) => mean(rows, (row) => row[arm][key]) ?? NaN;
    const ratios = (arm: Arm, key: keyof Scores) => rows.map((row) => row[arm][key] / row.truth[key]);

    const numbers: Record<string, number | undefined> = { fields: rows.length };
    for (const arm of arms) {
      Object.assign(numbers, {
        [`${arm}Rmse`]: average(arm, 'rmse'),
        [`${arm}Coverage`]: average(arm, 'coverage'),
        [`${arm}SquaredZ`]: average(arm, 'meanSquaredZ'),
        [`${arm}Width`]: average(arm, 'intervalWidth'),
        [`${arm}ExtraError`]: average(arm, 'rmse') / average('truth', 'rmse') - 1,
        [`${arm}Narrowing`]: 1 - average(arm, 'intervalWidth') / average('truth', 'intervalWidth'),
        [`${arm}Miscalibration`]: mean(rows, (row) => Math.abs(row[arm].meanSquaredZ - 1)),
        [`${arm}ErrorSd`]: deviation(ratios(arm, 'rmse')),
        [`${arm}WidthSd`]: deviation(ratios(arm, 'intervalWidth')),
        [`${arm}Worst`]: max(ratios(arm, 'rmse'), (ratio) => ratio - 1),
        [`${arm}Wins`]: ratios(arm, 'rmse').filter((ratio) => ratio < 1).length,
      });
    }
    numbers.spreadFactor = numbers.squaresWidthSd! / numbers.squaresErrorSd!;

    const domain = padded([
      0.8,
      1.2,
      ...arms.flatMap((arm) => [...ratios(arm, 'rmse'), ...ratios(arm, 'intervalWidth')]),
    ]);
    const cloud = (arm: Arm, color: string, hollow = false) =>
      dots(ratios(arm, 'rmse'), ratios(arm, 'intervalWidth'), {
        color,
        hollow,
        radius: 2.5,
        opacity: 0.75,
        label: ARMS[arm],
      });
    return {
      plots: [
        plot({
          x: { domain, label: 'Error ÷ error under the truth' },
          y: { domain, label: 'Width ÷ width under the truth' },
          equal: true,
          height: 380,
          marks: [
            rule({ x: 1 }, { dashed: true }),
            rule({ y: 1 }, { dashed: true }),
            cloud('squares', METHOD_COLORS.squares, true),
            cloud('likelihood', METHOD_COLORS.likelihood),
            cloud('mislabelled', colors.purple),
          ],
        }),
        results(
          ['Parameters', 'Error', 'Width', 'Coverage', 'Mean z²'],
          arms.map((arm) => [
            ARMS[arm],
            tabulated(average(arm, 'rmse'), 4),
            tabulated(average(arm, 'intervalWidth')),
            percent(average(arm, 'coverage'), 1),
            fixed(average(arm, 'meanSquaredZ')),
          ]),
          { wide: false },
        ),
      ],
      summary:
        `Over ${this.fieldsText(rows.length)}, least squares moves the error by ${percent(numbers.squaresErrorSd ?? NaN, 1)} ` +
        `and the width of the 95% interval for a new measurement by ${percent(numbers.squaresWidthSd ?? NaN, 1)} (standard ` +
        `deviations). With the wrong range, that interval holds ${percent(average('mislabelled', 'coverage'), 1)} of the plots.`,
      numbers,
      code: () =>
        this.studyCode(
          ['variogram', 'fitVariogram', 'fit', refit ? 'score' : 'crossValidate'],
          {
            folds,
            search,
            truth: modelOf('exponential', truth),
            mislabelled: modelOf('exponential', stretched(truth, PRACTICAL_FACTOR)),
          },
          `
          const sources = [
            (field) => fitVariogram(variogram(points, field, { cutoff: ${cutoff}, bins: ${BINS} }), search),
            (field) => fit(points, field, search),
            () => truth,
            () => mislabelled,
          ];
          const modelOf = (field, source) => {
            const { kernel, noiseVariance } = source(field);
            return fit(points, field, { kernel, noiseVariance });
          };${refit ? BLIND_CODE : USUAL_CODE}
          const brief = ({ rmse, intervalWidth, coverage, meanSquaredZ }) => ({ rmse, intervalWidth, coverage, meanSquaredZ });
          console.log(fields.map((field) => sources.map((source) => check(field, source))));`,
        ),
    };
  }

  protected override controls() {
    return [this.toggle('refit', 'Refit in each fold'), this.studyControls()];
  }
}
