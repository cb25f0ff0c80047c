import { max } from 'd3-array';
import { html, nothing } from 'lit';
import { button, choice, fixed, percent, plot, significant, slider } from '../../../figures/kit/index.js';
import type { Model } from '../../../lib/index.js';
import { adviceOn } from '../analysis/advice.js';
import { type Analysis, distancePerUnit } from '../analysis/index.js';
import { type Ranking, VARIOGRAM_ROWS } from '../analysis/models.js';
import { draggable, rangeFactor } from '../analysis/parameters.js';
import { spansOf, type Study } from '../analysis/study.js';
import type { Bench } from '../bench.js';
import { countOf, distanceText, modelScaleOf, unitOf, withUnit } from '../labels.js';
import { variogramPlot } from '../plots/variogram.js';
import type { Dragged, Work } from '../settings.js';
import { dataTable, errorText, hint, more, step, waiting, warningTexts } from './parts.js';

export const modelName = ({ ranking }: Analysis, { choice: { rank, dragged } }: Work) =>
  `${ranking?.value?.candidates[rank].name ?? 'Saved model'}${dragged ? ', set by hand' : ''}`;

const diagonalOf = (study: Study) =>
  distancePerUnit(study) * Math.hypot(...spansOf(study).map(([low, high]) => high - low));

export function modelStep(bench: Bench, analysis: Analysis) {
  const { study, ranking, best, model, variograms } = analysis;
  const { work, tasks } = bench;
  const onDrag = (dragged?: Dragged) => bench.change({ choice: { ...work.choice, dragged } });
  const shown = tasks.latest('model', best.value, model.value);
  const empirical = tasks.latest('variograms', study, variograms.value) ?? [];

  const common = {
    distanceLabel: withUnit('Distance between samples', unitOf(study, work.display)),
    cutoff: max(empirical, ({ distance }) => max(distance)) || diagonalOf(study) / 3,
    dragged: work.choice.dragged,
    onDrag,
  };
  const scale = modelScaleOf(study.roles);
  const views =
    study.roles.kind === 'measurement'
      ? [{ title: `Variogram of ${scale}`, empirical, fitted: best.value }]
      : [
          { title: 'Variogram of the observations', empirical },
          { title: `The model's variogram, of the ${scale}`, empirical: [], fitted: best.value },
        ];
  const plots = views
    .filter((view) => view.fitted || view.empirical.length > 0)
    .map((view) => plot(variogramPlot({ ...common, ...view })));

  const results = html`
    ${plots.length > 0 ? html`<div class="plots">${plots}</div>` : model.error ? nothing : waiting('The variogram appears here.')}
    ${errorText(model.error)}
    ${hint(variograms.error && !model.error && 'There are too few close pairs of samples for an empirical variogram.')}
    ${shown ? html`<p class="summary">${describe(study, shown, work)}</p>` : nothing}
    ${hint(study.complete.length > VARIOGRAM_ROWS && `The dots are from a random ${countOf(VARIOGRAM_ROWS, 'row')}.`)}
    ${warningTexts(shown && adviceOn(shown))}
    ${ranking?.value ? more(`Compare all ${ranking.value.candidates.length} models`, alternatives(bench, study, ranking.value)) : nothing}
    ${shown && shown.coefficients.length > 1 ? more(`Effects on ${scale}`, effects(shown), true) : nothing}
  `;
  const controls = best.value
    ? [
        html`<p class="name">${modelName(analysis, work)}</p>`,
        standing(analysis, work, shown),
        sliders(bench, study, best.value, onDrag),
      ]
    : hint(model.error ? 'No model could be fitted.' : 'Several models are fitted, and the best is chosen for you.');
  return step('model', 2, 'Look over the model', controls, results);
}

function standing({ ranking, best }: Analysis, { choice: { rank, dragged } }: Work, shown: Model | undefined) {
  if (dragged && shown) {
    const loss = best.value!.logLikelihood - shown.logLikelihood;
    const remark =
      loss < 2 ? 'the data hardly minds' : loss < 5 ? 'a poorer fit' : 'the data speaks clearly against it';
    return hint(
      `The log-likelihood is ${fixed(Math.abs(loss), 1)} ${loss < 0 ? 'above' : 'below'} that of the fit: ${remark}.`,
    );
  }
  const count = ranking?.value?.candidates.length;
  return hint(count && `${rank === 0 ? 'The best' : `Number ${rank + 1}`} of ${count} models, by AIC.`);
}

