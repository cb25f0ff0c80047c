import { range } from 'd3-array';
import * as worker from '../../worker/index.js';
import {
  button,
  colors,
  Figure,
  label,
  line,
  percent,
  plot,
  program,
  region,
  rule,
  steps,
  type View,
} from '../kit/index.js';
import { FAMILIES, KERNEL_NAMES, optionsFor, type Family } from './model.js';
import { average, GRADIENT, outside, simulateGradient, SITES } from './sample.js';

const SURVEYS = 200;
const PLACES = steps(0, 1, 51);
const TRUTH = PLACES.map(GRADIENT.truth);

const defaults = {
  seed: 0,
  /** Of each survey, before those in the gap are dropped. */
  sites: SITES,
  kernel: 'rbf' as Family,
};

/** At each place, the share of the surveys so far whose band held the truth. */
interface Tally {
  surveys: number;
  plugIn: number[];
  wider: number[];
}

/** How often each band holds the true response, over repeated surveys of the simulated gradient. It takes no data. */
export class BandCoverage extends Figure<typeof defaults> {
  readonly heading = 'Coverage over repeated surveys';

  constructor() {
    super(defaults, { seed: { min: 0, max: 1e6 }, sites: { min: 12, max: 120 }, kernel: FAMILIES });
  }

  protected draw(): View {
    const { seed, sites, kernel } = this.state;
    const sampleAt = (survey: number) => simulateGradient(SURVEYS * seed + survey + 1, sites);
    const tally = this.job<Tally>(`Fitting ${SURVEYS} surveys`, [seed, sites, kernel], async ({ signal, report }) => {
      let counts: Tally = { surveys: 0, plugIn: PLACES.map(() => 0), wider: PLACES.map(() => 0) };
      for (const survey of range(SURVEYS)) {
        const sample = sampleAt(survey);
        const model = await worker.fit(sample.x, sample.y, { ...optionsFor(sample, kernel), signal });
        const add = async (shares: number[], parameterUncertainty: boolean) => {
          const { lower, upper } = await worker.predict(model, PLACES, { parameterUncertainty, signal });
          return shares.map(
            (share, at) => (share * survey + Number(lower[at] <= TRUTH[at] && TRUTH[at] <= upper[at])) / (survey + 1),
          );
        };
        counts = { surveys: survey + 1, plugIn: await add(counts.plugIn, false), wider: await add(counts.wider, true) };
        if (survey % 5 === 4) await report(counts.surveys / SURVEYS, counts);
      }
      return counts;
    });
    const inGap = (shares: number[]) => average(shares.filter((_, at) => !outside(GRADIENT.gap, PLACES[at])));
    const numbers = tally && {
      surveys: tally.surveys,
      plugIn: average(tally.plugIn),
      wider: average(tally.wider),
      plugInGap: inGap(tally.plugIn),
      widerGap: inGap(tally.wider),
    };
    const bottom = Math.min(0.8, ...(tally?.plugIn ?? []).map((share) => Math.floor(share * 10) / 10));
    return {
      plots: plot({
        x: { domain: [0, 1], label: 'Gradient (standardised)' },
        y: { domain: [bottom, 1.005], label: 'Bands that hold the truth', format: percent },
        height: 220,
        marks: [
          region({ x: GRADIENT.gap }, { opacity: 0.1 }),
          label(average(GRADIENT.gap), bottom, 'gap', { anchor: 'middle', color: colors.muted, dy: -8 }),
          line(PLACES, tally?.plugIn ?? [], { label: 'Plug-in band for the curve' }),
          line(PLACES, tally?.wider ?? [], { color: colors.orange, label: 'With parameter uncertainty' }),
          rule({ y: 0.95 }, { color: colors.ink, dashed: true, label: 'The 95% promised' }),
        ],
      }),
      summary: numbers
        ? `Over ${numbers.surveys} surveys, the plug-in band holds the truth ${percent(numbers.plugIn, 1)} of the time and the wider band ${percent(numbers.wider, 1)}. ` +
          `In the gap they hold it ${percent(numbers.plugInGap, 1)} and ${percent(numbers.widerGap, 1)} of the time.`
        : '',
      numbers,
      code: () =>
        program(
          ['fit', 'predict'],
          { surveys: range(SURVEYS).map(sampleAt), places: PLACES, truth: TRUTH },
          `
          for (const parameterUncertainty of [false, true]) {
            const shares = places.map(() => 0);
            for (const { x, y } of surveys) {
              const mean = y.reduce((sum, value) => sum + value) / y.length;
              const model = fit(x, y, { kernel: { type: '${kernel}' }, mean });
              const { lower, upper } = predict(model, places, { parameterUncertainty });
              truth.forEach((value, i) => (shares[i] += (lower[i] <= value && value <= upper[i]) / surveys.length));
            }
            console.log(shares);
          }`,
        ),
    };
  }

  protected override controls() {
    return [
      this.slider('sites', 'Sites drawn', { step: 2 }),
      this.choice('kernel', 'Kernel', KERNEL_NAMES),
      button('New surveys', () => this.set({ seed: this.state.seed + 1 })),
    ];
  }
}
