import { range } from 'd3-array';
import type { TemplateResult } from 'lit';
import { prior } from '../../lib/index.js';
import * as worker from '../../worker/index.js';
import { colors, example, hasExample, literal, program, type Job } from '../kit/index.js';
import { shapeOf, type Family, type Shape } from '../survey/families.js';
import { priorOptions, RESERVE_TRUTH, type Truth } from '../survey/reserve.js';
import type { Survey } from '../survey/survey.js';
import { TruthFigure, truthSettings, truthLimits } from './figure.js';

export type Field = ArrayLike<number>;

export const METHODS = { squares: 'Least squares', likelihood: 'Likelihood' };

export const METHOD_COLORS = { squares: colors.orange, likelihood: colors.blue };

const PUBLISHED_FIELDS = 200;

export const studySettings = {
  ...truthSettings,
  /** How many fields to draw at the survey's plots. */
  fields: 200,
};

export const studyLimits = { ...truthLimits, fields: { min: 10, max: 1000 } };

/** Where both estimators start, and their bounds: those of the published study, scaled to the survey. */
export function searchOf({ side }: Survey, truth: Truth, type: Family = 'exponential') {
  const unit = (truth.variance + truth.noiseVariance) / (RESERVE_TRUTH.variance + RESERVE_TRUTH.noiseVariance);
  const variance = { start: 3 * unit, min: 0.001 * unit, max: 100 * unit };
  const lengthScale = { start: side / 10, min: side / 400, max: side / 2 };
  return {
    kernel: { type, variance, lengthScale },
    noiseVariance: { start: 0.5 * unit, min: 0.001 * unit, max: 20 * unit },
  };
}

export type Search = ReturnType<typeof searchOf>;

export const atBound = ({ lengthScale }: Shape, { kernel }: Search): boolean =>
  lengthScale > kernel.lengthScale.max * (1 - 1e-6);

/** What the work on one field is given. */
export interface Trial {
  readonly points: Survey['points'];
  readonly field: Field;
  readonly search: Search;
  readonly signal: AbortSignal;
}

export async function byLeastSquares({ points, field, search, signal }: Trial, cutoff: number, bins: number) {
  const empirical = await worker.variogram(points, field, { cutoff, bins, signal });
  return shapeOf(await worker.fitVariogram(empirical, { ...search, signal }));
}

export async function byLikelihood({ points, field, search, signal }: Trial) {
  return shapeOf(await worker.fit(points, field, { ...search, signal }));
}

/** Does `work` on each item, several at once so that every worker is busy, and reports the results so far. */
async function inBatches<Item, Row>(items: Item[], { report }: Job<Row[]>, work: (item: Item) => Promise<Row>) {
  const size = Math.ceil(items.length / 30);
  let rows: Row[] = [];
  for (const start of range(0, items.length, size)) {
    rows = rows.concat(await Promise.all(items.slice(start, start + size).map(work)));
    await report(rows.length / items.length, rows);
  }
  return rows;
}

/** A figure that repeats an analysis on many fields, all drawn from the truth at the survey's plots. */
export abstract class StudyFigure<State extends typeof studySettings> extends TruthFigure<State> {
  protected get search(): Search {
    return searchOf(this.original, this.truth);
  }

  protected get count(): number {
    return Math.round(this.state.fields);
  }

  /** Whether the fields are those of the published study, which holds until the reader asks for others. */
  protected get published(): boolean {
    const asPublished = this.truth === RESERVE_TRUTH && !this.state.seed && this.count <= PUBLISHED_FIELDS;
    return asPublished && hasExample('reserve') && hasExample('reserve-study');
  }

  /** Ten folds for cross-validation: the published ones on the published plots. */
  protected get folds(): number[] {
    const onPublishedPlots = !this.table && hasExample('reserve') && hasExample('reserve-study');
    return onPublishedPlots ? example('reserve-study').fold : this.original.values.map((_, row) => row % 10);
  }

  /** One result for each field that is done. `inputs` are what `work` depends on. */
  protected study<Row>(name: string, inputs: unknown[], work: (trial: Trial) => Promise<Row>): Row[] {
    const { original, truth, search, count, published } = this;
    const { points } = original;
    const { seed } = this.state;
    const rows = this.job<Row[]>(name, [original, truth, seed, count, ...inputs], async (job) => {
      const { signal } = job;
      const options = { draws: count, seed, scale: 'observation', signal } as const;
      const fields: Field[] = published
        ? publishedFields(count)
        : await worker.simulate(prior(priorOptions(truth)), points, options);
      return inBatches(fields, job, (field) => work({ points, field, search, signal }));
    });
    return rows ?? [];
  }

  /** A snippet in which `points` and `fields` are the study's. */
  protected studyCode(functions: string[], data: object, body: string): string {
    const { original, truth, count } = this;
    const { points } = original;
    if (this.published) return program(functions, { points, fields: publishedFields(count), ...data }, body);
    const indent = body.match(/^\n */)![0];
    const draws =
      `${indent}const source = prior(${literal(priorOptions(truth))});` +
      `${indent}const fields = simulate(source, points, { draws: ${count}, seed: ${this.state.seed}, scale: 'observation' });`;
    return program(['prior', 'simulate', ...functions], { points, ...data }, draws + body);
  }

  /** Such as "the 200 published fields". */
  protected fieldsText(done: number): string {
    const fields = `${this.published ? 'published' : 'simulated'} field${this.count === 1 ? '' : 's'}`;
    return `${done < this.count ? `${done} of ` : ''}${this.count.toLocaleString('en')} ${fields}`;
  }

  protected studyControls(step = 10): TemplateResult[] {
    const count = this.slider('fields' as never, 'Fields', { step, log: true });
    return [
      this.truthSlider('noiseVariance', 'True nugget'),
      this.truthSlider('lengthScale', 'True length'),
      count,
      this.newSample('New fields'),
    ];
  }
}

function publishedFields(count: number): Field[] {
  return range(count).map((index) => example('reserve-study')[`field${index + 1}`]);
}
