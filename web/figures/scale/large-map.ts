import { range } from 'd3-array';
import { html } from 'lit';
import type { Grid, Model } from '../../lib/index.js';
import * as worker from '../../worker/index.js';
import {
  colorScale,
  dots,
  padded,
  percent,
  program,
  ramps,
  raster,
  significant,
  type ColorScale,
  type Job,
  type Mark,
  type View,
} from '../kit/index.js';
import { mapPlot } from '../survey/map.js';
import { results } from '../survey/results.js';
import { cellsCode, cellsOf, lengthText, valueLabel, valueText, withUnit, type Survey } from '../survey/survey.js';
import { cloudsOver, isClouded, type Clouds } from './clouds.js';
import { LandscapeFigure, landscapeLimits, landscapeSettings, SIDE } from './landscape.js';
import { pixelAt, pixels, pixelsCode } from './pixels.js';
import { rowsOf } from './square.js';
import { duration, timed } from './stopwatch.js';

const defaults = {
  ...landscapeSettings,
  /** How many simulated pixels the clouds leave clear. */
  count: 100_000,
  /** The radius of the largest cloud, as a share of the map's side. */
  cloud: 0.08,
  neighbors: 30,
};

const CELLS = 200;
const FEWEST = 2000;
const MOST_CHECKED = 2000;

/** The share of the progress bar that is filled when each stage ends. */
const ENDS = { data: 0.2, fit: 0.6, map: 0.9 };

/** It fills in stage by stage. */
interface Run {
  seen: Survey;
  image: { cells: Grid; values: Float64Array; domain: [number, number] };
  fit?: { model: Model<'matern'>; seconds: number };
  map?: { cells: Grid; mean: Float64Array; deviation: Float64Array; seconds: number };
  check?: { count: number; rmse: number; coverage: number };
}

/** The average of the points in each cell, with cells large enough that few are empty by chance. */
function imageOf(survey: Survey): Run['image'] {
  const cells = cellsOf(survey, Math.min(300, Math.ceil(Math.sqrt(survey.x.length / 2.5))));
  const [west, , east, north] = cells.extent;
  const cellsIn = (length: number) => Math.floor((length * cells.width) / (east - west));
  const [totals, counts] = range(2).map(() => new Float64Array(cells.width * cells.height));
  survey.values.forEach((value, row) => {
    const cell = cellsIn(north - survey.y[row]) * cells.width + cellsIn(survey.x[row] - west);
    totals[cell] += value;
    counts[cell] += 1;
  });
  const values = totals.map((total, cell) => total / counts[cell]);
  return { cells, values, domain: padded(values, 0) };
}

/** An image of the data, or dots where there is too little for one. */
function dataMarks({ seen: { x, y, values }, image }: Run, scale: ColorScale): Mark[] {
  if (x.length >= FEWEST) return [raster(image.cells, image.values, scale)];
  return [dots(x, y, { radius: 2.5, color: (row) => scale.color(values[row]) }), scale];
}

/** How many pixels it takes for `count` of them to be clear. */
function pixelsFor(count: number, clouds: Clouds): number {
  let total = 0;
  for (let clear = 0; clear < count; total++) {
    const [east, north] = pixelAt(total);
    if (!isClouded(clouds, SIDE * east, SIDE * north)) clear++;
  }
  return total;
}

/** Fits and maps a very large survey in a worker, and checks it under clouds. Data: `x`, `y` and a value. */
export class LargeMap extends LandscapeFigure<typeof defaults> {
  readonly heading = 'A map from very many points';

  constructor() {
    super(defaults, {
      ...landscapeLimits,
      count: { min: FEWEST, max: 500_000 },
      cloud: { min: 0.02, max: 0.12 },
      neighbors: { min: 5, max: 60 },
    });
  }

