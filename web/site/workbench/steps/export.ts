import { html, nothing } from 'lit';
import type { Analysis } from '../analysis/index.js';
import type { Bench } from '../bench.js';
import { type Export, exportsOf, stemOf } from '../files/exports.js';
import { scriptOf } from '../files/script.js';
import { crsField, placeOnEarth } from './crs.js';
import { chartOf } from './map.js';
import { modelName } from './model.js';
import { errorText, hint, more, step, waiting } from './parts.js';

export function exportStep(bench: Bench, analysis: Analysis, save: (file: Export) => void, failure: unknown) {
  const { work } = bench;
  const { study, surface } = analysis;
  const { shown, chart } = chartOf(bench, analysis);
  const unplaced =
    'Without it, the files keep your own coordinates, and a GIS or web map cannot tell where on Earth they lie.';
  const controls = {
    projected: () => crsField(bench, study, 'export-systems', unplaced),
    lonlat: () => hint('Maps are written in longitude and latitude on WGS 84 (EPSG:4326).'),
    line: () => hint('The curve is written at even steps across the range of your data.'),
  }[study.roles.layout]();
  if (!shown || !chart)
    return step('export', 5, 'Take it with you', controls, waiting('Exports follow the prediction.'));

  const isReady = surface.value && !placeOnEarth(bench, study).error;
  const files = exportsOf(work, analysis, shown, chart, modelName(analysis, work));
  const { calls } = scriptOf(study, shown, work, stemOf(work));
  const results = html`<div class="downloads">
      ${files.map(
        (file) =>
          html`<button type="button" ?disabled=${!isReady} @click=${() => save(file)}>
            <strong>${file.title}</strong><small>${file.note}</small>
          </button>`,
      )}
    </div>
    ${failure ? errorText(failure) : nothing}
    ${more('Show the code', html`<pre tabindex="0" role="region" aria-label="The code, without its data">${calls}</pre>`)}`;
  return step('export', 5, 'Take it with you', controls, results);
}
