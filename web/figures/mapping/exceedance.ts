import { bin, extent, max, mean, quantile, range } from 'd3-array';
import { svg } from 'lit';
import { predict } from '../../lib/index.js';
import {
  bars,
  colors,
  colorScale,
  padded,
  percent,
  plot,
  raster,
  rounded,
  rule,
  slider,
  steps,
  type Mark,
  type View,
} from '../kit/index.js';
import { legendEntry } from '../kit/plot/marks.js';
import { MAP_HEIGHT, mapPlot, sampleDots } from '../survey/map.js';
import { MAP_CELLS, meuseSettings } from '../survey/meuse.js';
import { valueText } from '../survey/survey.js';
import { SimulatedFigure } from './simulated.js';

const DRAWS = 200;

const defaults = {
  ...meuseSettings,
  /** Default: a round number that about a third of the samples exceed. */
  limit: null as number | null,
  /** The chance of a wrong verdict that is accepted for a cell. */
  risk: 0.1,
};

/** Fixed colours, since a canvas cannot follow the theme. They differ in lightness as well as in hue. */
const VERDICTS = [
  { name: 'Below', color: '#56b4e9' },
  { name: 'Undecided', color: '#e6e2d3' },
  { name: 'Above', color: '#b33f00' },
];

const verdictScale = colorScale({
  domain: [0, 2],
  ramp: (share) => VERDICTS[Math.round(2 * share)].color,
  label: 'Verdict',
  format: (verdict) => VERDICTS[verdict].name.toLowerCase(),
});

/**
 * The chance that each cell is above a limit, the verdicts that follow, and the area above it. Its `data` needs x, y
 * and a measurement.
 */
export class Exceedance extends SimulatedFigure<typeof defaults> {
  readonly heading = 'The chance of exceeding a limit';

  constructor() {
    super(defaults, { limit: { min: -Number.MAX_VALUE, max: Number.MAX_VALUE }, risk: { min: 0.01, max: 0.5 } });
  }

  get #limit(): number {
    const { values } = this.original;
    const [least, greatest] = extent(values) as [number, number];
    const step = 10 ** Math.floor(Math.log10((greatest - least) / 5 || 1));
    return this.state.limit ?? rounded(step * Math.round(quantile(values, 2 / 3)! / step), 12);
  }

  protected draw(): View {
    const { survey, model } = this;
    const [threshold, { risk }] = [this.#limit, this.state];
    const { cells, covariates } = this.mapCells(MAP_CELLS);
    const { mean: kriged, exceedance } = this.memo('map', [model, cells, threshold], () =>
      predict(model, cells, { covariates, threshold }),
    );
    const chance = exceedance!;
    const inside = this.memo('inside', [model, cells], () =>
      range(chance.length).filter((cell) => !Number.isNaN(chance[cell])),
    );
    const draws =
      this.job<Float64Array[]>('Simulating maps', [model, cells], (job) =>
        this.eachBatch(job, { count: DRAWS, batch: 50, seed: 0 }, (map) => map),
      ) ?? [];

    const shareOf = (test: (cell: number) => boolean) =>
      inside.reduce((count, cell) => count + Number(test(cell)), 0) / inside.length;
    const verdict = chance.map((above) => (Number.isNaN(above) ? NaN : above >= 1 - risk ? 2 : above <= risk ? 0 : 1));
    const [below, undecided, above] = VERDICTS.map((_, index) => shareOf((cell) => verdict[cell] === index));
    const areas = this.memo('areas', [draws, threshold], () =>
      draws.map((map) => shareOf((cell) => map[cell] > threshold)),
    );
    const [least, greatest] = [0.025, 0.975].map((share) => quantile(areas, share) ?? NaN);
    const krigedArea = shareOf((cell) => kriged[cell] > threshold);
    const expectedArea = mean(chance)!;

    const domain = padded([krigedArea, expectedArea - 0.01, expectedArea + 0.01, ...areas], 0.1).map((share) =>
      Math.min(1, Math.max(0, share)),
    ) as [number, number];
    const counts = bin()
      .domain(domain)
      .thresholds(steps(...domain, 21).slice(1, -1))(areas);
    const key = ({ name, color }: (typeof VERDICTS)[number], index: number): Mark => ({
      legend: legendEntry(
        `${name}: ${percent([below, undecided, above][index], 1)}`,
        svg`<path d="M0,0H20V12H0Z" fill=${color} />`,
      ),
    });
    const limit = valueText(survey, threshold);
    const scale = colorScale({
      domain: [0, 1],

      label: 'Chance, for the surface itself',
      format: percent,
    });
    return {
      plots: [
        mapPlot(survey, {
          title: `The chance of more than ${limit}`,
          marks: [raster(cells, chance, scale), sampleDots(survey)],
        }),
        mapPlot(survey, {
          title: `Verdicts at a risk of ${percent(risk)}`,
          marks: [raster(cells, verdict, verdictScale, { legend: false, pixelated: true }), ...VERDICTS.map(key)],
        }),
        plot({
          title: 'How much ground is above it?',
          x: { domain, label: 'Share of the area', format: (share) => `${rounded(100 * share)}%` },
          y: {
            domain: [
              0,
              1.1 *
                Math.max(
                  10,
                  max(counts, ({ length }) => length)!,
                ),
            ],
            label: 'Simulations',
          },
          height: MAP_HEIGHT,
          marks: [
            bars(
              counts.map(({ x0 }) => x0!),
              counts.map(({ x1 }) => x1!),
              counts.map(({ length }) => length),
              { color: colors.muted, label: 'Simulated maps' },
            ),
            rule({ x: expectedArea }, { color: colors.blue, width: 2, label: 'Average of the chances' }),
            rule({ x: krigedArea }, { color: colors.orange, width: 2, dashed: true, label: 'Read off the kriged map' }),
          ],
        }),
      ],
      summary:
        `${percent(expectedArea, 1)} of the area is expected to be above ${limit}` +
        (draws.length
          ? `, and 95% of ${draws.length} simulations put it between ${percent(least, 1)} and ${percent(greatest, 1)}`
          : '') +
        `. The kriged map shows ${percent(krigedArea, 1)}.`,
      numbers: {
        limit: threshold,
        below,
        undecided,
        above,
        expectedArea,
        krigedArea,
        simulatedArea: mean(areas),
        least,
        greatest,
        draws: draws.length,
      },
      warnings: model.warnings,
      code: () =>
        this.mapCode(
          ['predict', 'simulate'],
          `
          const { exceedance } = predict(model, cells, { covariates, threshold: ${threshold} });
          const maps = simulate(model, cells, { draws: ${DRAWS}, seed: 0, scale: 'mean', covariates });
          const areas = maps.map((map) => map.filter((value) => value > ${threshold}).length / ${inside.length});
          console.log(exceedance, areas);`,
        ),
    };
  }

  protected override controls() {
    const { values, unit } = this.original;
    const [least, greatest] = extent(values) as [number, number];
    const step = 10 ** Math.floor(Math.log10((greatest - least) / 50 || 1));
    const limits = { min: step * Math.ceil(least / step), max: step * Math.floor(greatest / step), step, unit };
    return [
      slider('Limit', this.#limit, (limit) => this.set({ limit }), limits),
      this.slider('risk', 'Accepted risk', { step: 0.01, format: percent }),
      this.newSample(),
    ];
  }
}
