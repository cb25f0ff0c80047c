import { range } from 'd3-array';
import { predict, score, type Kernel, type Model } from '../../lib/index.js';
import * as worker from '../../worker/index.js';
import {
  band,
  colors,
  dots,
  example,
  Figure,
  line,
  literal,
  padded,
  percent,
  plot,
  program,
  region,
  significant,
  steps,
  type View,
} from '../kit/index.js';
import { atLeast, sampleOf } from '../regression/sample.js';

const STRUCTURES = {
  smooth: 'One smooth kernel',
  season: 'Periodic',
  sum: 'Smooth + periodic',
  line: 'Straight line + periodic',
};

const defaults = {
  structure: 'sum' as keyof typeof STRUCTURES,
  /** The share of the series that the model is fitted to. The rest is held back. */
  fitted: 0.65,
  /** The length of a season's cycle, in the units of the first column. */
  period: 1,
  xLabel: 'Year',
  yLabel: 'Carbon dioxide (ppm)',
};

function optionsOf({ structure, period }: typeof defaults) {
  const season: Kernel = { type: 'periodic', period };
  // Held longer than the period, the smooth part cannot take over the season's work.
  const sum: Kernel = { type: 'sum', terms: [{ type: 'rbf', lengthScale: { min: period } }, season] };
  const kernel = { smooth: { type: 'rbf' } as const, season, sum, line: season }[structure];
  return { kernel, mean: structure === 'line' ? 'linear' : 'constant' } as const;
}

/** A seasonal series forecast with single and combined kernels. The data's first two columns are time and value. */
export class SeasonalForecast extends Figure<typeof defaults> {
  readonly heading = 'A forecast from a combined kernel';

  constructor() {
    const structure = Object.keys(STRUCTURES) as (keyof typeof STRUCTURES)[];
    super(defaults, { structure, fitted: { min: 0.3, max: 0.9 }, period: { min: 1e-100, max: 1e100 } });
  }

  protected draw(): View {
    const table = this.table ?? example('co2');
    const { structure, fitted, period, xLabel, yLabel } = this.state;
    const series = this.memo('series', [table], () => atLeast(12, sampleOf(table)));
    const [from, to] = padded(series.x, 0);
    const cut = from + fitted * (to - from);
    const part = (isPast: boolean) => {
      const rows = range(series.x.length).filter((row) => series.x[row] <= cut === isPast);
      return { x: rows.map((row) => series.x[row]), y: rows.map((row) => series.y[row]) };
    };
    const [past, future] = [part(true), part(false)];
    const options = optionsOf(this.state);
    const places = steps(...padded(series.x, 0.02), 300);
    const model = this.job<Model>('Fitting', [table, structure, period, past.x.length], ({ signal }) =>
      worker.fit(past.x, past.y, { ...options, signal }),
    );
    const forecast = model && predict(model, places).observation;
    const scores = model && score(model, future.x, future.y);
    return {
      plots: plot({
        x: { domain: [places[0], places[299]], label: xLabel },
        y: { domain: padded(series.y, 0.2), label: yLabel },
        marks: [
          region({ x: [cut, places[299]] }, { opacity: 0.08 }),
          dots(past.x, past.y, { radius: 2.6, label: 'Fitted to' }),
          dots(future.x, future.y, { radius: 2.8, hollow: true, color: colors.orange, label: 'Held back' }),
          line(places, forecast?.mean ?? [], { width: 1.6, label: 'Mean' }),
          band(places, forecast?.lower ?? [], forecast?.upper ?? [], { label: '95% band for a new measurement' }),
        ],
      }),
      summary: scores
        ? `On the ${future.x.length} values held back, the root mean squared error is ${significant(scores.rmse, 2)}, and ${percent(scores.coverage)} lie inside the band.`
        : '',
      numbers: { error: scores?.rmse, coverage: scores?.coverage },
      warnings: model?.warnings,
      code: () =>
        program(
          ['fit', 'predict', 'score'],
          { past, future, places },
          `
          const model = fit(past.x, past.y, ${literal(options)});
          const { rmse, coverage } = score(model, future.x, future.y);
          console.log(rmse, coverage, predict(model, places).observation);`,
        ),
    };
  }

  protected override controls() {
    return [
      this.choice('structure', 'Model', STRUCTURES),
      this.slider('fitted', 'Share fitted to', { step: 0.05, format: percent }),
    ];
  }
}
