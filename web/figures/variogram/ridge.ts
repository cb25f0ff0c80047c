import { deviation, mean, range, sum } from 'd3-array';
import { fit } from '../../lib/index.js';
import * as worker from '../../worker/index.js';
import {
  colors,
  colorScale,
  dots,
  fixed,
  geometricSteps,
  line,
  literal,
  plot,
  raster,
  type Axis,
  type View,
} from '../kit/index.js';
import { shapeOf } from '../survey/families.js';
import { drawField } from '../survey/reserve.js';
import { squaredUnit, withUnit } from '../survey/survey.js';
import { byLikelihood, StudyFigure, studyLimits, studySettings } from './study.js';

const CELLS = 24;
const ROWS_AT_ONCE = 3;

/** Shows on the yellow of the ridge, and on the page in either theme. */
const ON_THE_SURFACE = '#e0301e';

/** The middles of equal cells on a logarithmic axis. */
const middles = ({ domain }: Axis) => geometricSteps(...domain, 2 * CELLS + 1).filter((_, index) => index % 2);

const variation = (values: number[]) => (deviation(values) ?? NaN) / (mean(values) ?? NaN);

function correlation(first: number[], second: number[]): number {
  const [one, other] = [first, second].map((values) => {
    const [centre, spread] = [mean(values)!, deviation(values)!];
    return values.map((value) => (value - centre) / spread);
  });
  return first.length > 1 ? sum(one, (score, index) => score * other[index]) / (first.length - 1) : NaN;
}

/**
 * The trade between partial sill and length-scale: in one survey's likelihood, and among many surveys' estimates. Its
 * `data` needs x, y and a measurement: the fields are drawn at those places, from the model that fits it.
 */
export class Ridge extends StudyFigure<typeof studySettings> {
  readonly heading = 'The ridge of the likelihood';

  constructor() {
    super(studySettings, studyLimits);
  }

  protected draw(): View {
    const { original: survey, truth, baseline, search } = this;
    const { points, side } = survey;
    const { seed } = this.state;
    const sill = truth.variance + truth.noiseVariance;
    const x: Axis = { domain: [side / 50, 2 * side], log: true, label: withUnit('Length-scale', survey.distanceUnit) };
    const y: Axis = { domain: [sill / 6, 5 * sill], log: true, label: withUnit('Partial sill', squaredUnit(survey)) };
    const across = { path: 'kernel.lengthScale', values: middles(x) };
    const down = { path: 'kernel.variance', values: middles(y).reverse() };

    const values = this.memo('values', [survey, truth, seed], () =>
      seed || truth !== baseline ? drawField(points, truth, seed) : survey.values,
    );
    const model = this.memo('model', [values], () => fit(points, values, search));
    const surface = this.job<Float64Array>('Mapping the likelihood', [model], async ({ signal, report }) => {
      const drop = new Float64Array(CELLS * CELLS).fill(NaN);
      for (const row of range(0, CELLS, ROWS_AT_ONCE)) {
        const band = { ...down, values: down.values.slice(row, row + ROWS_AT_ONCE) };
        const { logLikelihood } = await worker.likelihoodSurface(model, across, band, { signal });
        drop.set(
          logLikelihood.map((value) => value - model.logLikelihood),
          row * CELLS,
        );
        await report((row + ROWS_AT_ONCE) / CELLS, drop.slice());
      }
      return drop;
    });
    const estimates = this.study('Fitting fields', [], byLikelihood);

    const [lengths, sills] = [estimates.map((row) => row.lengthScale), estimates.map((row) => row.variance)];
    const numbers = {
      fields: estimates.length,
      correlation: correlation(lengths, sills),
      lengthVariation: variation(lengths),
      ratioVariation: variation(estimates.map((row) => row.variance / row.lengthScale)),
    };
    const best = shapeOf(model);
    const sameRatio = (through: typeof best, color: string) =>
      line(
        x.domain,
        x.domain.map((length) => (length * through.variance) / through.lengthScale),
        {
          color,
          dashed: true,
          width: 1.5,
          label: 'Equal partial sill ÷ length-scale',
        },
      );
    const truthMark = dots([truth.lengthScale], [truth.variance], {
      color: colors.ink,
      radius: 5,
      outline: colors.paper,
      label: 'Truth',
    });
    const cells = {
      extent: [x.domain[0], y.domain[0], x.domain[1], y.domain[1]],
      width: CELLS,
      height: CELLS,
    } as const;
    const scale = colorScale({ domain: [-12, 0], label: 'Log-likelihood, below its peak' });
    return {
      plots: [
        plot({
          title: 'The likelihood of one survey',
          x,
          y,
          marks: [
            sameRatio(best, ON_THE_SURFACE),
            dots([best.lengthScale], [best.variance], {
              color: ON_THE_SURFACE,
              radius: 5,
              outline: colors.paper,
              label: 'Peak',
            }),
            !(this.table && values === survey.values) && truthMark,
            surface ? raster(cells, surface, scale) : scale,
          ],
        }),
        plot({
          title: 'The peaks of many surveys',
          x,
          y,
          marks: [
            dots(lengths, sills, { color: colors.blue, radius: 2.5, opacity: 0.65, label: 'One field' }),
            sameRatio(truth, colors.muted),
            truthMark,
          ],
        }),
      ],
      summary:
        `Over ${this.fieldsText(estimates.length)}, the two estimates have a correlation of ${fixed(numbers.correlation)}. ` +
        `The coefficient of variation is ${fixed(numbers.lengthVariation)} for the length-scale, and ` +
        `${fixed(numbers.ratioVariation)} for the partial sill divided by it.`,
      numbers,
      code: () =>
        this.studyCode(
          ['fit', 'likelihoodSurface'],
          { values, search },
          `
          const across = ${literal(across)};
          const down = ${literal(down)};
          const surface = likelihoodSurface(fit(points, values, search), across, down);
          const peaks = fields.map((field) => fit(points, field, search).kernel);
          console.log(surface.logLikelihood, peaks);`,
        ),
    };
  }

  protected override controls() {
    return this.studyControls();
  }
}
