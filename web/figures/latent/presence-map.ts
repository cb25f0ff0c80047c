import { max, mean as average, range } from 'd3-array';
import { svg } from 'lit';
import { crossValidate, fit, gridAxes, predict, simulate, type Grid, type Model } from '../../lib/index.js';
import {
  button,
  colors,
  colorScale,
  dots,
  Figure,
  fixed,
  line,
  percent,
  plot,
  program,
  ramps,
  raster,
  rounded,
  significant,
  uniforms,
  type Mark,
  type View,
} from '../kit/index.js';
import { legendEntry } from '../kit/plot/marks.js';
import { squareSurvey } from '../scale/square.js';
import { mapPlot } from '../survey/map.js';
import { cellsCode, cellsOf, description, lengthText, surveyOf, type Survey } from '../survey/survey.js';
import { bernoulli, linkLimits, LINKS, onePlace, throughLink, type Link } from './link.js';

type Layer = 'averaged' | 'plugIn' | 'truth';

const defaults = {
  ...description,
  seed: 1,
  /** How many sites are simulated. */
  sites: 200,
  /** Sites that the reader has added, each `[x, y, presence]`. */
  added: [] as number[][],
  /** What a click adds. */
  record: 'presence' as 'presence' | 'absence',
  link: 'logit' as Link,
  layer: 'averaged' as Layer,
};

const SIDE = 10;
const MOST_SITES = 400;
const TRUTH_CELLS = 50;

/** The simulated species has three strongholds. Its log-odds, at a place in km. */
function trueLatent(x: number, y: number): number {
  const patch = (east: number, north: number, size: number) =>
    Math.exp(-((x - east) ** 2 + (y - north) ** 2) / (2 * size ** 2));
  return -2.6 + 6 * patch(2.5, 7, 1.7) + 5.5 * patch(7.5, 2.5, 1.5) + 4 * patch(8.8, 8.8, 1.2);
}

/** Nobody surveys the north-east corner. More sites keep the earlier ones. */
function simulated(seed: number, count: number): Survey {
  const shares = uniforms(4 * MOST_SITES, seed).map((share) => rounded(SIDE * share, 4));
  const places = range(2 * MOST_SITES)
    .map((site) => [shares[2 * site], shares[2 * site + 1]])
    .filter(([east, north]) => Math.hypot(SIDE - east, SIDE - north) > 0.42 * SIDE)
    .slice(0, count);
  const normals = places.map(([east, north]) => trueLatent(east, north));
  const draws = simulate(onePlace(0, 1, bernoulli('logit')), [0], { normals, seed: seed + 1, scale: 'observation' });
  const [x, y] = [0, 1].map((axis) => places.map((place) => place[axis]));
  return squareSurvey(SIDE, x, y, { values: draws.map(([value]) => value), name: 'presence', unit: '' });
}

function withSites(survey: Survey, added: number[][]): Survey {
  const [x, y, values] = [survey.x, survey.y, survey.values].map((cells, at) => [
    ...cells,
    ...added.map((site) => site[at]),
  ]);
  return { ...survey, x, y, values, points: { columns: [x, y] } };
}

function trueProbability(cells: Grid): number[] {
  const { x, y } = gridAxes(cells);
  return throughLink(
    [...y].flatMap((north) => [...x].map((east) => trueLatent(east, north))),
    'logit',
  );
}

/** Discs and crosses, which show on any colour of a map and in either theme. */
function siteMarks({ x, y, values }: Survey): Mark[] {
  const cross = (left: number, top: number) => `M${left - 2},${top - 2}l4,4m0,-4l-4,4`;
  const crosses = (d: string) =>
    svg`<path d=${d} stroke="#0008" stroke-width="2.6" /><path d=${d} stroke="#fff" stroke-width="1.1" />`;
  const absent = range(x.length).filter((site) => !values[site]);
  const east = x.map((place, site) => (values[site] ? place : NaN));
  return [
    dots(east, y, { radius: 2.8, color: '#fff', outline: '#000', label: 'Present' }),
    {
      draw: (frame) => crosses(absent.map((site) => cross(frame.x(x[site]), frame.y(y[site]))).join('')),
      legend: legendEntry('Absent', crosses(cross(10, 6))),
    },
  ];
}

function reliabilityPlot({ reliability = [] }: ReturnType<typeof crossValidate>) {
  const bins = reliability.filter(({ count }) => count);
  const most = max(bins, ({ count }) => count) ?? 1;
  const axis = { domain: [-0.07, 1.07], ticks: [0, 0.5, 1], format: String } as const;
  return plot({
    title: 'Does the probability come true?',
    equal: true,
    height: 300,
    x: { ...axis, label: 'Predicted, with the site left out' },
    y: { ...axis, label: 'Share present' },
    marks: [
      line([0, 1], [0, 1], { color: colors.muted, width: 1, label: 'Perfect' }),
      dots(
        bins.map(({ predicted }) => predicted),
        bins.map(({ observed }) => observed),
        {
          color: colors.blue,
          opacity: 0.7,
          radius: (bin) => 12 * Math.sqrt(bins[bin].count / most),
          label: 'Area: number of sites',
        },
      ),
    ],
  });
}

/**
 * A map of the probability of presence, its uncertainty and its calibration. Data: `x`, `y` and a column of 0 and 1.
 */
