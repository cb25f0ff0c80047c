import { extent, max, transpose } from 'd3-array';
import { fit, predict, type Model, type Profile } from '../../lib/index.js';
import * as worker from '../../worker/index.js';
import {
  band,
  colors,
  dots,
  fixed,
  geometricSteps,
  line,
  literal,
  plot,
  program,
  region,
  rule,
  significant,
  type Mark,
  type View,
} from '../kit/index.js';
import { curveDefaults, CurveFigure } from './curve-figure.js';
import { FAMILIES, KERNEL_NAMES, optionsFor, scalesOf, widthAt, type Family } from './model.js';
import { outside, within } from './sample.js';

const defaults = {
  ...curveDefaults,
  kernel: 'rbf' as Family,
  /** A length-scale is plausible if its log-likelihood is within this of the best. */
  drop: 2,
};

/** The longest length-scale tried, in spans of the data. A rougher kernel needs a longer one for the same curve. */
const LONGEST = { rbf: 0.6, matern: 3, exponential: 20 };

/** The profile of the length-scale, and the fits at the ends of its interval. The data has columns `x` and `y`. */
export class LengthProfile extends CurveFigure<typeof defaults> {
  readonly heading = 'The profile of the length-scale';

  constructor() {
    super(defaults, { kernel: FAMILIES, drop: { min: 0.5, max: 6 } });
  }

  protected draw(): View {
    const { places, sample, scene } = this;
    const { x, y } = sample;
    const { kernel, drop } = this.state;
    const options = optionsFor(sample, kernel);
    const values = geometricSteps(0.03 * scene.span, LONGEST[kernel] * scene.span, 60);
    const result = this.job<{ model: Model<Family>; profile: Profile }>(
      'Computing the profile',
      [sample, kernel],
      async ({ signal, report }) => {
        const model = await worker.fit(x, y, { ...options, signal });
        const onProgress = ({ fraction }: worker.Progress) => void report(fraction);
        return { model, profile: await worker.profile(model, 'kernel.lengthScale', { values, signal, onProgress }) };
      },
    );
    const ends = result && this.#ends(result.profile);
    const best = result ? scalesOf(result.model).lengthScale : NaN;
    const top = result?.model.logLikelihood ?? 0;
    const fits = ends?.fits.map(({ lower, upper, mean }, side) => {
      const color = [colors.orange, colors.blue][side];
      const label = `${['Short', 'Long'][side]} (${significant(ends.range[side], 2)}), with its 95% band for the curve`;
      return [band(places, lower, upper, { color }), line(places, mean, { color, label })];
    });
    return {
      plots: [
        plot({
          title: 'The profile likelihood',
          x: { domain: [values[0], values[59]], label: 'Length-scale', log: true },
          y: { domain: [top - 14, top + 1.5], label: 'Log-likelihood' },
          height: 250,
          marks:
            result && ends
              ? [
                  region(
                    { x: ends.range },
                    { color: colors.green, opacity: 0.16, label: `Within ${fixed(drop, 1)} of the best` },
                  ),
                  rule({ y: top - drop }, { color: colors.green }),
                  rule({ x: best }, { dashed: true, label: 'Estimate' }),
                  line(values, result.profile.logLikelihood, { color: colors.ink }),
                  dots(ends.range, ends.heights, { radius: 5, color: (side) => [colors.orange, colors.blue][side] }),
                ]
              : [],
        }),
        this.curvePlot([...transpose<Mark>(fits ?? []).flat(), this.truthMark()], {
          title: 'The fits at the two ends',
          height: 250,
        }),
      ],
      summary: ends
        ? `From ${x.length} points, every length-scale from ${significant(ends.range[0], 2)} to ${significant(ends.range[1], 2)} is plausible. ` +
          `In the middle of the gap, their bands are ${significant(ends.numbers.shortWidth, 2)} and ${significant(ends.numbers.longWidth, 2)} wide.`
        : '',
      numbers: result && {
        count: x.length,
        best,
        lower: result.profile.interval[0],
        upper: result.profile.interval[1],
        ...ends?.numbers,
      },
      warnings: result && [...result.model.warnings, ...result.profile.warnings],
      code: () =>
        program(
          ['fit', 'predict', 'profile'],
          { x, y, places, values },
          `
          const options = ${literal(options)};
          const { logLikelihood, interval } = profile(fit(x, y, options), 'kernel.lengthScale', { values });
          const plausible = values.filter((_, i) => logLikelihood[i] >= Math.max(...logLikelihood) - ${drop});

          for (const lengthScale of [plausible[0], plausible.at(-1)]) {
            const model = fit(x, y, { ...options, kernel: { ...options.kernel, lengthScale } });
            console.log(lengthScale, predict(model, places).latent);
          }
          console.log('The 95% interval:', interval);`,
        ),
    };
  }

  protected override controls() {
    return [
      this.slider('drop', 'Allowed drop', { step: 0.1, format: (drop) => fixed(drop, 1) }),
      this.source === undefined ? this.slider('sites', 'Sites drawn', { step: 2 }) : undefined,
      this.choice('kernel', 'Kernel', KERNEL_NAMES),
      this.newSampleButton(),
    ];
  }

  /** The shortest and the longest plausible length-scale of those tried, and how their fits differ. */
  #ends({ values, logLikelihood }: Profile) {
    const { places, sample, scene, midGap } = this;
    const floor = max(logLikelihood)! - this.state.drop;
    const range = extent(values.filter((_, index) => logLikelihood[index] >= floor)) as [number, number];
    const fits = range.map((lengthScale, side) =>
      this.memo(`end ${side}`, [values, lengthScale], () => {
        const model = fit(sample.x, sample.y, optionsFor(sample, this.state.kernel, { lengthScale }));
        return predict(model, places).latent;
      }),
    );
    const difference = (index: number) => Math.abs(fits[0].mean[index] - fits[1].mean[index]);
    const dense = within(sample, places).filter((index) => outside(scene.gap, places[index]));
    const [shortWidth, longWidth] = fits.map((latent) => widthAt(latent, midGap));
    const numbers = {
      short: range[0],
      long: range[1],
      factor: range[1] / range[0],
      denseDifference: max(dense, difference) ?? NaN,
      gapDifference: difference(midGap),
      shortWidth,
      longWidth,
      widthRatio: shortWidth / longWidth,
    };
    return { range, heights: range.map((end) => logLikelihood[values.indexOf(end)]), fits, numbers };
  }
}
