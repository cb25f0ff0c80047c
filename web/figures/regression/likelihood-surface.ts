import { deviation, sum } from 'd3-array';
import { contours } from 'd3-contour';
import { fit, kernelWeights, predict, type Model } from '../../lib/index.js';
import * as worker from '../../worker/index.js';
import {
  band,
  colors,
  colorScale,
  dots,
  fixed,
  geometricSteps,
  handles,
  line,
  literal,
  plot,
  program,
  raster,
  significant,
  type Mark,
  type View,
} from '../kit/index.js';
import { climb } from './climb.js';
import { curveDefaults, CurveFigure } from './curve-figure.js';
import { optionsFor, scalesOf } from './model.js';

const [COLUMNS, ROWS] = [36, 30];

/** It lies on the image, which is the same in both themes. */
const PATH_COLOR = '#d1300b';

/** Half the 95% point of χ² with two degrees of freedom. */
const REGION_DROP = -Math.log(0.05);

/** The vertical axis of each view. Its ends are in standard deviations of the sample. */
const AXES = {
  noiseSd: { path: 'noiseVariance', label: 'Noise SD', ends: [0.1, 2] },
  signalSd: { path: 'kernel.variance', label: 'Signal SD', ends: [0.3, 12] },
};

type Pair = readonly [number, number];

const defaults = {
  ...curveDefaults,
  /** The parameter that is plotted against the length-scale. The third is at its best everywhere. */
  against: 'noiseSd' as keyof typeof AXES,
  /** Where the optimiser starts, as shares of the two axes. */
  startX: 0.08,
  startY: 0.32,
};

const SHARE = { min: 0, max: 1 };
const atShare = ([low, high]: Pair, share: number) => low * (high / low) ** share;
const shareOf = ([low, high]: Pair, value: number) =>
  Math.min(1, Math.max(0, Number((Math.log(value / low) / Math.log(high / low)).toFixed(3))));
const centres = (ends: Pair, count: number) =>
  geometricSteps(atShare(ends, 0.5 / count), atShare(ends, 1 - 0.5 / count), count);

/** The likelihood over two parameters, with the optimiser's path to its top. The data has columns `x` and `y`. */
export class LikelihoodSurface extends CurveFigure<typeof defaults> {
  readonly heading = 'The likelihood surface';

  constructor() {
    super(defaults, { against: ['noiseSd', 'signalSd'], startX: SHARE, startY: SHARE });
  }

