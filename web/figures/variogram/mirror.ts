import { max } from 'd3-array';
import { covariance, semivariance, toVariogramModel, variogram, type Convention } from '../../lib/index.js';
import { colors, label, line, plot, program, rounded, rule, significant, steps, type View } from '../kit/index.js';
import { binDots, distanceAxis, lags, shapeHandles } from '../survey/curves.js';
import { FAMILIES, families, modelOf, type Family } from '../survey/families.js';
import { results } from '../survey/results.js';
import { lengthText, squaredUnit, withUnit } from '../survey/survey.js';
import { TruthFigure, truthSettings, shapeKeys, truthLimits } from './figure.js';

const WORDS = {
  geostatistics: {
    noiseVariance: 'Nugget',
    variance: 'Partial sill',
    lengthScale: 'Range (gstat)',
    sill: 'sill',
    reach: 'practical range',
    falling: 'Covariance C(h)',
    rising: 'Variogram γ(h)',
  },
  process: {
    noiseVariance: 'Noise variance',
    variance: 'Signal variance',
    lengthScale: 'Length-scale',
    sill: 'prior variance',
    reach: 'correlation dies',
    falling: 'Kernel k(h)',
    rising: 'Prior variance − kernel',
  },
};

const PACKAGES: Partial<Record<Convention, string>> = { gstat: 'gstat', gstools: 'GSTools', pykrige: 'PyKrige' };

const defaults = {
  ...truthSettings,
  vocabulary: 'geostatistics' as keyof typeof WORDS,
  family: 'exponential' as Family,
};

/**
 * One function drawn both ways up, and named in either vocabulary. Its `data` needs x, y and a measurement.
 */
export class Mirror extends TruthFigure<typeof defaults> {
  readonly heading = 'The variogram and the kernel';

  constructor() {
    super(defaults, { ...truthLimits, family: families, vocabulary: ['geostatistics', 'process'] });
  }

  protected draw(): View {
    const { original: survey, truth, baseline, cutoff } = this;
    const { family, vocabulary } = this.state;
    const words = WORDS[vocabulary];
    const model = modelOf(family, truth);
    const { nugget, partialSill, sill, range, practicalRange } = toVariogramModel(model);
    const far = rounded(1.2 * cutoff);
    const top = Math.max(1.5 * (baseline.variance + baseline.noiseVariance), 1.1 * sill);

    const checked = steps(0, survey.side, 2001);
    const rising = semivariance(model, checked);
    const gap = max(covariance(model, checked), (value, index) => Math.abs(value + rising[index] - sill))!;
    const correlation = covariance(model, [truth.lengthScale])[0] / partialSill;

    const length = (value: number) => lengthText(survey, value);
    const toLeft = practicalRange > 0.6 * far;
    return {
      plots: [
        plot({
          x: { ...distanceAxis(survey, far), label: withUnit('Distance h', survey.distanceUnit) },
          y: { domain: [0, top], label: withUnit('Variance', squaredUnit(survey)) },
          height: 300,
          marks: [
            rule({ y: sill }),
            rule({ y: sill / 2 }, { dashed: true }),
            rule({ x: practicalRange }, { dashed: true }),
            line(lags(far), covariance(model, lags(far)), { color: colors.blue, label: words.falling }),
            line(lags(far), semivariance(model, lags(far)), { color: colors.orange, label: words.rising }),
            this.table && binDots(variogram(survey.points, survey.values, { cutoff }), { label: 'The data, binned' }),
            label(0, sill, words.sill, { dx: 6, dy: -6 }),
            label(
              0,
              nugget,
              words.noiseVariance.toLowerCase(),
              nugget < top / 15 ? { dx: 40, dy: -4 } : { dx: 10, dy: 16 },
            ),
            label(far, sill / 2, 'mirror', { anchor: 'end', dy: -6, color: colors.muted }),
            label(practicalRange, top, words.reach, { anchor: toLeft ? 'end' : 'start', dx: toLeft ? -6 : 6, dy: 13 }),
            shapeHandles(family, truth, far, ({ noiseVariance, variance, lengthScale }) =>
              this.set({ noiseVariance, variance, lengthScale }),
            ),
          ],
          hint: 'Drag the orange handles, or use the sliders.',
        }),
        results(
          ['Geostatistics', 'Gaussian processes', 'Here'],
          [
            ['nugget', 'noise variance', significant(nugget)],
            ['partial sill', 'signal variance', significant(partialSill)],
            ['sill', 'prior variance of a measurement', significant(sill)],
            ['practical range', 'no usual name', length(practicalRange)],
            ...this.#ranges(model).map(([name, value]) => [
              `“range” in ${name}`,
              `${significant(value / truth.lengthScale)} × length-scale`,
              length(value),
            ]),
          ],
          { wide: false },
        ),
      ],
      summary:
        `The two curves add up to the ${words.sill}, ${significant(sill)}, at every distance. One length-scale away, ` +
        `at ${length(truth.lengthScale)}, the correlation is ${significant(correlation)}; the practical range is ` +
        `${length(practicalRange)}.`,
      numbers: { ...truth, sill, range, practicalRange, factor: practicalRange / truth.lengthScale, correlation, gap },
      code: () =>
        program(
          ['covariance', 'semivariance', 'toVariogramModel', 'fromVariogramModel'],
          { model, distances: steps(0, far, 7) },
          `
          console.log(covariance(model, distances), semivariance(model, distances));
          const translated = toVariogramModel(model, { convention: 'gstat' });
          const { model: name, nugget, partialSill, range, nu } = translated;
          console.log(translated, fromVariogramModel({ model: name, nugget, partialSill, range, nu }));`,
        ),
    };
  }

  /** What each package that has this model would call its range. */
  #ranges(model: ReturnType<typeof modelOf>): [string, number][] {
    return (Object.entries(PACKAGES) as [Convention, string][])
      .filter(([convention]) => convention !== 'pykrige' || model.kernel.type !== 'matern')
      .map(([convention, name]) => [name, toVariogramModel(model, { convention }).range]);
  }

  protected override controls() {
    const { vocabulary, family } = this.state;
    const words = WORDS[vocabulary];
    const asRange = (lengthScale: number) =>
      significant(toVariogramModel(modelOf(family, { ...this.truth, lengthScale })).range);
    const format = (key: string) => (key === 'lengthScale' && vocabulary === 'geostatistics' ? asRange : undefined);
    return [
      this.choice('vocabulary', 'Vocabulary', { geostatistics: 'Geostatistics', process: 'Gaussian process' }),
      this.choice('family', 'Family', FAMILIES),
      ...shapeKeys.map((key) => this.truthSlider(key, words[key], format(key))),
    ];
  }
}
