import { max, quantile } from 'd3-array';
import { crossValidate, fit, predict, variogram, variogramMap } from '../../lib/index.js';
import {
  button,
  colors,
  colorScale,
  fixed,
  handles,
  line,
  plot,
  program,
  ramps,
  raster,
  rounded,
  slider,
  steps,
  type View,
} from '../kit/index.js';
import { beyondTheCurve, binDots, curve, distanceAxis, nuggetText, semivarianceAxis } from '../survey/curves.js';
import { MAP_HEIGHT, mapAxis, mapPlot, sampleDots, valueScale } from '../survey/map.js';
import { MeuseFigure, meuseSettings } from '../survey/meuse.js';
import { cellsCode, valueText } from '../survey/survey.js';

const RADIANS = Math.PI / 180;
const LEAST_RATIO = 0.1;
const BINS = 8;

const defaults = {
  ...meuseSettings,
  /** The long axis, in degrees clockwise from north. Default: by likelihood. */
  angle: null as number | null,
  /** Short range ÷ long range. Default: by likelihood. */
  ratio: null as number | null,
  /** Whether the mean follows the covariate. */
  trend: false,
};

/** The place `along` the bearing and `across` to its right. */
function turned(angle: number, along: number, across: number): [east: number, north: number] {
  const [sine, cosine] = [Math.sin(angle * RADIANS), Math.cos(angle * RADIANS)];
  return [along * sine + across * cosine, along * cosine - across * sine];
}

/** An axis has no head or tail, so its bearing lies in [0°, 180°). */
const axisBearing = (degrees: number) => ((Math.round(degrees) % 180) + 180) % 180;

/**
 * A kernel that reaches farther in one direction than in the other. Its `data` needs x, y and a measurement.
 */
export class Anisotropy extends MeuseFigure<typeof defaults> {
  readonly heading = 'Direction';

  /** The angle and ratio last drawn, from which a slider starts while they are estimated. */
  #shown = { angle: 0, ratio: 1 };

  constructor() {
    super(defaults, { angle: { min: 0, max: 180 }, ratio: { min: LEAST_RATIO, max: 1 } });
  }

