import { max } from 'd3-array';
import { fit, fitVariogram, toVariogramModel, variogram, type CovarianceModel } from '../../lib/index.js';
import { colors, plot, program, significant, type View } from '../kit/index.js';
import { beyondTheCurve, binDots, curve, distanceAxis, semivarianceAxis } from '../survey/curves.js';
import { FAMILIES, families, modelOf, type Family } from '../survey/families.js';
import { surveySettings } from '../survey/figure.js';
import { results } from '../survey/results.js';
import { lengthText } from '../survey/survey.js';
import { ReserveFigure } from './figure.js';
import { METHOD_COLORS, METHODS, searchOf } from './study.js';

const defaults = { ...surveySettings, family: 'exponential' as Family, bins: 15 };

/**
 * Least squares and maximum likelihood on one survey. Its `data` needs x, y and a measurement.
 */
export class TwoFits extends ReserveFigure<typeof defaults> {
  readonly heading = 'Two estimates from one survey';

  constructor() {
    super(defaults, { family: families, bins: { min: 5, max: 40 } });
  }

  protected draw(): View {
    const { survey, baseline, cutoff } = this;
    const { points, values } = survey;
    const { family, bins, seed } = this.state;
    const search = searchOf(survey, baseline, family);
    const empirical = variogram(points, values, { cutoff, bins });
    const squares = fitVariogram(empirical, search);
    const likelihood = this.memo('likelihood', [survey, family], () => fit(points, values, search));
    // The model behind an author's own measurements is unknown.
    const truth = this.table && !seed ? undefined : modelOf('exponential', baseline);

    const row = (name: string, model: CovarianceModel) => {
      const { nugget, partialSill, practicalRange } = toVariogramModel(model);
      const { lengthScale } = model.kernel as { lengthScale: number };
      return [
        name,
        significant(nugget),
        significant(partialSill),
        significant(lengthScale),
        significant(practicalRange),
      ];
    };
    const numbersOf = (prefix: string, model: typeof squares | typeof likelihood) => ({
      [`${prefix}Nugget`]: model.noiseVariance,
      [`${prefix}PartialSill`]: model.kernel.variance,
      [`${prefix}LengthScale`]: Number(model.kernel.lengthScale),
      [`${prefix}PracticalRange`]: toVariogramModel(model).practicalRange,
    });
    const numbers = { ...numbersOf('squares', squares), ...numbersOf('likelihood', likelihood) };
    return {
      plots: [
        plot({
          x: distanceAxis(survey, cutoff),
          y: semivarianceAxis(
            survey,
            1.15 * Math.max(max(empirical.gamma)!, baseline.variance + baseline.noiseVariance),
          ),
          marks: [
            truth && curve(truth, cutoff, { color: colors.muted, dashed: true, width: 1.5, label: 'Truth' }),
            curve(squares, cutoff, { color: METHOD_COLORS.squares, label: METHODS.squares }),
            curve(likelihood, cutoff, { color: METHOD_COLORS.likelihood, label: METHODS.likelihood }),
            binDots(empirical, { label: 'Bins' }),
          ],
        }),
        results(
          ['Source', 'Nugget', 'Partial sill', 'Length-scale', 'Practical range'],
          [row(METHODS.squares, squares), row(METHODS.likelihood, likelihood), ...(truth ? [row('Truth', truth)] : [])],
          { wide: false },
        ),
      ],
      summary:
        `Least squares puts the length-scale at ${lengthText(survey, numbers.squaresLengthScale)}, and the likelihood ` +
        `at ${lengthText(survey, numbers.likelihoodLengthScale)}.`,
      numbers,
      warnings: beyondTheCurve([...squares.warnings, ...likelihood.warnings]),
      code: () =>
        program(
          ['variogram', 'fitVariogram', 'fit'],
          { points, values, search },
          `
          const bins = variogram(points, values, { cutoff: ${cutoff}, bins: ${bins} });
          const squares = fitVariogram(bins, { ...search, weights: 'cressie' });
          const likelihood = fit(points, values, search);
          console.log(squares.kernel, likelihood.kernel);`,
        ),
    };
  }

  protected override controls() {
    return [
      this.choice('family', 'Family to fit', FAMILIES),
      this.slider('bins', 'Number of bins', { step: 1 }),
      this.newSample(),
    ];
  }
}
