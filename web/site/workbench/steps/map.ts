import { extent, mean, min } from 'd3-array';
import { html, nothing } from 'lit';
import { button, percent, plot, significant, toggle } from '../../../figures/kit/index.js';
import { levelsOf } from '../analysis/columns.js';
import type { Analysis, Surface } from '../analysis/index.js';
import type { Study } from '../analysis/study.js';
import { verdictOn } from '../analysis/verdict.js';
import type { Bench } from '../bench.js';
import { isProbability, modelScaleOf, unitOf, withUnit } from '../labels.js';
import { isValueLayer, surfaceChart } from '../plots/surface.js';
import type { Display, LayerName } from '../settings.js';
import { errorText, field, filePicker, hint, menu, named, pair, step, waiting, warningTexts } from './parts.js';

const LAYERS: Record<LayerName, string> = {
  estimate: 'Estimate',
  sd: 'Uncertainty',
  lower: 'At least',
  upper: 'At most',
  exceedance: 'Above a limit',
  simulation: 'Simulation',
};

/** The chart on show, which may be of the last surface while the next is computed. */
export function chartOf({ work: { display }, tasks }: Bench, { study, surface }: Analysis) {
  const shown = tasks.latest('surface', study, surface.value);
  const { layer, breaks, contours, samples, unit, limit } = display;
  const inputs = [shown, layer, breaks, contours, samples, unit, limit];
  const chart = tasks.memo(
    'chart',
    inputs,
    () => shown && { chart: surfaceChart(study, shown, display), text: describe(study, shown, layer) },
  );
  return { shown, ...chart.value, error: chart.error };
}

export function mapStep(bench: Bench, analysis: Analysis) {
  const { study, surface, model } = analysis;
  const { display } = bench.work;
  const isMap = study.roles.layout !== 'line';
  const { shown, chart, text, error } = chartOf(bench, analysis);
  const layers = (Object.keys(LAYERS) as LayerName[]).filter(
    (layer) => isMap || (layer !== 'lower' && layer !== 'upper'),
  );
  const tab = (layer: LayerName) =>
    html`<button type="button" aria-pressed=${layer === display.layer} @click=${() => bench.setDisplay({ layer })}>
      ${LAYERS[layer]}
    </button>`;
  const drawing = bench.tasks.memo('drawing', [chart], () => chart && plot(chart)).value;

  const results = html`<div class="tabs" role="group" aria-label="Layer">${layers.map(tab)}</div>
    ${errorText(surface.error ?? error)}
    ${drawing ? html`<div class="plots ${surface.value ? '' : 'stale'}">${drawing}</div>` : nothing}
    ${drawing || surface.error || error ? nothing : waiting(model.error ? 'This needs a model.' : 'The prediction appears here.')}
    <p class="summary">${text}</p>
    ${warningTexts(shown?.prediction.warnings)} ${doubtOf(bench, analysis)} ${undershoot(bench, study, shown)}`;
  const controls = [
    layerControls(bench, study, shown),
    toggle('Show the samples', display.samples, (samples) => bench.setDisplay({ samples })),
    isMap ? mapControls(bench, analysis) : nothing,
    study.roles.covariates.length > 0 ? covariateControls(bench, analysis) : nothing,
  ];
  return step('map', 3, isMap ? 'Read the map' : 'Read the curve', controls, results);
}

function doubtOf({ tasks }: Bench, { study, check: { value } }: Analysis) {
  const verdict = tasks.memo('verdict', [value], () => value && verdictOn(study, value)).value;
  return verdict && !verdict.trusted ? html`<p class="warning">${verdict.headline} Step 4 says why.</p>` : nothing;
}

function undershoot({ tasks }: Bench, { rates }: Study, shown: Surface | undefined) {
  const dips = tasks.memo('undershoot', [shown], () => shown && min(rates)! >= 0 && min(shown.layers.estimate)! < 0);
  const message =
    'Some estimates are negative, though no sample is. A square root or logarithm in step 1 prevents that.';
  return dips.value ? html`<p class="warning">${message}</p>` : nothing;
}

