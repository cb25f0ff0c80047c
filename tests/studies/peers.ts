// Real surveys against the answers of other packages, which generate/all.sh writes to peers/.
import { readFileSync } from 'node:fs';
import { max } from 'd3-array';
import { crossValidate, fit, predict } from 'kriglet';

const read = (file) => readFileSync(new URL(`peers/${file}`, import.meta.url), 'utf8').trim();
const surveys = JSON.parse(read('surveys.json'));

export const cases = ['geostatistics', 'regression', 'latent']
  .flatMap((group) => read(`${group}.jsonl`).split('\n'))
  .map((line) => JSON.parse(line));

function modelOf({ survey, drift, fit: options }) {
  const { x, y, covariates } = surveys[survey];
  return fit(x, y, { ...options, ...(drift && { covariates }) });
}

/** How far kriglet's log likelihood is above the peer's maximum. */
export const gainOf = (each) => modelOf(each).logLikelihood - each.maximum;

/** The largest difference from the peer, relative to the largest of the values that it is among. */
export function errorOf(each) {
  const model = modelOf(each);
  const { targets, targetCovariates } = surveys[each.survey];
  const results = each.predict
    ? { ...model, ...predict(model, targets, { ...each.predict, ...(each.drift && { covariates: targetCovariates }) }) }
    : crossValidate(model, each.crossValidate);
  const errors = Object.entries(each.expected).flatMap(([path, expected]) => {
    const result = path.split('.').reduce((value, key) => value[key], results);
    const [got, want] = Array.isArray(expected) ? [result, expected] : [[result], [expected]];
    return want.map((value, i) => Math.abs(got[i] - value) / max(want, Math.abs));
  });
  return Math.max(...errors);
}

export function* study() {
  for (const each of cases) yield [each.name, each.expected ? { error: errorOf(each) } : { gain: gainOf(each) }];
}
