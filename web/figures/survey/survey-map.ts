import { max } from 'd3-array';
import { fit, predict, toVariogramModel } from '../../lib/index.js';
import {
  button,
  colors,
  colorScale,
  padded,
  plot,
  program,
  ramps,
  raster,
  significant,
  toggle,
  type View,
} from '../kit/index.js';
import { beyondTheCurve, binDots, curve, distanceAxis, nuggetText, semivarianceAxis, shapeHandles } from './curves.js';
import { FAMILIES, families, modelOf, shapeOf, type Family, type Shape } from './families.js';
import { MAP_HEIGHT, mapPlot, sampleDots, valueScale } from './map.js';
import { MAP_CELLS, MeuseFigure, meuseSettings } from './meuse.js';
import { cellsCode, lengthText, withUnit } from './survey.js';

const defaults = {
  ...meuseSettings,
  family: 'spherical' as Family,
  /** A curve set by hand. Default: the least-squares fit. */
  shape: null as Shape | null,
};

/**
 * From samples to a map: the variogram, a curve through it, the kriged surface and its uncertainty. Its `data` needs x,
 * y and a measurement.
 */
export class SurveyMap extends MeuseFigure<typeof defaults> {
  readonly heading = 'A kriged map and its uncertainty';

  constructor() {
    super(defaults, { family: families, log: [true, false] });
  }

  protected draw(): View {
    const { survey, log, transform, cellCount } = this;
    const { points, values, outline, name } = survey;
    const { family, shape: byHand } = this.state;
    const { bins, fitted } = this.leastSquares(family);
    const shape = byHand ?? shapeOf(fitted);
    const options = { ...modelOf(family, shape), transform };
    const { cells } = this.mapCells();
    const map = this.memo('map', [survey, fitted, byHand, cells], () => {
      const { mean, latent, warnings } = predict(fit(points, values, options), cells);
      return { mean, deviation: latent.variance.map(Math.sqrt), warnings };
    });

    const { nugget, partialSill, sill, practicalRange } = toVariogramModel(modelOf(family, shape));
    const cutoff = 1.05 * max(bins.distance)!;
    const spread = colorScale({
      domain: padded(map.deviation, 0),
      ramp: ramps.uncertainty,
      label: log ? `SD of log ${name}, without noise` : withUnit('SD, without noise', survey.unit),
    });
    return {
      plots: [
        plot({
          title: 'How samples differ with distance',
          x: distanceAxis(survey, cutoff),
          y: semivarianceAxis(survey, 1.3 * max(bins.gamma)!, log),
          height: MAP_HEIGHT,
          marks: [
            binDots(bins, { label: 'Pairs of samples, binned' }),
            curve(modelOf(family, shape), cutoff, {
              color: colors.orange,
              label: byHand ? 'Your curve' : 'Fitted curve',
            }),
            shapeHandles(family, shape, cutoff, (moved) => this.set({ shape: moved })),
          ],
          hint: 'Drag the orange handles to reshape the curve.',
        }),
        mapPlot(survey, {
          title: 'The kriged map',
          marks: [raster(cells, map.mean, valueScale(survey, log)), sampleDots(survey)],
        }),
        mapPlot(survey, {
          title: 'Its uncertainty',
          marks: [raster(cells, map.deviation, spread), sampleDots(survey)],
        }),
      ],
      summary:
        `${values.length} ${this.state.seed ? 'simulated ' : ''}samples (white dots). The curve rises from a nugget of ` +
        `${nuggetText(nugget, sill)} to a sill of ${significant(sill, 2)}, and samples more than ` +
        `${lengthText(survey, practicalRange)} apart say next to nothing about each other.`,
      numbers: { samples: values.length, nugget, partialSill, sill, practicalRange },
      warnings: [...(byHand ? [] : beyondTheCurve(fitted.warnings)), ...map.warnings],
      code: () =>
        program(
          ['variogram', 'fitVariogram', 'fit', 'grid', 'predict'],
          { points, values, outline, transform, ...(byHand && { curve: modelOf(family, shape) }) },
          `
          const bins = variogram(points, values, { transform });
          const fitted = fitVariogram(bins, { kernel: { type: '${family}' }, weights: 'pairsOverDistance' });
          const { kernel, noiseVariance } = ${byHand ? 'curve' : 'fitted'};
          const model = fit(points, values, { kernel, noiseVariance, transform });
          ${cellsCode(survey, cellCount)}
          const { mean, latent } = predict(model, cells);
          console.log(kernel, mean, latent.variance.map(Math.sqrt));`,
        ),
    };
  }

  protected override get cellCount(): number {
    return this.moving ? MAP_CELLS / 2 : 2 * MAP_CELLS;
  }

  protected override controls() {
    return [
      this.choice('family', 'Curve', FAMILIES),
      toggle('Take logarithms', this.log, (log) => this.set({ log, shape: null })),
      button('Fit the curve', () => this.set({ shape: null }), { disabled: !this.state.shape }),
      this.newSample('New sample', { shape: null }),
    ];
  }
}
