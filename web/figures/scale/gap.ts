import { max, mean as average, range } from 'd3-array';
import { html } from 'lit';
import { gridAxes, type Grid, type Prediction } from '../../lib/index.js';
import * as worker from '../../worker/index.js';
import {
  band,
  colors,
  colorScale,
  dots,
  handles,
  line,
  padded,
  plot,
  program,
  ramps,
  raster,
  region,
  rounded,
  significant,
  steps,
  type Job,
  type View,
} from '../kit/index.js';
import { mapAxis, mapPlot } from '../survey/map.js';
import { results } from '../survey/results.js';
import { cellsCode, cellsOf, valueLabel, valueText, withUnit, type Survey } from '../survey/survey.js';
import { LandscapeFigure, landscapeLimits, landscapeSettings } from './landscape.js';
import { circle } from './marks.js';
import { placeIn, rowsOf } from './square.js';

const defaults = {
  ...landscapeSettings,
  /** Of the gap, as `[x, y]`. Default: the centre of the map. */
  centre: null as number[] | null,
  /** Of the gap, as a share of the map's side. */
  radius: 0.3,
  /** The size of the moving window. */
  nearest: 30,
  /** Shows how far the two approximate maps lie from the exact one. */
  differences: false,
};

const COUNT = 2000;
const CELLS = 100;

const METHODS = [
  { key: 'exact', name: 'Exact', color: colors.ink },
  { key: 'window', name: 'Moving window', color: colors.orange },
  { key: 'patches', name: 'Patches', color: colors.blue },
] as const;

interface Result {
  map: Float64Array;
  /** From the exact map. */
  difference: Float64Array;
  section: Prediction;
  /** The root mean square difference from the exact map, inside the gap. */
  error: number;
}

interface Study {
  seen: Survey;
  cells: Grid;
  east: number[];
  results: Result[];
}

/**
 * A gap in the data, mapped exactly, by a moving window and by patches. Data: `x`, `y` and a value, of which it takes
 * up to 2,000 random rows.
 */
export class Gap extends LandscapeFigure<typeof defaults> {
  readonly heading = 'Three ways across a gap';

  constructor() {
    super(defaults, { ...landscapeLimits, radius: { min: 0.05, max: 0.4 }, nearest: { min: 5, max: 100 } });
  }