export class PresenceMap extends Figure<typeof defaults> {
  readonly heading = 'A presence map';

  constructor() {
    super(defaults, {
      ...linkLimits,
      sites: { min: 20, max: MOST_SITES },
      record: ['presence', 'absence'],
      layer: ['averaged', 'plugIn', 'truth'],
    });
  }

  /** The last full fit, whose kernel stands in while a slider changes the survey. */
  #estimated?: { survey: Survey; link: Link; model: Model<'matern'> };

  protected draw(): View {
    const { table, moving } = this;
    const { seed, sites, added, record, link, column, distanceUnit, outline } = this.state;
    const layer = table && this.state.layer === 'truth' ? 'averaged' : this.state.layer;
    const survey = this.memo('survey', [table, seed, sites, added, column, distanceUnit, outline], () =>
      withSites(table ? surveyOf(table, this.state) : simulated(seed, Math.round(sites)), added),
    );
    const { points, values } = survey;
    const options = { likelihood: bernoulli(link), kernel: { type: 'matern', nu: 2.5 } } as const;
    const last = this.#estimated;
    const isCurrent = last?.survey === survey && last.link === link;
    const held = moving && !isCurrent ? last?.model.kernel : undefined;
    const model = isCurrent ? last.model : fit(points, values, { ...options, kernel: held ?? options.kernel });
    if (!held) this.#estimated = { survey, link, model };
    const cellCount = moving ? 20 : 70;
    const map = this.memo('map', [model, cellCount], () => {
      const cells = cellsOf(survey, cellCount);
      const { mean, lower, upper, latent } = predict(model, cells);
      return { cells, mean, latent, width: upper.map((value, cell) => value - lower[cell]) };
    });
    const check = this.memo('check', [model], () => crossValidate(model));
    const shown = this.memo('layer', [map, layer], () => {
      if (layer === 'averaged') return { cells: map.cells, values: map.mean };
      // The plug-in is the median, on which an interval closes as its level falls to 0.
      if (layer === 'plugIn') return { cells: map.cells, values: predict(model, map.cells, { level: 1e-9 }).lower };
      const cells = cellsOf(survey, TRUTH_CELLS);
      return { cells, values: trueProbability(cells) };
    });
    const prevalence = average(values)!;
    const flatBrier = prevalence * (1 - prevalence);
    const lengthScale = Number(model.kernel.lengthScale);
    const [, , east, north] = survey.extent;
    const corner = predict(model, [[east - survey.side / 10, north - survey.side / 10]]);
    const onPick = (x: number, y: number) => this.set({ added: [...added, [x, y, Number(record === 'presence')]] });
    const titles = {
      averaged: 'The averaged probability',
      plugIn: 'The plug-in probability',
      truth: 'The true probability',
    };
    const mapOf = (title: string, image: Mark) =>
      mapPlot(survey, {
        title,
        height: 300,
        marks: [image, ...siteMarks(survey)],
        onPick,
        hint: `Click to add ${record === 'presence' ? 'a presence' : 'an absence'}.`,
      });
    return {
      plots: [
        mapOf(
          titles[layer],
          raster(shown.cells, shown.values, colorScale({ domain: [0, 1], label: 'Probability of presence' })),
        ),
        mapOf(
          'How well it is known',
          raster(
            map.cells,
            map.width,
            colorScale({ domain: [0, 1], ramp: ramps.uncertainty, label: 'Width of its 95% interval' }),
          ),
        ),
        reliabilityPlot(check),
      ],
      summary:
        `Present at ${percent(prevalence)} of ${significant(values.length)} sites; the length-scale is ${lengthText(survey, lengthScale)}. ` +
        `With each site left out in turn, the AUC is ${fixed(check.auc ?? NaN)} and the Brier score ${fixed(check.brier!, 3)}, ` +
        `against ${fixed(flatBrier, 3)} for a flat map.`,
      numbers: {
        sites: values.length,
        prevalence,
        lengthScale,
        auc: check.auc,
        brier: check.brier,
        logLoss: check.logLoss,
        flatBrier,
        corner: corner.mean[0],
        cornerLower: corner.lower[0],
        cornerUpper: corner.upper[0],
      },
      warnings: model.warnings,
      code: () =>
        program(
          ['crossValidate', 'fit', 'grid', 'predict'],
          { points, presence: values, outline: survey.outline, options },
          `
          const model = fit(points, presence, options);
          ${cellsCode(survey, cellCount)}
          const { mean, lower, upper } = predict(model, cells);
          const { auc, brier, reliability } = crossValidate(model);
          console.log(mean, lower, upper, auc, brier, reliability);`,
        ),
    };
  }

  protected override controls() {
    const layers = { averaged: 'Averaged', plugIn: 'Plug-in', ...(!this.table && { truth: 'Truth' }) };
    const simulation = () => [
      this.slider('sites', 'Sites', { step: 10 }),
      button('New sample', () => this.set({ seed: this.state.seed + 1, added: [] })),
    ];
    return [
      this.choice('layer', 'First map', layers),
      this.choice('record', 'A click adds', { presence: 'Presence', absence: 'Absence' }),
      this.choice('link', 'Link', LINKS),
      this.table ? [] : simulation(),
    ];
  }
}
