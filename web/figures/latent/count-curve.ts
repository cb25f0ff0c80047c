import { max, mean as average, sum } from 'd3-array';
import { fit, predict, prior, simulate, standardNormals, type Model } from '../../lib/index.js';
import {
  band,
  button,
  colors,
  dots,
  Figure,
  line,
  percent,
  plot,
  program,
  rounded,
  significant,
  steps,
  toggle,
  type View,
} from '../kit/index.js';
import { stretchOf, transectOf, withAdded, withMoved, without, type Transect } from './transect.js';
import { wholeHandles } from './whole-handles.js';

type Family = 'poisson' | 'negativeBinomial';

const defaults = {
  seed: 3,
  /** The sites, once the reader has changed them. */
  points: null as Transect | null,
  /** Of the new survey. */
  exposure: 1,
  /** False treats every count as of the average exposure. */
  useExposure: true,
  likelihood: 'poisson' as Family,
  /** Simulates animals that come in flocks. */
  flocks: false,
  level: 0.95,
  xLabel: 'Position along the transect (km)',
  /** Of the exposure. */
  unit: 'h',
};

const limits = {
  exposure: { min: 0.1, max: 100 },
  likelihood: ['poisson', 'negativeBinomial'] as Family[],
  level: { min: 0.5, max: 0.99 },
};

/** Birds an hour along 10 km: many in the west, few in the east. */
const trueRate = (x: number) => Math.exp(0.2 + 1.9 * Math.exp(-((x - 2.8) ** 2) / 4));

/** The observers stayed longest in the east, where the birds are fewest. */
function simulated(seed: number, flocks: boolean): Transect {
  const jitter = standardNormals(36, seed);
  const x = steps(0, 10, 36).map((place) => rounded(place));
  const exposure = x.map((place, site) => rounded(2 ** (place / 2.6 - 1 + 0.3 * jitter[site]), 2));
  const likelihood = flocks ? ({ type: 'negativeBinomial', dispersion: 0.5 } as const) : 'poisson';
  // With the latent function held at 0, the exposure alone sets each expected count.
  const [y] = simulate(prior({ kernel: { type: 'constant', variance: 1 }, likelihood }), x, {
    normals: x.map(() => 0),
    exposure: x.map((place, site) => exposure[site] * trueRate(place)),
    scale: 'observation',
    seed,
  });
  return { x, y: [...y], exposure };
}

/**
 * A rate fitted to counts of unequal effort, with the interval of the rate against that of a new count. Data: `x`, `y`
 * (the counts) and optionally `exposure`.
 */
export class CountCurve extends Figure<typeof defaults> {
  readonly heading = 'A rate from counts';

  constructor() {
    super(defaults, limits);
  }

