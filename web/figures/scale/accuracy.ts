import { max, mean } from 'd3-array';
import * as worker from '../../worker/index.js';
import {
  colors,
  dots,
  line,
  percent,
  plot,
  program,
  region,
  rule,
  significant,
  type Axis,
  type Job,
  type Mark,
  type View,
} from '../kit/index.js';
import { cellsCode, cellsOf, lengthText, withUnit, type Survey } from '../survey/survey.js';
import { LandscapeFigure, landscapeLimits, landscapeSettings } from './landscape.js';
import { NEIGHBOR_AXIS } from './marks.js';

const defaults = { ...landscapeSettings, count: 1000 };

const TRIED = [1, 2, 3, 5, 10, 20, 30, 60];
const CELLS = 20;

interface Errors {
  /** Between the two log-likelihoods, both at the exact estimates. */
  likelihood: number;
  lengthScale: number;
  /** The root mean square, over the map, of the difference in the mean ÷ the exact SD of the surface. */
  map: number;
}

interface Study {
  survey: Survey;
  lengthScale: number;
  interval: number[];
  rows: Errors[];
}

/**
 * Vecchia's likelihood, estimates and map against the exact ones, as the neighbours grow. Data: `x`, `y` and a value,
 * of which it takes up to `count` random rows.
 */
export class Accuracy extends LandscapeFigure<typeof defaults> {
  readonly heading = 'The error against the exact answer';

  constructor() {
    super(defaults, { ...landscapeLimits, count: { min: 200, max: 2000 } });
  }

  protected draw(): View {
    const places = this.sample(Math.round(this.state.count));
    const kernel = this.family;
    const study = this.settledJob<Study>('Fitting exactly, then by Vecchia', [places, this.truth], (job) =>
      this.#study(places, job),
    );
    const rows = study?.rows ?? [];
    const of = (key: keyof Errors) => TRIED.map((_, index) => rows[index]?.[key] ?? NaN);
    const [atFive, atThirty] = [5, 30].map((count) => rows.at(TRIED.indexOf(count)));
    const panel = (title: string, y: Axis, values: number[], beneath: (Mark | undefined)[] = []) => {
      const shown = values.map((value) => Math.max(value, 1.3 * y.domain[0]));
      return plot({
        title,
        height: 220,
        x: NEIGHBOR_AXIS,
        y,
        marks: [...beneath, line(TRIED, shown), dots(TRIED, shown, { color: colors.blue })],
      });
    };
    // A wild estimate from very few neighbours runs off the top, rather than flattening the others.
    const plausible = study?.interval[1] ?? places.side / 3;
    const longest = Math.min(2 * plausible, max([...of('lengthScale'), plausible])!);
    return {
      plots: [
        panel(
          'The log-likelihood',
          {
            domain: [0.001, Math.max(1000, 2 * (max(of('likelihood')) ?? 0))],
            log: true,
            label: 'Size of the error',
            ticks: [0.01, 1, 100],
          },
          of('likelihood'),
        ),
        panel(
          'The estimate',
          { domain: [0, 1.1 * longest], label: withUnit('Length-scale', places.distanceUnit) },
          of('lengthScale'),
          [
            study && rule({ y: study.lengthScale }, { color: colors.ink, dashed: true, label: 'Exact' }),
            study && region({ y: study.interval }, { label: 'Its 95% interval' }),
          ],
        ),
        panel(
          'The map',
          { domain: [0.0001, 2], log: true, label: 'Error ÷ SD of the surface', ticks: [0.001, 0.01, 0.1, 1] },
          of('map'),
        ),
      ],
      summary:
        study && atThirty
          ? `On ${significant(study.survey.x.length)} points with 30 neighbours, the log-likelihood is off by ${significant(atThirty.likelihood, 2)}, ` +
            `the length-scale is ${lengthText(places, atThirty.lengthScale)} against an exact ${lengthText(places, study.lengthScale)}, ` +
            `and the map is off by ${percent(atThirty.map, 1)} of its own standard deviation.`
          : 'The exact fit comes first, and takes longest.',
      numbers: {
        count: places.x.length,
        exactLengthScale: study?.lengthScale,
        shortest: study?.interval[0],
        longest: study?.interval[1],
        likelihood5: atFive?.likelihood,
        lengthScale5: atFive?.lengthScale,
        map5: atFive?.map,
        likelihood30: atThirty?.likelihood,
        lengthScale30: atThirty?.lengthScale,
        map30: atThirty?.map,
      },
      code: () =>
        program(
          ['fit', 'grid', 'predict', ...this.valueFunctions],
          { points: places.points, outline: places.outline, kernel },
          `
          ${this.valuesCode(places)}
          ${cellsCode(places, CELLS)}
          const exact = fit(points, values, { kernel, inference: 'exact' });
          console.log('exact', exact.kernel.lengthScale, exact.logLikelihood, predict(exact, cells).mean);
          for (const neighbors of [${TRIED.join(', ')}]) {
            const model = fit(points, values, { kernel, inference: 'vecchia', neighbors });
            console.log(neighbors, model.kernel.lengthScale, model.logLikelihood, predict(model, cells).mean);
          }`,
        ),
    };
  }

  protected override controls() {
    return [this.slider('count', 'Points', { step: 100 }), this.landscapeControls({ estimates: true })];
  }

  async #study(places: Survey, { signal, report }: Job<Study>): Promise<Study> {
    const kernel = this.family;
    const survey = await this.measured(places, { signal });
    const { points, values } = survey;
    const cells = cellsOf(survey, CELLS);
    const onProgress = ({ stage, fraction }: worker.Progress) => stage === 'fit' && void report(fraction / 2);
    const exact = await worker.fit(points, values, { kernel, inference: 'exact', signal, onProgress });
    const exactMap = await worker.predict(exact, cells, { signal });
    const lengthScale = Number(exact.kernel.lengthScale);
    // A normal interval for the logarithm of the length-scale.
    const factor = Math.exp(
      (1.96 * (await worker.standardErrors(exact, { signal }))['kernel.lengthScale']) / lengthScale,
    );
    let study: Study = {
      survey,
      lengthScale,
      interval: [lengthScale / factor, Math.min(lengthScale * factor, 10 * survey.side)],
      rows: [],
    };
    for (const neighbors of TRIED) {
      await report(0.5 + study.rows.length / TRIED.length / 2, study);
      const options = { inference: 'vecchia', neighbors, signal } as const;
      const held = await worker.fit(points, values, {
        kernel: exact.kernel,
        noiseVariance: exact.noiseVariance,
        ...options,
      });
      const model = await worker.fit(points, values, { kernel, ...options });
      const map = await worker.predict(model, cells, { uncertainty: false, signal });
      const row = {
        likelihood: Math.abs(held.logLikelihood - exact.logLikelihood),
        lengthScale: Number(model.kernel.lengthScale),
        map: Math.sqrt(
          mean(map.mean, (value, cell) => (value - exactMap.mean[cell]) ** 2 / exactMap.latent.variance[cell]) ?? NaN,
        ),
      };
      study = { ...study, rows: [...study.rows, row] };
    }
    return study;
  }
}
