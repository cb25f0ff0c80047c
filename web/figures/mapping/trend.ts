import { max } from 'd3-array';
import { crossValidate, fit, predict, variogram, type Mean } from '../../lib/index.js';
import { colors, dots, fixed, line, padded, plot, program, raster, significant, type View } from '../kit/index.js';
import { beyondTheCurve, binDots, curve, distanceAxis, semivarianceAxis } from '../survey/curves.js';
import { MAP_HEIGHT, mapPlot, sampleDots, valueAxis, valueScale } from '../survey/map.js';
import { MeuseFigure, meuseSettings } from '../survey/meuse.js';
import { results } from '../survey/results.js';
import { cellsCode, lengthText, valueText, type Survey } from '../survey/survey.js';

type Trend = 'constant' | 'linear' | 'quadratic' | 'covariate';

const defaults = {
  ...meuseSettings,
  /** `'covariate'` needs `covariate` and `covariateGrid`. */
  trend: 'constant' as Trend,
};

function termsOf({ covariate }: Survey, trend: Trend): { mean?: Mean; covariates?: number[] } {
  return trend === 'covariate' ? { covariates: covariate?.values } : { mean: trend };
}

/**
 * What a trend takes over from the kernel. Its `data` needs x, y and a measurement.
 */
export class TrendChoice extends MeuseFigure<typeof defaults> {
  readonly heading = 'Choosing a trend';

  constructor() {
    super(defaults, { trend: ['constant', 'linear', 'quadratic', 'covariate'] });
  }

  /** The trends that this survey can map, and their names. */
  get #trends(): Partial<Record<Trend, string>> {
    const { covariate, values } = this.original;
    // A quadratic has six coefficients, and the kernel three parameters more.
    const polynomials = { constant: 'Constant', linear: 'Plane', ...(values.length > 9 && { quadratic: 'Quadratic' }) };
    return covariate?.at ? { ...polynomials, covariate: this.table ? covariate.label : 'River' } : polynomials;
  }

  protected draw(): View {
    const { survey, log, transform, cellCount } = this;
    const { points, values, outline, covariate } = survey;
    const names = this.#trends;
    const trends = Object.keys(names) as Trend[];
    const trend = trends.includes(this.state.trend) ? this.state.trend : 'constant';
    const optionsOf = (terms: Trend) =>
      ({ kernel: { type: 'exponential' }, transform, ...termsOf(survey, terms) }) as const;
    const fits = this.memo('fits', [survey, transform], () =>
      trends.map((terms) => {
        const model = fit(points, values, optionsOf(terms));
        const bins = variogram(points, values, { transform, ...termsOf(survey, terms) });
        return { model, bins, rmse: crossValidate(model).rmse, lengthScale: Number(model.kernel.lengthScale) };
      }),
    );
    const chosen = fits[trends.indexOf(trend)];
    const { model, bins } = chosen;
    const { cells, covariates } = this.mapCells();
    const atCells = trend === 'covariate' ? { covariates } : {};
    const map = this.memo('map', [model, cells], () => predict(model, cells, atCells).mean);

    const numbers: Record<string, number> = {};
    fits.forEach(({ model: { aic, kernel, coefficients, coefficientStandardErrors }, rmse, lengthScale }, index) =>
      Object.assign(numbers, {
        [`${trends[index]}Gain`]: fits[0].model.aic - aic,
        [`${trends[index]}Rmse`]: rmse,
        [`${trends[index]}PartialSill`]: kernel.variance,
        [`${trends[index]}LengthScale`]: lengthScale,
        ...(trends[index] === 'covariate' && { slope: coefficients[1], slopeError: coefficientStandardErrors[1] }),
      }),
    );
    const cutoff = 1.05 * max(bins.distance)!;
    return {
      plots: [
        covariate && this.#scatter(survey, trend === 'covariate' ? model.coefficients : undefined),
        plot({
          title: 'What is left for the kernel',
          x: distanceAxis(survey, cutoff),
          y: semivarianceAxis(survey, 1.5 * max(fits[0].bins.gamma)!, log),
          height: MAP_HEIGHT,
          marks: [
            trend !== 'constant' &&
              binDots(fits[0].bins, { color: colors.muted, hollow: true, label: 'Before the trend' }),
            binDots(bins, { label: trend === 'constant' ? 'Bins' : 'After it' }),
            curve(model, cutoff, { color: colors.orange, label: 'Fitted by likelihood' }),
          ],
        }),
        mapPlot(survey, {
          title: 'Trend and kernel together',
          marks: [raster(cells, map, valueScale(survey, log)), sampleDots(survey)],
        }),
        results(
          ['Trend', 'Partial sill', 'Length-scale', 'Error', 'AIC gain'],
          fits.map((row, index) => [
            names[trends[index]]!,
            significant(row.model.kernel.variance, 2),
            lengthText(survey, row.lengthScale),
            valueText(survey, row.rmse),
            fixed(numbers[`${trends[index]}Gain`], 1),
          ]),
          { chosen: trends.indexOf(trend) },
        ),
      ],
      summary:
        `This trend leaves the kernel a partial sill of ${significant(model.kernel.variance, 2)} and a length-scale of ` +
        `${lengthText(survey, chosen.lengthScale)}. Predicting each sample from the others gives a root mean squared ` +
        `error of ${valueText(survey, chosen.rmse)}.`,
      numbers,
      warnings: beyondTheCurve(model.warnings),
      code: () =>
        program(
          ['fit', 'variogram', 'crossValidate', 'grid', 'predict'],
          { points, values, outline, terms: { transform, ...termsOf(survey, trend) }, atCells },
          `
          const model = fit(points, values, { kernel: { type: 'exponential' }, ...terms });
          const residualBins = variogram(points, values, terms);
          ${cellsCode(survey, cellCount)}
          const { mean } = predict(model, cells, atCells);
          console.log(model.coefficients, model.aic, crossValidate(model).rmse, residualBins, mean);`,
        ),
    };
  }

  /** The measurements against the covariate, with the trend if it is a line in that. */
  #scatter(survey: Survey, coefficients?: Float64Array) {
    const { label, values: explanatory } = survey.covariate!;
    const domain = padded(explanatory);
    const trendAt = (at: number) => (this.log ? Math.exp : Number)(coefficients![0] + coefficients![1] * at);
    return plot({
      title: 'What the covariate explains',
      x: { domain, label },
      y: valueAxis(survey, this.log),
      height: MAP_HEIGHT,
      marks: [
        dots(explanatory, survey.values, { radius: 2, opacity: 0.7, label: 'Samples' }),
        coefficients && line(domain, domain.map(trendAt), { color: colors.blue, label: 'The trend' }),
      ],
    });
  }

  protected override controls() {
    return [this.choice('trend', 'Trend', this.#trends), this.newSample()];
  }
}