function sliders(bench: Bench, study: Study, fitted: Model, onDrag: (dragged?: Dragged) => void) {
  const {
    choice: { dragged },
    display,
  } = bench.work;
  const start = draggable(fitted);
  if (!start) return hint('This model has too many parameters to drag. They are in the exported code.');
  const now = dragged ?? start;
  const practical = rangeFactor(fitted);
  const factor = display.vocabulary === 'geostatistics' ? practical : undefined;
  const [noise, signal, reach] = factor
    ? ['Nugget', 'Partial sill', 'Practical range']
    : ['Noise variance', 'Signal variance', 'Length-scale'];
  const total = start.variance + start.noiseVariance;
  const length = (factor ?? 1) * start.lengthScale;
  const setVocabulary = (vocabulary: typeof display.vocabulary) => bench.setDisplay({ vocabulary });
  return [
    practical
      ? choice('Vocabulary', display.vocabulary, setVocabulary, {
          geostatistics: 'Geostatistics',
          process: 'Gaussian process',
        })
      : nothing,
    slider(reach, (factor ?? 1) * now.lengthScale, (value) => onDrag({ ...now, lengthScale: value / (factor ?? 1) }), {
      min: length / 10,
      max: length * 10,
      log: true,
      unit: unitOf(study, display),
    }),
    slider(signal, now.variance, (variance) => onDrag({ ...now, variance }), {
      min: total / 100,
      max: total * 5,
      log: true,
    }),
    study.roles.kind === 'measurement'
      ? slider(noise, now.noiseVariance, (noiseVariance) => onDrag({ ...now, noiseVariance }), {
          min: 0,
          max: Math.min(total, Math.max(5 * start.noiseVariance, total / 2)),
        })
      : nothing,
    button('Back to the fitted values', () => onDrag(), { disabled: !dragged }),
  ];
}

function describe(study: Study, model: Model, { display }: Work): string {
  const [own, factor] = [draggable(model), rangeFactor(model)];
  const distance = (value: number) => distanceText(value, unitOf(study, display));
  const sentences = [];
  if (own && factor) {
    const range = factor * own.lengthScale;
    const axes = 'anisotropy' in model.kernel ? model.kernel.anisotropy : undefined;
    const across = axes
      ? ` along a bearing of ${Math.round(axes.angle)}°, and ${distance(range * axes.ratio)} across it`
      : '';
    sentences.push(`Samples are related up to about ${distance(range)} apart${across}.`);
    if (range > diagonalOf(study)) sentences.push('That is more than your samples span, so take it only as "far".');
  }
  if (own && model.likelihood.type === 'gaussian') {
    const share = own.noiseVariance / (own.noiseVariance + own.variance);
    sentences.push(`${percent(share)} of the variance is measurement error, or variation too local to map.`);
  }
  const { dispersion } = model.likelihood;
  if (dispersion)
    sentences.push(`Counts scatter more than by chance alone (dispersion ${significant(dispersion, 2)}).`);
  if (model.transform?.type === 'boxCox') sentences.push(`The Box–Cox power is ${fixed(model.transform.lambda!)}.`);
  if (model.transform?.shift)
    sentences.push(`Since some values are zero, ${significant(model.transform.shift)} is added before the transform.`);
  if (model.inference === 'vecchia') sentences.push("With this many rows, the fit uses Vecchia's approximation.");
  return sentences.join(' ');
}

function alternatives(bench: Bench, study: Study, { candidates, rows }: Ranking) {
  const table = candidates.map(({ name, model }, rank) => [
    html`<label class="toggle">
      <input
        type="radio"
        name="rank"
        .checked=${rank === bench.work.choice.rank}
        @change=${() => bench.change({ choice: { rank } })}
      />
      <span>${name}</span>
    </label>`,
    fixed(model.aic - candidates[0].model.aic, 1),
    fixed(model.logLikelihood, 1),
  ]);
  const sampled =
    rows < study.complete.length
      ? ` They are ranked on a random ${countOf(rows, 'row')}, and the chosen one is then fitted to all.`
      : '';
  return [
    dataTable('The models, best first', ['Model', 'ΔAIC', 'Log-likelihood'], table),
    hint(`Models within about 2 of the lowest AIC are as good as each other.${sampled}`),
  ];
}

function effects({ coefficients, coefficientNames, coefficientStandardErrors }: Model) {
  const rows = coefficientNames.map((name, index) => [
    name,
    significant(coefficients[index]),
    significant(coefficientStandardErrors[index], 2),
  ]);
  return dataTable('The coefficients of the mean', ['Term', 'Estimate', 'Standard error'], rows);
}
