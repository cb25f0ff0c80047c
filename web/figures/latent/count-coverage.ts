import { max, mean as average, min, range } from 'd3-array';
import { predict, simulate, type Model } from '../../lib/index.js';
import {
  bars,
  button,
  colors,
  dots,
  Figure,
  geometricSteps,
  line,
  percent,
  plot,
  program,
  region,
  rounded,
  rule,
  significant,
  slider,
  type View,
} from '../kit/index.js';
import { histogram } from './histogram.js';
import { onePlace } from './link.js';
import { latentAt, placeLimits } from './transect.js';

const defaults = {
  /** The mean of the new count. Like `variance`, it defaults to what the author's data gives at `at`. */
  expected: null as number | null,
  variance: null as number | null,
  at: null as number | null,
  level: 0.95,
  seed: 1,
};

const limits = {
  expected: { min: 0.1, max: 1000 },
  variance: { min: 0.01, max: 2 },
  at: placeLimits.at,
  level: { min: 0.5, max: 0.99 },
};

const SURVEYS = 4000;
const EXPOSURES = geometricSteps(limits.expected.min, limits.expected.max, 121);
const POISSON = { type: 'poisson' } as const;

/** A rate whose mean is 1, so that the exposure is the expected count. */
const unitRate = (variance: number) => onePlace(-variance / 2, variance, POISSON);

/** At each exposure, the exact probability that a new count falls in its own interval, and in that of the rate. */
function coverage(model: Model, exposures: number[], level: number) {
  const { lower, upper, observation } = predict(model, range(exposures.length), { exposure: exposures, level });
  const above = (threshold: number, exposure: number) =>
    threshold < 0 ? 1 : predict(model, [0], { exposure, threshold }).observation.exceedance![0];
  const within = (from: Float64Array, to: Float64Array) =>
    exposures.map((exposure, at) => above(Math.ceil(from[at]) - 1, exposure) - above(Math.floor(to[at]), exposure));
  return { count: within(observation.lower, observation.upper), rate: within(lower, upper) };
}

/**
 * How often a new count falls inside each of the two intervals. Data: `x`, `y` (the counts) and optionally `exposure`.
 */
export class CountCoverage extends Figure<typeof defaults> {
  readonly heading = 'The coverage of count intervals';

  constructor() {
    super(defaults, limits);
  }

  /** Too slow to follow a slider, the curves fade until it rests. */
  #curves?: ReturnType<typeof coverage> & { variance: number; level: number };