  protected draw(): View {
    const { survey, log, transform, cellCount } = this;
    const { points, values, outline } = survey;
    const { trend } = this.state;
    const { cells, covariates } = this.mapCells();
    const terms = { transform, covariates: trend && covariates ? survey.covariate!.values : undefined };
    const atCells = { covariates: terms.covariates && covariates };
    const cutoff = rounded(survey.side / 4, 1);
    const kernelWith = (anisotropy?: object) => ({ type: 'exponential', anisotropy }) as const;
    const { isotropic, best, surface } = this.memo('fits', [survey, transform, trend], () => ({
      isotropic: fit(points, values, { ...terms, kernel: kernelWith() }),
      best: fit(points, values, { ...terms, kernel: kernelWith({ ratio: { min: LEAST_RATIO } }) }),
      surface: variogramMap(points, values, { ...terms, cutoff, bins: 5 }),
    }));
    const angle = this.state.angle ?? best.kernel.anisotropy!.angle;
    const ratio = this.state.ratio ?? best.kernel.anisotropy!.ratio;
    this.#shown = { angle: axisBearing(angle), ratio: Math.max(LEAST_RATIO, rounded(ratio, 2)) };
    const kernel = kernelWith({ angle, ratio });
    const model = this.memo('model', [best, angle, ratio], () => fit(points, values, { ...terms, kernel }));
    const map = this.memo('map', [model, cells], () => predict(model, cells, atCells).mean);
    const [along, across] = [angle, angle + 90].map((direction) =>
      variogram(points, values, { ...terms, cutoff, bins: BINS, direction }),
    );
    const rmse = this.memo('rmse', [model], () => crossValidate(model).rmse);
    const isotropicRmse = this.memo('isotropic rmse', [isotropic], () => crossValidate(isotropic).rmse);

    const gain = model.logLikelihood - isotropic.logLikelihood;
    const gammaAxis = semivarianceAxis(survey, 1.1 * quantile(surface.gamma, 0.95)!, log);
    const [west, south, east, north] = surface.grid.extent;
    return {
      plots: [
        plot({
          title: 'The variogram in every direction',
          x: mapAxis(survey, 'Step east', [west, east]),
          y: mapAxis(survey, 'Step north', [south, north]),
          equal: true,
          height: MAP_HEIGHT,
          marks: [
            raster(surface.grid, surface.gamma, colorScale({ ...gammaAxis, ramp: ramps.uncertainty }), {
              pixelated: true,
            }),
            ...this.#ellipse(0.8 * cutoff, angle, ratio),
          ],
          hint: 'Drag a handle to turn or squeeze the kernel.',
        }),
        plot({
          title: 'Along the ellipse, and across it',
          x: distanceAxis(survey, cutoff),
          y: {
            ...gammaAxis,
            domain: [0, Math.max(gammaAxis.domain[1], 1.05 * (max([...along.gamma, ...across.gamma]) ?? 0))],
          },
          height: MAP_HEIGHT,
          marks: [
            curve(model, cutoff, { color: colors.blue }, angle),
            curve(model, cutoff, { color: colors.orange }, angle + 90),
            binDots(along, { color: colors.blue, label: `Along: ${axisBearing(angle)}°` }),
            binDots(across, { color: colors.orange, hollow: true, label: `Across: ${axisBearing(angle + 90)}°` }),
          ],
        }),
        mapPlot(survey, {
          title: 'The kriged map',
          marks: [raster(cells, map, valueScale(survey, log)), sampleDots(survey)],
        }),
      ],
      summary:
        `A long axis ${axisBearing(angle)}° east of north and a ratio of ${fixed(ratio)} ` +
        `${gain < -0.05 ? 'lower' : 'raise'} the log-likelihood by ${fixed(Math.abs(gain), 1)} against a round kernel, and ` +
        `leave a nugget of ${nuggetText(model.noiseVariance, model.kernel.variance)}. The ` +
        `error of predicting each sample from the others goes from ${valueText(survey, isotropicRmse)} to ${valueText(survey, rmse)}.`,
      numbers: { angle: axisBearing(angle), ratio, stretch: 1 / ratio, gain, rmse, isotropicRmse },
      warnings: beyondTheCurve(model.warnings),
      code: () =>
        program(
          ['variogramMap', 'variogram', 'fit', 'grid', 'predict'],
          { points, values, outline, terms, atCells, kernel },
          `
          const surface = variogramMap(points, values, { ...terms, cutoff: ${cutoff}, bins: 5 });
          const along = variogram(points, values, { ...terms, cutoff: ${cutoff}, bins: ${BINS}, direction: kernel.anisotropy.angle });
          // With anisotropy: {}, the angle and the ratio are estimated too.
          const model = fit(points, values, { ...terms, kernel });
          ${cellsCode(survey, cellCount)}
          console.log(surface.gamma, along, model.logLikelihood, predict(model, cells, atCells).mean);`,
        ),
    };
  }

  /** A contour of the kernel, with a handle at the end of each axis. */
  #ellipse(reach: number, angle: number, ratio: number) {
    const around = steps(0, 2 * Math.PI, 61).map((phase) =>
      turned(angle, reach * Math.cos(phase), reach * ratio * Math.sin(phase)),
    );
    const [x, y] = [0, 1].map((axis) => around.map((place) => place[axis]));
    const [tip, waist] = [turned(angle, reach, 0), turned(angle, 0, reach * ratio)];
    const move = (index: number, east: number, north: number) => {
      const squeezed = Math.min(1, Math.max(LEAST_RATIO, rounded(Math.hypot(east, north) / reach, 2)));
      this.set({
        ...this.#shown,
        ...(index ? { ratio: squeezed } : { angle: axisBearing(Math.atan2(east, north) / RADIANS) }),
      });
    };
    return [
      line(x, y, { color: '#000', width: 4, opacity: 0.5 }),
      line(x, y, { color: '#fff', width: 2 }),
      handles([tip[0], waist[0]], [tip[1], waist[1]], {
        color: (index) => (index ? colors.orange : colors.blue),
        name: (index) => (index ? 'End of the short axis' : 'End of the long axis'),
        onMove: move,
      }),
    ];
  }

  protected override controls() {
    const shown = this.#shown;
    const estimated = this.state.angle === null && this.state.ratio === null;
    return [
      slider('Long axis', shown.angle, (angle) => this.set({ ...shown, angle }), {
        min: 0,
        max: 179,
        step: 1,
        format: (angle) => `${angle}°`,
      }),
      slider('Short ÷ long', shown.ratio, (ratio) => this.set({ ...shown, ratio }), {
        min: LEAST_RATIO,
        max: 1,
        step: 0.01,
      }),
      button('Fit both', () => this.set({ angle: null, ratio: null }), { disabled: estimated }),
      this.original.covariate?.at && this.toggle('trend', this.table ? 'With the covariate' : 'With the river trend'),
      this.newSample(),
    ];
  }
}
