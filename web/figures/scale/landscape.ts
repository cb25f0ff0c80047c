import { range, sort } from 'd3-array';
import type { TemplateResult } from 'lit';
import { prior } from '../../lib/index.js';
import * as worker from '../../worker/index.js';
import { button, choice, Figure, literal, percent, rounded, slider, uniforms, type Job } from '../kit/index.js';
import { description, lengthText, surveyOf, type Survey } from '../survey/survey.js';
import { rowsOf, squareSurvey } from './square.js';

const SMOOTHNESS = { rough: 0.5, smooth: 1.5, smoother: 2.5 };

type Smoothness = keyof typeof SMOOTHNESS;

export const landscapeSettings = {
  ...description,
  seed: 1,
  /** The Matérn kernel's ν: 1/2, 3/2 or 5/2. */
  smoothness: 'rough' as Smoothness,
  /** The noise variance, as a share of the kernel's. */
  noise: 0.01,
};

export const landscapeLimits = {
  smoothness: Object.keys(SMOOTHNESS) as Smoothness[],
  noise: { min: 0.001, max: 1 },
};

export const SIDE = 100;

export const TEMPERATURE = { name: 'temperature', unit: '°C', values: [] };

const [MEAN, VARIANCE] = [20, 9];

/** A figure of many places: a random part of the author's survey, or else simulated temperatures on a square. */
export abstract class LandscapeFigure<State extends typeof landscapeSettings> extends Figure<State> {
  /** The author's whole survey. */
  protected get own(): Survey | undefined {
    const { table } = this;
    const { column, unit, distanceUnit, outline } = this.state;
    return this.memo('own', [table, column, unit, distanceUnit, outline], () => table && surveyOf(table, this.state));
  }

  /** At most `count` places. Simulated ones have no values until `measured` draws them. */
  protected sample(count: number): Survey {
    const { own } = this;
    const { seed } = this.state;
    return this.memo('sample', [own, count, seed], () => {
      if (own) return rowsOf(own, shuffled(own.x.length, seed).slice(0, count));
      const places = uniforms(2 * count, seed).map((share) => rounded(SIDE * share, 5));
      return squareSurvey(SIDE, places.slice(0, count), places.slice(count), TEMPERATURE);
    });
  }

  /** The kernel's family, with its parameters left to be estimated. */
  protected get family() {
    return { type: 'matern', nu: SMOOTHNESS[this.state.smoothness] } as const;
  }

  /** The model behind simulated data. It is the same object while it has the same numbers. */
  protected get truth() {
    const { smoothness, noise } = this.state;
    const lengthScale = rounded(0.15 * (this.own?.side ?? SIDE));
    return this.memo('truth', [smoothness, noise, lengthScale], () => ({
      kernel: { ...this.family, variance: VARIANCE, lengthScale },
      noiseVariance: rounded(noise * VARIANCE),
      mean: MEAN,
    }));
  }

  /** The survey with its values: the author's, or a draw from the truth. */
  protected async measured(survey: Survey, control: worker.Control): Promise<Survey> {
    if (this.own) return survey;
    const options = { seed: this.state.seed + 1, scale: 'observation', ...control } as const;
    const [values] = await worker.simulate(prior(this.truth), survey.points, options);
    return { ...survey, values: Array.from(values) };
  }

  /** The statement of a snippet that makes `values` at its `points`, as `measured` does. */
  protected valuesCode({ values }: Survey): string {
    if (this.own) return `const values = ${literal(values)};`;
    return `const [values] = simulate(prior(${literal(this.truth)}), points, { seed: ${this.state.seed + 1}, scale: 'observation' });`;
  }

  /** What `valuesCode` calls. */
  protected get valueFunctions(): string[] {
    return this.own ? [] : ['prior', 'simulate'];
  }

  /** `job`, but none starts while a control is moving: work in hand would be thrown away at every step. */
  protected settledJob<Result>(name: string, inputs: unknown[], work: (job: Job<Result>) => Promise<Result>) {
    const latest = this.memo(name, [], (): { inputs?: unknown[] } => ({}));
    if (!this.moving || !latest.inputs) latest.inputs = inputs;
    return this.job(name, latest.inputs, work);
  }

  /** With the author's data, the noise is a setting only of figures that estimate nothing. */
  protected landscapeControls({ estimates = false } = {}): TemplateResult[] {
    const { smoothness, noise } = this.state;
    const names = { rough: 'Rough', smooth: 'Smooth', smoother: 'Smoother' };
    const format = (share: number) => percent(share, share < 0.1 ? 1 : 0);
    const noiseSlider = slider('Noise ÷ signal', noise, (value) => this.set({ noise: value } as Partial<State>), {
      ...landscapeLimits.noise,
      log: true,
      format,
    });
    return [
      ...(estimates && this.table ? [] : [noiseSlider]),
      choice('Kernel', smoothness, (value) => this.set({ smoothness: value } as Partial<State>), names),
      this.newSample(),
    ];
  }

  /** Such as "30 km". */
  protected shareOfSide(share: number): string {
    const survey = this.own ?? squareSurvey(SIDE, [], [], TEMPERATURE);
    return lengthText(survey, share * survey.side);
  }

  protected newSample(label = 'New sample'): TemplateResult {
    return button(label, () => this.set({ seed: this.state.seed + 1 } as Partial<State>));
  }
}

/** The rows up to `count`, in a random order. */
export function shuffled(count: number, seed: number): number[] {
  const keys = uniforms(count, seed);
  return sort(range(count), (row) => keys[row]);
}