  protected draw(): View {
    const { seed, points, exposure, useExposure, likelihood, flocks, level, xLabel, unit } = this.state;
    const { table } = this;
    const original = this.memo('original', [table, seed, flocks], () =>
      table ? transectOf(table) : simulated(seed, flocks),
    );
    const transect = points ?? original;
    const { x, y } = transect;
    const typical = rounded(average(transect.exposure) ?? 1);
    const options = {
      likelihood,
      kernel: { type: 'rbf' },
      exposure: useExposure ? transect.exposure : typical,
    } as const;
    const model: Model = this.memo('model', [transect, likelihood, useExposure], () =>
      x.length ? fit(x, y, options) : prior({ likelihood: 'poisson', kernel: { type: 'constant', variance: 1 } }),
    );
    const { at } = stretchOf(original);
    const xAxis = { domain: [at(-0.04), at(1.04)], label: xLabel } as const;
    const targets = steps(...xAxis.domain, this.moving ? 41 : 121);
    const { mean, lower, upper, observation } = predict(model, targets, { exposure, level });
    const peak = mean.indexOf(max(mean)!);
    const truth = table ? [] : targets.map((place) => exposure * trueRate(place));
    const top = 1.08 * max([...truth, Math.min(max([...observation.upper, ...upper])!, 6 * mean[peak] + 6)])!;
    const highest = 1.25 * Math.max(4, ...original.y);
    const edit = (next: Transect) => this.set({ points: next });
    const span = (from: Float64Array, to: Float64Array) => `${significant(from[peak])} to ${significant(to[peak])}`;
    return {
      plots: [
        plot({
          title: 'What was counted',
          x: xAxis,
          y: { domain: [-0.05 * highest, highest], label: 'Count' },
          marks: [
            dots(x, y, {
              color: colors.green,
              opacity: 0.3,
              radius: (site) => 8 * Math.sqrt(transect.exposure[site] / typical),
              label: 'Area shows the exposure',
            }),
            wholeHandles(x, y, {
              radius: 2.5,
              label: 'Count',
              name: (site) => `Count ${site + 1}, exposure ${transect.exposure[site]} ${unit},`,
              onMove: (site, place, height) => edit(withMoved(transect, site, place, height)),
              onRemove: (site) => edit(without(transect, site)),
            }),
          ],
          onPick: (place, height) => edit(withAdded(transect, place, Math.max(0, Math.round(height)), typical)),
          hint: 'Drag a count, or click to add one of average exposure.',
        }),
        plot({
          title: `A new count over ${significant(exposure)} ${unit}`,
          x: xAxis,
          y: { domain: [0, top], label: `Count in ${significant(exposure)} ${unit}` },
          marks: [
            band(targets, observation.lower, observation.upper, {
              color: colors.orange,
              label: `${percent(level)} band for a new count`,
            }),
            band(targets, lower, upper, { color: colors.paper, opacity: 1 }),
            band(targets, lower, upper, { opacity: 0.35, label: `${percent(level)} band for the rate` }),
            line(targets, mean, { label: 'Expected count' }),
            !table && line(targets, truth, { color: colors.ink, width: 1.5, dashed: true, label: 'Truth' }),
          ],
        }),
      ],
      summary:
        `${significant(sum(y))} counted in ${significant(sum(transect.exposure))} ${unit}. ` +
        `The rate is highest at ${significant(targets[peak], 2)}, where ${significant(exposure)} ${unit} should bring ` +
        `${significant(mean[peak])} (${span(lower, upper)}), and one such count may be ${span(observation.lower, observation.upper)}.` +
        (model.likelihood.dispersion === undefined
          ? ''
          : ` The dispersion is ${significant(model.likelihood.dispersion, 2)}.`),
      numbers: {
        sites: x.length,
        shortest: Math.min(...transect.exposure),
        longest: Math.max(...transect.exposure),
        peak: targets[peak],
        expected: mean[peak],
        rateLower: lower[peak],
        rateUpper: upper[peak],
        countLower: observation.lower[peak],
        countUpper: observation.upper[peak],
        aic: model.aic,
      },
      warnings: model.warnings,
      code: () =>
        program(
          ['fit', 'predict'],
          { x, y, exposure: options.exposure },
          `
          const model = fit(x, y, { likelihood: '${likelihood}', kernel: { type: 'rbf' }, exposure });
          const { mean, lower, upper, observation } = predict(model, [${rounded(targets[peak], 7)}], { exposure: ${exposure}, level: ${level} });
          console.log('expected count', mean[0], lower[0], upper[0]);
          console.log('a new count', observation.lower[0], observation.upper[0]);`,
        ),
    };
  }

  protected override controls() {
    const { seed, unit, flocks } = this.state;
    return [
      this.slider('exposure', 'New exposure', { log: true, unit }),
      this.slider('level', 'Level of the bands', { step: 0.01, format: percent }),
      this.choice('likelihood', 'Likelihood', { poisson: 'Poisson', negativeBinomial: 'Negative binomial' }),
      this.toggle('useExposure', 'Allow for exposure'),
      this.table
        ? []
        : [
            toggle('Birds come in flocks', flocks, (value) => this.set({ flocks: value, points: null })),
            button('New sample', () => this.set({ seed: seed + 1, points: null })),
          ],
    ];
  }
}