  protected draw(): View {
    const places = this.sample(COUNT);
    const centre = this.state.centre ?? placeIn(places, 0.5, 0.5);
    const radius = rounded(this.state.radius * places.side);
    const nearest = Math.round(this.state.nearest);
    const inputs = [places, this.truth, ...centre, radius, nearest];
    const study = this.settledJob<Study>('Mapping', inputs, (job) => this.#study(places, centre, radius, nearest, job));
    const [exact, window, patches] = range(3).map((index) => study?.results[index]);
    const scale = colorScale({ domain: padded(exact?.map ?? [], 0), label: valueLabel(places) });
    const reach = max(window?.difference ?? [], Math.abs) || 1;
    const signed = colorScale({
      domain: [-reach, reach],
      ramp: ramps.signed,
      label: withUnit('Minus exact', places.unit),
    });
    const isDifference = (index: number) => index > 0 && this.state.differences;
    const image = (index: number) => {
      const result = study?.results[index];
      return (
        result &&
        (isDifference(index) ? raster(study.cells, result.difference, signed) : raster(study.cells, result.map, scale))
      );
    };
    const move = (...place: number[]) => this.set({ centre: place });
    const maps = METHODS.map(({ key, name }, index) =>
      mapPlot(places, {
        title: key === 'window' ? `${name} of ${nearest} points` : name,
        height: 300,
        marks: [
          image(index),
          !index && study && dots(study.seen.x, study.seen.y, { radius: 0.7, color: '#000', opacity: 0.6 }),
          line(...circle(centre, radius), {
            color: study?.results[index] && !isDifference(index) ? '#fff' : colors.muted,
            width: 1,
          }),
          !index &&
            handles([centre[0]], [centre[1]], {
              name: 'The gap',
              color: colors.red,
              onMove: (_, ...place) => move(...place),
            }),
        ],
        hint: index ? undefined : 'Drag the gap by its centre.',
      }),
    );
    const [xMin, , xMax] = places.extent;
    const section = plot({
      title: 'West to east through the middle of the gap',
      grow: 3,
      height: 200,
      x: mapAxis(places, 'Easting', [xMin, xMax]),
      y: { domain: padded(exact ? [...exact.section.lower, ...exact.section.upper] : []), label: valueLabel(places) },
      marks: [
        region({ x: [centre[0] - radius, centre[0] + radius] }, { opacity: 0.08 }),
        study &&
          exact &&
          band(study.east, exact.section.lower, exact.section.upper, {
            color: colors.muted,
            label: 'Exact 95% band for the surface',
          }),
        ...(study?.results ?? []).map(({ section: { mean } }, index) => {
          const { name, color, key } = METHODS[index];
          return line(study!.east, mean, {
            color,
            label: name,
            dashed: key === 'patches',
            width: key === 'patches' ? 2.5 : 1.5,
          });
        }),
      ],
    });
    const errorText = (result?: Result) => (result ? valueText(places, rounded(result.error, 2)) : '…');
    const width = (result?: Result) =>
      result && average(result.section.upper, (upper, at) => upper - result.section.lower[at]);
    const widthText = (result?: Result) => (result ? valueText(places, width(result)!) : '…');
    return {
      plots: [
        ...maps,
        html`<div class="wide"></div>`,
        section,
        results(
          ['Method', 'Off exact, in the gap', 'Width of its band'],
          METHODS.map(({ name }, index) => [
            name,
            index ? errorText(study?.results[index]) : '',
            widthText(study?.results[index]),
          ]),
          { wide: false },
        ),
      ],
      summary: study
        ? `${significant(study.seen.x.length)} points lie outside the gap. Inside it, the moving window differs from the exact map by ` +
          `${errorText(window)} (root mean square), and the patches by ${errorText(patches)}.`
        : 'The maps are on their way.',
      numbers: { count: study?.seen.x.length, nearest, windowError: window?.error, patchError: patches?.error },
      code: () =>
        program(
          ['fit', 'grid', 'predict', ...this.valueFunctions],
          { points: places.points, outline: places.outline, centre, kernel: this.family },
          `
          ${this.valuesCode(places)}
          const [x, y] = points.columns;
          const seen = values.map((value, i) => (Math.hypot(x[i] - centre[0], y[i] - centre[1]) > ${radius} ? value : NaN));
          const model = fit(points, seen, { kernel, inference: 'vecchia' });
          const exact = fit(points, seen, { kernel: model.kernel, noiseVariance: model.noiseVariance, inference: 'exact' });
          ${cellsCode(places, CELLS)}
          console.log('exact', predict(exact, cells, { uncertainty: false }).mean);
          console.log('window', predict(exact, cells, { uncertainty: false, nearest: ${nearest} }).mean);
          console.log('patches', predict(model, cells, { uncertainty: false }).mean);`,
        ),
    };
  }

  protected override controls() {
    return [
      this.slider('radius', 'Gap radius', { step: 0.01, format: (share) => this.shareOfSide(share) }),
      this.slider('nearest', 'Window size', { step: 5 }),
      this.toggle('differences', 'Subtract the exact map'),
      this.landscapeControls({ estimates: true }),
    ];
  }

  /** All three methods use the same parameters, so that only the way of predicting differs. */
  async #study(places: Survey, centre: number[], radius: number, nearest: number, { signal, report }: Job<Study>) {
    const kernel = this.family;
    const whole = await this.measured(places, { signal });
    const inGap = (x: number, y: number) => Math.hypot(x - centre[0], y - centre[1]) <= radius;
    const seen = rowsOf(
      whole,
      range(whole.x.length).filter((row) => !inGap(whole.x[row], whole.y[row])),
    );
    await report(0.2);
    const model = await worker.fit(seen.points, seen.values, { kernel, inference: 'vecchia', signal });
    const { noiseVariance } = model;
    const exact = await worker.fit(seen.points, seen.values, {
      kernel: model.kernel,
      noiseVariance,
      inference: 'exact',
      signal,
    });
    const cells = cellsOf(seen, CELLS);
    const axes = gridAxes(cells);
    const inside = range(cells.width * cells.height).filter((cell) =>
      inGap(axes.x[cell % cells.width], axes.y[Math.floor(cell / cells.width)]),
    );
    const east = steps(seen.extent[0], seen.extent[2], 160);
    let study: Study = { seen, cells, east, results: [] };
    for (const [source, options] of [
      [exact, {}],
      [exact, { nearest }],
      [model, {}],
    ] as const) {
      await report(0.4 + 0.2 * study.results.length, study);
      const { mean: map } = await worker.predict(source, cells, { ...options, uncertainty: false, signal });
      const section = await worker.predict(
        source,
        east.map((x) => [x, centre[1]]),
        { ...options, signal },
      );
      const reference = study.results[0]?.map ?? map;
      const difference = map.map((value, cell) => value - reference[cell]);
      const error = Math.sqrt(average(inside, (cell) => difference[cell] ** 2) ?? 0);
      study = { ...study, results: [...study.results, { map, difference, section, error }] };
    }
    return study;
  }
}
