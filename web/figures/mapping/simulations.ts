import { max, mean, range } from 'd3-array';
import { gridAxes, predict, type EmpiricalVariogram, type Grid } from '../../lib/index.js';
import * as worker from '../../worker/index.js';
import { button, colors, line, percent, plot, raster, rounded, type View } from '../kit/index.js';
import { curve, distanceAxis, semivarianceAxis } from '../survey/curves.js';
import { MAP_HEIGHT, mapPlot, valueScale } from '../survey/map.js';
import { MAP_CELLS, meuseSettings } from '../survey/meuse.js';
import { valueText } from '../survey/survey.js';
import { SimulatedFigure } from './simulated.js';

const DRAWS = 20;

const defaults = {
  ...meuseSettings,
  /** Counted from 1. */
  draw: 1,
  show: 'one' as 'one' | 'average',
  /** The seed of the draws. */
  batch: 0,
};

interface Measured {
  map: Float64Array;
  bins: EmpiricalVariogram;
}

function centresOf(cells: Grid) {
  const { x, y } = gridAxes(cells);
  const every = range(cells.width * cells.height);
  return {
    columns: [every.map((cell) => x[cell % cells.width]), every.map((cell) => y[Math.floor(cell / cells.width)])],
  };
}

/**
 * Maps that could be true, beside their average, which could not. Its `data` needs x, y and a measurement.
 */
export class Simulations extends SimulatedFigure<typeof defaults> {
  readonly heading = 'Simulations beside the mean';

  constructor() {
    super(defaults, { draw: { min: 1, max: DRAWS }, show: ['one', 'average'] });
  }

  protected draw(): View {
    const { survey, model, log, transform } = this;
    const { show, batch } = this.state;
    const chosen = Math.round(this.state.draw);
    const { cells, covariates } = this.mapCells(MAP_CELLS);
    const cutoff = rounded(survey.side / 5, 1);
    const kriged = this.memo('kriged', [model, cells], () => predict(model, cells, { covariates }).mean);
    const centres = this.memo('centres', [cells], () => centresOf(cells));
    const binsOf = (map: Float64Array, signal: AbortSignal) =>
      worker.variogram(centres, map, { cutoff, transform, covariates, signal });
    const smooth = this.job<EmpiricalVariogram>('Measuring the kriged map', [kriged], ({ signal }) =>
      binsOf(kriged, signal),
    );
    const draws =
      this.job<Measured[]>('Simulating maps', [model, cells, batch], (job) =>
        this.eachBatch(job, { count: DRAWS, batch: 5, seed: batch }, async (map) => ({
          map,
          bins: await binsOf(map, job.signal),
        })),
      ) ?? [];

    const shown = this.memo('shown', [draws, chosen, show], () => {
      if (draws.length < chosen) return undefined;
      const first = draws.slice(0, chosen);
      return show === 'one'
        ? draws[chosen - 1].map
        : kriged.map((_, cell) => mean(first, ({ map }) => map[cell]) ?? NaN);
    });
    const roughness = (smooth?.gamma[0] ?? NaN) / (mean(draws, ({ bins }) => bins.gamma[0]) ?? NaN);
    const [krigedPeak, drawnPeak] = [max(kriged)!, mean(draws, ({ map }) => max(map)) ?? NaN];

    const scale = valueScale(survey, log);
    const drawLine = ({ bins }: Measured, index: number) =>
      line(bins.distance, bins.gamma, {
        color: colors.muted,
        width: 1,
        opacity: 0.5,
        label: index ? undefined : 'Simulations',
      });
    return {
      plots: [
        mapPlot(survey, { title: 'The kriged map', marks: [raster(cells, kriged, scale)] }),
        mapPlot(survey, {
          title: show === 'one' ? `Simulation ${chosen}` : `The average of ${chosen}`,
          marks: [shown ? raster(cells, shown, scale) : scale],
        }),
        plot({
          title: covariates ? 'Their variograms, about the trend' : 'Their variograms',
          x: distanceAxis(survey, cutoff),
          y: semivarianceAxis(survey, 1.6 * model.kernel.variance, log),
          height: MAP_HEIGHT,
          marks: [
            ...draws.map(drawLine),
            curve({ kernel: model.kernel }, cutoff, { color: colors.orange, label: 'The model, without its nugget' }),
            smooth && line(smooth.distance, smooth.gamma, { color: colors.blue, label: 'The kriged map' }),
          ],
        }),
      ],
      summary: draws.length
        ? `From one cell to the next, the kriged map has ${percent(roughness)} of a simulation’s semivariance. Its highest ` +
          `cell is ${valueText(survey, krigedPeak)}; a simulation’s is ${valueText(survey, drawnPeak)} on average.`
        : 'The simulations are still to come.',
      numbers: { draws: draws.length, roughness, krigedPeak, drawnPeak },
      warnings: model.warnings,
      code: () =>
        this.mapCode(
          ['predict', 'simulate'],
          `
          const { mean } = predict(model, cells, { covariates });
          const maps = simulate(model, cells, { draws: ${chosen}, seed: ${batch}, scale: 'mean', covariates });
          console.log(mean, maps.at(-1));`,
        ),
    };
  }

  protected override controls() {
    const { show, batch } = this.state;
    return [
      this.choice('show', 'Show', { one: 'One simulation', average: 'Their average' }),
      this.slider('draw', show === 'one' ? 'Which simulation' : 'How many to average', { step: 1 }),
      button('New simulations', () => this.set({ batch: batch + 1 })),
      this.newSample(),
    ];
  }
}
