import { html } from 'lit';
import { fixed } from '../../../figures/kit/index.js';
import { projection } from '../../../maps/index.js';
import { spansOf, type Study } from '../analysis/study.js';
import type { Bench } from '../bench.js';
import { errorText, field, hint } from './parts.js';

const COMMON = {
  'EPSG:32633': 'UTM zone 33 north (326 + your zone)',
  'EPSG:32755': 'UTM zone 55 south (327 + your zone)',
  'EPSG:25832': 'ETRS89, UTM zone 32 (258 + your zone)',
  'EPSG:26917': 'NAD83, UTM zone 17 (269 + your zone)',
  'EPSG:3035': 'Europe, equal area',
  'EPSG:5070': 'United States, Albers',
  'EPSG:3577': 'Australia, Albers',
  'EPSG:27700': 'British National Grid',
  'EPSG:2154': 'France, Lambert-93',
  'EPSG:28992': 'Netherlands, RD',
  'EPSG:2193': 'New Zealand, NZTM',
  'EPSG:2056': 'Switzerland, LV95',
};

/** Where on Earth the system puts the middle of the data: a wrong code shows at once. */
export function placeOnEarth({ work, tasks }: Bench, study: Study | undefined) {
  const crs = work.display.crs.trim();
  return tasks.memo('place', [crs, study], () => {
    if (!crs || study?.roles.layout !== 'projected') return undefined;
    const [lon, lat] = projection(crs).toLonLat(spansOf(study).map(([low, high]) => (low + high) / 2));
    return `${fixed(Math.abs(lat))}° ${lat < 0 ? 'S' : 'N'}, ${fixed(Math.abs(lon))}° ${lon < 0 ? 'W' : 'E'}`;
  });
}

export function crsField(bench: Bench, study: Study | undefined, id: string, whenEmpty: string) {
  const { value: place, error } = placeOnEarth(bench, study);
  return html`${field('Coordinate system', bench.work.display.crs, (crs) => bench.setDisplay({ crs }), 'EPSG code or proj string', id)}
    <datalist id=${id}>
      ${Object.entries(COMMON).map(([code, name]) => html`<option value=${code}>${name}</option>`)}
    </datalist>
    ${error ? errorText(error) : hint(place ? `That puts your data at ${place}.` : whenEmpty)}`;
}
