import { max, median } from 'd3-array';
import { crossValidate, fit, predict } from '../../lib/index.js';
import { band, colors, line, literal, percent, plot, program, significant, type View } from '../kit/index.js';
import { curveDefaults, CurveFigure } from './curve-figure.js';
import { FAMILIES, KERNEL_NAMES, optionsFor, widthAt, type Family } from './model.js';
import { outside, within } from './sample.js';

const defaults = { ...curveDefaults, kernel: 'rbf' as Family };

/** The plug-in band beside one that carries the uncertainty of the parameters. The data has columns `x` and `y`. */
export class WiderBand extends CurveFigure<typeof defaults> {
  readonly heading = 'A band that allows for estimated parameters';

  constructor() {
    super(defaults, { kernel: FAMILIES });
  }

  protected draw(): View {
    const { places, sample, scene, midGap } = this;
    const options = optionsFor(sample, this.state.kernel);
    const model = fit(sample.x, sample.y, options);
    const plugIn = predict(model, places).latent;
    const { latent: wider, warnings } = predict(model, places, { parameterUncertainty: true });
    const gain = places.map((_, index) => widthAt(wider, index) / widthAt(plugIn, index) - 1);
    const dense = within(sample, places).filter((index) => outside(scene.gap, places[index]));
    const { coverage, meanSquaredZ } = crossValidate(model);
    const numbers = {
      gapGain: gain[midGap],
      denseGain: median(dense, (index) => gain[index]) ?? NaN,
      largestGain: max(gain),
      coverage,
      meanSquaredZ,
    };
    const top = Math.max(0.2, 1.15 * (numbers.largestGain ?? 0));
    return {
      plots: [
        this.curvePlot(
          [
            band(places, plugIn.lower, plugIn.upper, { opacity: 0.28, label: 'Plug-in' }),
            line(places, wider.lower, { color: colors.orange, width: 1.5, label: 'With parameter uncertainty' }),
            line(places, wider.upper, { color: colors.orange, width: 1.5 }),
            this.truthMark(),
          ],
          { title: 'Two 95% bands for the curve', editable: true, height: 250 },
        ),
        plot({
          title: 'How much wider the second is',
          x: { domain: scene.xDomain, label: this.state.xLabel },
          y: { domain: [0, top], label: 'Extra width', format: percent },
          height: 250,
          marks: [...this.gapMarks(top), line(places, gain, { color: colors.orange })],
        }),
      ],
      summary:
        `In the middle of the gap the band grows from ${significant(widthAt(plugIn, midGap), 2)} to ${significant(widthAt(wider, midGap), 2)}, ` +
        `by ${percent(numbers.gapGain)}. Among the points it typically grows by ${percent(numbers.denseGain)}.`,
      numbers,
      warnings: [...model.warnings, ...warnings],
      code: () =>
        program(
          ['crossValidate', 'fit', 'predict'],
          { ...sample, places },
          `
          const model = fit(x, y, ${literal(options)});
          const plugIn = predict(model, places).latent;
          const wider = predict(model, places, { parameterUncertainty: true }).latent;
          console.log(plugIn.lower, plugIn.upper, wider.lower, wider.upper);
          console.log(crossValidate(model).coverage);`,
        ),
    };
  }

  protected override controls() {
    const setSites = this.source === undefined && !this.state.points;
    return [
      this.slider('sites', 'Sites drawn', { max: 100, step: 2, disabled: !setSites }),
      this.choice('kernel', 'Kernel', KERNEL_NAMES),
      this.newSampleButton(),
    ];
  }
}