function layerControls(bench: Bench, { roles }: Study, shown: Surface | undefined) {
  const { layer, limit, exceeder, seed } = bench.work.display;
  if (layer === 'simulation')
    return [button('Simulate another', () => bench.setDisplay({ seed: seed + 1 })), html`<hr />`];
  if (layer !== 'exceedance') return nothing;
  return [
    field('Limit', limit, (text) => bench.setDisplay({ limit: text }), String(shown?.threshold ?? '')),
    isProbability(roles)
      ? hint('A share from 0 to 1.')
      : menu('Exceeded by', exceeder, (value) => bench.setDisplay({ exceeder: value }), [
          ['surface', 'The true value'],
          ['sample', 'A new sample, with its noise'],
        ]),
    html`<hr />`,
  ];
}

function mapControls(bench: Bench, { study, targets }: Analysis) {
  const { display, boundary, covariateGrid } = bench.work;
  const areas: [Display['area'], string][] = [
    ['hull', 'Around the samples'],
    ['box', 'A rectangle'],
  ];
  if (boundary) areas.push(['boundary', boundary.name]);
  const cellUnit = study.roles.layout === 'lonlat' ? 'degrees' : unitOf(study, display);
  const style = [
    toggle('Contour lines', display.contours, (contours) => bench.setDisplay({ contours })),
    isValueLayer(display.layer)
      ? field(
          'Class breaks',
          display.breaks,
          (breaks) => bench.setDisplay({ breaks }),
          `such as ${isProbability(study.roles) ? '0.25 0.5 0.75' : '10 20 50'}`,
        )
      : nothing,
  ];
  if (covariateGrid && study.roles.covariates.length > 0) return style;
  return [
    style,
    html`<hr />`,
    menu('Area', display.area, (area) => bench.setDisplay({ area }), areas),
    filePicker('Add a boundary', (file) => bench.take({ file, purpose: 'boundary', options: {} })),
    hint('A GeoJSON polygon, or a table of its corners.'),
    field(
      withUnit('Cell size', cellUnit),
      display.cellSize,
      (cellSize) => bench.setDisplay({ cellSize }),
      String(targets.value?.gridOptions?.cellSize ?? ''),
    ),
  ];
}

function covariateControls(bench: Bench, { study, targets }: Analysis) {
  const { display, covariateGrid } = bench.work;
  const isMap = study.roles.layout !== 'line';
  if (isMap && covariateGrid) {
    const remove = button('Do without it', () => bench.change({ covariateGrid: undefined }));
    return [html`<hr />`, hint(`The cells and their covariates come from ${covariateGrid.name}.`), remove];
  }
  const held = Object.entries(study.covariates).map(([name, cells]) => {
    const set = (text: string) => bench.setDisplay({ held: { ...display.held, [name]: text } });
    const value = String(targets.value?.held?.[name] ?? '');
    if (cells instanceof Float64Array) return field(name, value, set);
    return menu(name, value, set, named(levelsOf(cells.map((label) => label ?? ''))));
  });
  return [
    html`<hr />`,
    html`<p class="warning">
      The covariates are known only at the samples, so they are held at these values everywhere.
    </p>`,
    held.map((control) => pair(control)),
    isMap
      ? [
          filePicker('Add a covariate grid', (file) => bench.take({ file, purpose: 'covariates', options: {} })),
          hint('A table with a row for each cell: its coordinates and covariates, under the same names.'),
        ]
      : nothing,
  ];
}

function describe({ roles }: Study, { layers, threshold }: Surface, layer: LayerName): string {
  const whole = roles.layout === 'line' ? 'the range' : 'the area';
  const format = isProbability(roles) ? (share: number) => percent(share) : (value: number) => significant(value);
  const share = (passes: (chance: number) => boolean) =>
    percent(mean(layers.exceedance!, (chance) => (Number.isNaN(chance) ? NaN : Number(passes(chance))))!);
  const [low, high] = extent(layers.estimate).map((value) => format(value!));
  return {
    estimate: () =>
      `Estimates run from ${low} to ${high}, and average ${format(mean(layers.estimate)!)} over ${whole}.`,
    sd: () =>
      `How unsure the estimate of ${modelScaleOf(roles)} is. A further sample would teach the most where this is highest.`,
    lower: () => 'At each place, the true value is above this with a probability of 97.5%.',
    upper: () => 'At each place, the true value is below this with a probability of 97.5%.',
    exceedance: () =>
      `${share((chance) => chance > 0.5)} of ${whole} is more likely than not above ${threshold}. With 95% certainty, ` +
      `${share((chance) => chance >= 0.95)} is above it and ${share((chance) => chance <= 0.05)} is not.`,
    simulation: () =>
      'One way the truth could look, given your samples. The estimate is the average of many of these, and so is smoother than any of them.',
  }[layer]();
}