  protected draw(): View {
    const { own, truth } = this;
    const { count, cloud, neighbors, seed } = this.state;
    const frame = own ?? pixels(0);
    const clouds = this.memo('clouds', [own, cloud, seed], () => cloudsOver(frame, cloud, seed));
    const options = { kernel: this.family, inference: 'vecchia', neighbors: Math.round(neighbors) } as const;
    const run = this.settledJob<Run>('Fitting and mapping', [clouds, truth, count, neighbors], (job) =>
      this.#run(clouds, options, job),
    );
    const { image, fit, map, check } = run ?? {};
    const scale = image && colorScale({ domain: image.domain, label: valueLabel(frame) });
    const spread = this.memo('spread', [map], () =>
      colorScale({
        domain: [0, padded(map?.deviation ?? [], 0)[1]],
        ramp: ramps.uncertainty,
        label: withUnit('SD, without noise', frame.unit),
      }),
    );
    const height = 300;
    const lengthScale = fit && Number(fit.model.kernel.lengthScale);
    const rows = [
      ['Fit by maximum likelihood', fit && duration(fit.seconds)],
      [
        `Map with variance${map ? `, ${map.cells.width} × ${map.cells.height} cells` : ''}`,
        map && duration(map.seconds),
      ],
    ];
    const estimates = (model?: Pick<Model<'matern'>, 'kernel' | 'noiseVariance'>) =>
      model
        ? [
            significant(model.kernel.variance),
            lengthText(frame, Number(model.kernel.lengthScale)),
            significant(model.noiseVariance),
          ]
        : ['…', '…', '…'];
    return {
      plots: [
        mapPlot(frame, {
          title: run ? `${significant(run.seen.x.length)} points, and clouds` : 'The data',
          height,
          marks: run ? dataMarks(run, scale!) : [],
        }),
        mapPlot(frame, { title: 'The kriged map', height, marks: [map && raster(map.cells, map.mean, scale!)] }),
        mapPlot(frame, { title: 'Its uncertainty', height, marks: [map && raster(map.cells, map.deviation, spread)] }),
        html`<div class="wide"></div>`,
        results(
          ['Stage', 'Time on this device'],
          rows.map(([stage, time]) => [stage!, time ?? '…']),
          { wide: false },
        ),
        results(
          ['Parameters', 'Variance', 'Length-scale', 'Noise'],
          [['Estimated', ...estimates(fit?.model)], ...(own ? [] : [['True', ...estimates(truth)]])],
          { wide: false },
        ),
      ],
      summary: check
        ? `At ${significant(check.count)} places under the clouds, the map is off by ${valueText(frame, check.rmse)} (root mean square), ` +
          `and ${percent(check.coverage, 1)} of the hidden measurements lie inside their 95% intervals.`
        : (map && 'No measurement under the clouds has been checked.') ||
          (fit && 'Mapping.') ||
          (run && 'Fitting.') ||
          'Preparing the data.',
      numbers: {
        count: run?.seen.x.length,
        fitSeconds: fit?.seconds,
        mapSeconds: map?.seconds,
        fitTime: fit && duration(fit.seconds),
        mapTime: map && duration(map.seconds),
        variance: fit?.model.kernel.variance,
        lengthScale,
        noiseVariance: fit?.model.noiseVariance,
        slope: fit && fit.model.kernel.variance / lengthScale!,
        trueSlope: truth.kernel.variance / truth.kernel.lengthScale,
        rmse: check?.rmse,
        coverage: check?.coverage,
      },
      warnings: fit?.model.warnings,
      code: () =>
        program(
          ['fit', 'grid', 'predict', ...this.valueFunctions],
          { clouds, outline: frame.outline, options, ...(own && { points: own.points }) },
          `
          // On a page, import these functions from 'kriglet/worker' and await them.
          ${own ? '' : pixelsCode(pixelsFor(count, clouds))}
          ${this.valuesCode(frame)}
          const [x, y] = points.columns;
          const clouded = (i) => clouds.some(([east, north, radius]) => (x[i] - east) ** 2 + (y[i] - north) ** 2 < radius ** 2);
          const model = fit(points, values.map((value, i) => (clouded(i) ? NaN : value)), options);
          ${cellsCode(frame, CELLS)}
          const { mean, latent } = predict(model, cells);
          console.log(model.kernel, model.noiseVariance, mean, latent.variance);`,
        ),
    };
  }

  protected override controls() {
    return [
      this.table ? [] : this.slider('count', 'Points', { log: true, step: 1000 }),
      this.slider('cloud', 'Cloud radius', { step: 0.01, format: (share) => this.shareOfSide(share) }),
      this.slider('neighbors', 'Neighbours', { step: 5 }),
      this.landscapeControls({ estimates: true }),
    ];
  }

  async #run(clouds: Clouds, options: worker.FitOptions<'matern'>, { signal, report }: Job<Run>): Promise<Run> {
    const during = (name: string, from: number, to: number): worker.Control => ({
      signal,
      onProgress: ({ stage, fraction }) => stage === name && void report(from + (to - from) * fraction),
    });
    const whole = await this.measured(
      this.own ?? pixels(pixelsFor(this.state.count, clouds)),
      during('simulate', 0, ENDS.data),
    );
    const [clear, hidden]: number[][] = [[], []];
    whole.x.forEach((east, row) => (isClouded(clouds, east, whole.y[row]) ? hidden : clear).push(row));
    const seen = rowsOf(whole, clear);
    let run: Run = { seen, image: imageOf(seen) };
    await report(ENDS.data, run);

    const [model, fitSeconds] = await timed(() =>
      worker.fit(seen.points, seen.values, { ...options, ...during('fit', ENDS.data, ENDS.fit) }),
    );
    await report(ENDS.fit, (run = { ...run, fit: { model, seconds: fitSeconds } }));

    const cells = cellsOf(seen, CELLS);
    const [{ mean, latent }, seconds] = await timed(() =>
      worker.predict(model, cells, during('predict', ENDS.fit, ENDS.map)),
    );
    await report(
      ENDS.map,
      (run = { ...run, map: { cells, mean, deviation: latent.variance.map(Math.sqrt), seconds } }),
    );

    if (!hidden.length) return run;
    const stride = Math.ceil(hidden.length / MOST_CHECKED);
    const test = rowsOf(
      whole,
      hidden.filter((_, index) => index % stride === 0),
    );
    const { rmse, coverage } = await worker.score(model, test.points, test.values, during('predict', ENDS.map, 1));
    return { ...run, check: { count: test.x.length, rmse, coverage } };
  }
}