  get #place() {
    const { table, state } = this;
    const start = this.memo('start', [table, state.at], () => {
      if (!table) return { expected: 3, variance: 0.05 };
      const { mean, variance } = latentAt(table, state.at, POISSON);
      const expected = predict(onePlace(mean, variance, POISSON), [0]).mean[0];
      const within = (value: number, { min: low, max: high }: typeof limits.level) =>
        rounded(Math.min(high, Math.max(low, value)));
      return { expected: within(expected, limits.expected), variance: within(variance, limits.variance) };
    });
    return { expected: state.expected ?? start.expected, variance: state.variance ?? start.variance };
  }

  protected draw(): View {
    const { level, seed } = this.state;
    const { expected: exposure, variance } = this.#place;
    const model = unitRate(variance);
    const { lower, upper, observation } = predict(model, [0], { exposure, level });
    const [fewest, most] = [observation.lower[0], observation.upper[0]];
    const draws = this.moving ? SURVEYS / 4 : SURVEYS;
    const counts = simulate(model, [0], { exposure, draws, seed, scale: 'observation' }).map(([count]) => count);
    const share = (from: number, to: number) => average(counts, (count) => Number(count >= from && count <= to))!;
    const [inCount, inRate] = [share(fewest, most), share(lower[0], upper[0])];
    const width = Math.ceil((1.4 * most + 3) / 40);
    const bins = Math.ceil((1.4 * most + 3) / width);
    const domain = [-0.5, bins * width - 0.5] as const;
    const { from, to, shares } = histogram(counts, domain, bins);

    const here = coverage(model, [exposure], level);
    if (!this.moving || !this.#curves) {
      const curves = this.memo('curves', [variance, level], () => coverage(model, EXPOSURES, level));
      this.#curves = { ...curves, variance, level };
    }
    const curves = this.#curves;
    const opacity = curves.variance === variance && curves.level === level ? 1 : 0.25;
    return {
      plots: [
        plot({
          title: `${significant(draws)} simulated surveys of one place`,
          x: { domain, label: 'Count' },
          y: { domain: [0, 1.1 * max(shares)!], label: 'Share of surveys', format: (value) => percent(value) },
          marks: [
            region(
              { x: [fewest - 0.5, most + 0.5] },
              { color: colors.orange, opacity: 0.2, label: 'Interval for a new count' },
            ),
            region({ x: [lower[0], upper[0]] }, { color: colors.paper, opacity: 1 }),
            region({ x: [lower[0], upper[0]] }, { color: colors.blue, opacity: 0.35, label: 'Interval for the rate' }),
            bars(from, to, shares, { color: colors.ink, opacity: 0.45 }),
          ],
        }),
        plot({
          title: 'The chance that a new count is inside',
          x: { domain: [limits.expected.min, limits.expected.max], log: true, label: 'Expected count' },
          y: { domain: [-0.02, 1.03], label: 'Coverage', format: (value) => percent(value) },
          marks: [
            rule({ x: exposure }),
            line(EXPOSURES, curves.count, { color: colors.orange, opacity, label: 'Interval for a new count' }),
            line(EXPOSURES, curves.rate, { opacity, label: 'Interval for the rate' }),
            rule({ y: level }, { color: colors.ink, dashed: true, label: `The stated ${percent(level)}` }),
            dots([exposure], here.count, { color: colors.orange, radius: 4 }),
            dots([exposure], here.rate, { color: colors.blue, radius: 4 }),
          ],
        }),
      ],
      summary:
        `The interval for a new count, ${significant(fewest)} to ${significant(most)}, holds ${percent(inCount, 1)} of the ` +
        `simulated counts (in theory ${percent(here.count[0], 1)}). The interval for the rate, ${significant(lower[0])} to ` +
        `${significant(upper[0])}, holds ${percent(inRate, 1)} (${percent(here.rate[0], 1)}).`,
      numbers: {
        expected: exposure,
        fewest,
        most,
        inCount,
        inRate,
        countCoverage: here.count[0],
        rateCoverage: here.rate[0],
        leastCoverage: min(curves.count),
      },
      code: () =>
        program(
          ['predict', 'prior', 'simulate'],
          { variance, exposure },
          `
          const model = prior({ kernel: { type: 'constant', variance }, mean: -variance / 2, likelihood: 'poisson' });
          const { lower, upper, observation } = predict(model, [0], { exposure, level: ${level} });
          const counts = simulate(model, [0], { exposure, draws: ${SURVEYS}, seed: ${seed}, scale: 'observation' });
          const share = ([from], [to]) => counts.filter(([count]) => count >= from && count <= to).length / counts.length;
          console.log('in the interval for a count', share(observation.lower, observation.upper));
          console.log('in the interval for the rate', share(lower, upper));`,
        ),
    };
  }

  protected override controls() {
    const place = this.#place;
    const logSlider = (key: 'expected' | 'variance', label: string) =>
      slider(label, place[key], (value) => this.set({ [key]: value }), { ...limits[key], log: true });
    return [
      logSlider('expected', 'Expected count'),
      logSlider('variance', 'Latent variance σ²'),
      this.slider('level', 'Level', { step: 0.01, format: percent }),
      button('New surveys', () => this.set({ seed: this.state.seed + 1 })),
    ];
  }
}