  protected draw(): View {
    const { places, sample } = this;
    const { x, y } = sample;
    const { against, startX, startY } = this.state;
    const { path, label, ends } = AXES[against];
    const best = this.memo('best', [sample], () => fit(x, y, optionsFor(sample, 'rbf')));
    const xEnds: Pair = [0.02 * this.scene.span, 2 * this.scene.span];
    const spread = deviation(y) || 1;
    const yEnds: Pair = [ends[0] * spread, ends[1] * spread];

    const start = { lengthScale: atShare(xEnds, startX), [against]: atShare(yEnds, startY) };
    const { held, heldOptions, freed, freedOptions, trail, isFromStart } = climb(sample, start);
    const [pathX, pathY] = [trail.map((step) => step.lengthScale), trail.map((step) => step[against])];
    const [atStart, atEnd] = [held, freed].map((model) => predict(model, places).latent);
    const end = scalesOf(freed);
    const moveStart = (newX: number, newY: number) =>
      this.set({ startX: shareOf(xEnds, newX), startY: shareOf(yEnds, newY) });

    return {
      plots: [
        plot({
          title: 'How well each pair explains the data',
          x: { domain: xEnds, label: 'Length-scale', log: true },
          y: { domain: yEnds, label, log: true },
          height: 250,
          hint: 'Drag the start, or click to place it.',
          onPick: moveStart,
          marks: [
            ...this.#surface(best, xEnds, yEnds),
            line(pathX, pathY, { color: 'white', width: 4.5 }),
            line(pathX, pathY, { color: PATH_COLOR, label: 'Optimiser’s path' }),
            dots(pathX, pathY, { color: PATH_COLOR, outline: 'white', radius: 2.5 }),
            dots([end.lengthScale], [end[against]], { color: colors.blue, outline: 'white', radius: 5, label: 'End' }),
            handles([start.lengthScale], [atShare(yEnds, startY)], {
              name: 'Start',
              label: 'Start',
              color: colors.orange,
              radius: 7,
              onMove: (_, newX, newY) => moveStart(newX, newY),
            }),
          ],
        }),
        this.curvePlot(
          [
            line(places, atStart.mean, { color: colors.orange, label: 'Mean at the start' }),
            line(places, atEnd.mean, { label: 'Mean at the end' }),
            band(places, atStart.lower, atStart.upper, {
              color: colors.orange,
              label: '95% band for the curve, at the start',
            }),
          ],
          { title: 'The curves that they give', height: 250 },
        ),
      ],
      summary:
        (isFromStart
          ? `The log-likelihood climbs from ${fixed(held.logLikelihood, 1)}`
          : 'The climb from this start stalls. From one of the optimiser’s own starts, the log-likelihood climbs') +
        ` to ${fixed(freed.logLikelihood, 1)} in ${trail.length - 1} steps. It ends at length-scale ${significant(end.lengthScale, 2)}, ` +
        `signal SD ${significant(end.signalSd, 2)}, noise SD ${significant(end.noiseSd, 2)}.`,
      numbers: { ...end, steps: trail.length - 1, ...this.#terms('start', held), ...this.#terms('end', freed) },
      warnings: freed.warnings,
      code: () =>
        program(
          ['fit', 'likelihoodSurface', 'predict'],
          { x, y, places, lengthScales: centres(xEnds, COLUMNS), variances: centres(yEnds, ROWS).map((sd) => sd ** 2) },
          `
          const atStart = fit(x, y, ${literal(heldOptions)});
          const model = fit(x, y, ${literal(freedOptions)});
          const surface = likelihoodSurface(
            model,
            { path: 'kernel.lengthScale', values: lengthScales },
            { path: '${path}', values: variances },
          );
          console.log(model.trace, surface.logLikelihood, predict(atStart, places).mean, predict(model, places).mean);`,
        ),
    };
  }

  protected override controls() {
    return [
      this.choice('against', 'Vertical axis', { noiseSd: 'Noise SD', signalSd: 'Signal SD' }),
      this.newSampleButton(),
    ];
  }

  /** The log-likelihood in two parts: the misfit −½ (y − m)ᵀα, and the rest, which rewards a simple model. */
  #terms(prefix: string, model: Model) {
    const misfit = -sum(kernelWeights(model), (weight, row) => weight * (this.sample.y[row] - Number(model.mean))) / 2;
    return {
      [`${prefix}Total`]: model.logLikelihood,
      [`${prefix}Misfit`]: misfit,
      [`${prefix}Rest`]: model.logLikelihood - misfit,
    };
  }

  /** The surface, computed a row at a time from the top, and the outline of the 95% confidence region. */
  #surface(best: Model, xEnds: Pair, yEnds: Pair): Mark[] {
    const { against } = this.state;
    const drops = new Float64Array(COLUMNS * ROWS).fill(NaN);
    const values =
      this.job<Float64Array>('Computing the surface', [best, against], async ({ signal, report }) => {
        const across = { path: 'kernel.lengthScale', values: centres(xEnds, COLUMNS) };
        for (const [row, sd] of centres(yEnds, ROWS).toReversed().entries()) {
          const { logLikelihood } = await worker.likelihoodSurface(
            best,
            across,
            { path: AXES[against].path, values: [sd ** 2] },
            { signal },
          );
          drops.set(
            logLikelihood.map((value) => value - best.logLikelihood),
            row * COLUMNS,
          );
          await report((row + 1) / ROWS, drops.slice());
        }
        return drops;
      }) ?? drops;
    const outline = this.memo('outline', [values], () => {
      const { coordinates } = contours().size([COLUMNS, ROWS]).contour(Array.from(values), -REGION_DROP);
      const shares = ([column, row]: number[]) => [column / COLUMNS, 1 - row / ROWS];
      return coordinates.flat().flatMap((ring) => [...ring.map(shares), [NaN, NaN]]);
    });
    const scale = colorScale({ domain: [-30, 0], label: 'Log-likelihood, less its maximum' });
    const [outlineX, outlineY] = [xEnds, yEnds].map((ends, axis) => outline.map((point) => atShare(ends, point[axis])));
    return [
      raster({ extent: [xEnds[0], yEnds[0], xEnds[1], yEnds[1]], width: COLUMNS, height: ROWS }, values, scale),
      line(outlineX, outlineY, { color: '#6b6b6b', width: 1.5, dashed: true, label: '95% confidence region' }),
    ];
  }
}
