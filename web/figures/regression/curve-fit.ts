import { median, minIndex } from 'd3-array';
import { fit, predict, prior, type Distribution } from '../../lib/index.js';
import { band, button, colors, line, literal, percent, program, significant, slider, type View } from '../kit/index.js';
import { curveDefaults, CurveFigure } from './curve-figure.js';
import { FAMILIES, KERNEL_NAMES, optionsFor, scalesOf, widthAt, type Family, type Scales } from './model.js';
import { average, FEWEST_TO_ESTIMATE, outside, within } from './sample.js';

const POSITIVE = { min: 1e-100, max: 1e100 };

const defaults = {
  ...curveDefaults,
  kernel: 'rbf' as Family,
  /** Each of the three parameters is estimated while it is null. */
  lengthScale: null as number | null,
  signalSd: null as number | null,
  noiseSd: null as number | null,
  /** Of the bands. */
  level: 0.95,
  /** Adds the band for a new measurement to that for the curve. */
  measurements: false,
  /** Leaves out all controls but the kernel and the bands. */
  compact: false,
};

/** A curve through points that can be dragged, added and removed. The data has columns `x` and `y`. */
export class CurveFit extends CurveFigure<typeof defaults> {
  readonly heading = 'A fitted curve';
  protected override readonly fewestPoints = 0;

  constructor() {
    const scales = { lengthScale: POSITIVE, signalSd: POSITIVE, noiseSd: POSITIVE };
    super(defaults, { kernel: FAMILIES, level: { min: 0.5, max: 0.99 }, ...scales });
  }

  protected draw(): View {
    const { level, measurements, compact } = this.state;
    const { places, sample } = this;
    const { model, options } = this.#fitted();
    const { latent, observation } = predict(model, places, { level });
    const scales = scalesOf(model);
    const read = (x: number) => {
      const index = minIndex(places, (place) => Math.abs(place - x));
      const [mean, lower, upper] = [latent.mean, latent.lower, latent.upper].map((values) =>
        significant(values[index]),
      );
      return `At ${significant(x)} the curve is ${mean}, from ${lower} to ${upper}. Click to add a point.`;
    };
    const marks = [
      measurements &&
        band(places, observation.lower, observation.upper, {
          color: colors.orange,
          opacity: 0.16,
          label: `${percent(level)} band for a new measurement`,
        }),
      band(places, latent.lower, latent.upper, { opacity: 0.24, label: `${percent(level)} band for the curve` }),
      line(places, latent.mean, { label: 'Posterior mean' }),
      this.truthMark(),
    ];
    const call = sample.x.length ? 'fit' : 'prior';
    return {
      plots: this.curvePlot(marks, { editable: true, read, height: compact ? 270 : undefined }),
      summary: this.#summary(scales),
      numbers: { count: sample.x.length, logLikelihood: model.logLikelihood, ...scales, ...this.#measures(latent) },
      warnings: model.warnings,
      code: () =>
        program(
          [call, 'predict'],
          { ...sample, places },
          `
          const model = ${call}(${call === 'fit' ? 'x, y, ' : ''}${literal(options)});
          const { latent, observation } = predict(model, places, { level: ${level} });
          console.log(model.kernel, model.noiseVariance);
          console.log(latent.mean, latent.lower, latent.upper${measurements ? ', observation.lower, observation.upper' : ''});`,
        ),
    };
  }

  protected override controls() {
    const shared = [
      this.choice('kernel', 'Kernel', KERNEL_NAMES),
      this.toggle('measurements', 'Band for a new measurement'),
    ];
    if (this.state.compact) return shared;
    const { span, yDomain } = this.scene;
    const height = yDomain[1] - yDomain[0];
    const estimateAll = () => this.set({ lengthScale: null, signalSd: null, noiseSd: null });
    const isAllEstimated = [this.state.lengthScale, this.state.signalSd, this.state.noiseSd].every(
      (held) => held === null,
    );
    return [
      this.#scaleSlider('lengthScale', 'Length-scale', span / 100, 2 * span),
      this.#scaleSlider('signalSd', 'Signal SD', height / 100, height),
      this.#scaleSlider('noiseSd', 'Noise SD', height / 300, height / 3),
      button('Estimate all three', estimateAll, { disabled: isAllEstimated }),
      shared,
      this.newSampleButton(),
    ];
  }

  /** It follows the estimate until the reader moves it. */
  #scaleSlider(name: keyof Scales, label: string, min: number, max: number) {
    const value = scalesOf(this.#fitted().model)[name];
    const title = this.state[name] === null ? label : `${label}, held`;
    return slider(title, value, (held) => this.set({ [name]: held }), { min, max, log: true });
  }

  #fitted() {
    const { sample, scene } = this;
    const { kernel, lengthScale, signalSd, noiseSd } = this.state;
    return this.memo('model', [sample, kernel, lengthScale, signalSd, noiseSd], () => {
      if (sample.x.length >= FEWEST_TO_ESTIMATE) {
        const options = optionsFor(sample, kernel, this.state);
        return { options, model: fit(sample.x, sample.y, options) };
      }
      const height = scene.yDomain[1] - scene.yDomain[0];
      const held = {
        lengthScale: lengthScale ?? scene.span / 5,
        signalSd: signalSd ?? height / 5,
        noiseSd: noiseSd ?? height / 20,
      };
      const options = { ...optionsFor(sample, kernel, held), mean: average(scene.yDomain) };
      return { options, model: sample.x.length ? fit(sample.x, sample.y, options) : prior(options) };
    });
  }

  #measures(latent: Distribution) {
    const { places, scene } = this;
    const surveyed = within(this.sample, places);
    const dense = surveyed.filter((index) => outside(scene.gap, places[index]));
    const errors = surveyed.map((index) => latent.mean[index] - (scene.truth?.(places[index]) ?? NaN));
    return {
      error: Math.sqrt(average(errors.map((error) => error ** 2))),
      denseWidth: median(dense, (index) => widthAt(latent, index)) ?? NaN,
      gapWidth: widthAt(latent, this.midGap),
      edgeWidth: widthAt(latent, places.length - 1),
    };
  }

  #summary({ lengthScale, signalSd, noiseSd }: Scales): string {
    const count = this.sample.x.length;
    const [length, signal, noise] = [lengthScale, signalSd, noiseSd].map((value) => significant(value, 2));
    const values = `length-scale ${length}, signal SD ${signal}, noise SD ${noise}`;
    if (count >= FEWEST_TO_ESTIMATE) return `${count} points: ${values}.`;
    return `With fewer than ${FEWEST_TO_ESTIMATE} points, nothing is estimated: ${values}.`;
  }
}
