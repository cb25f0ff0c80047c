// Format 1: `{ format, checksum, model }`. A Float64Array is `{ float64: [...] }` with null for NaN, and any other
// number that JSON lacks is `{ number: 'Infinity' }`. Further keys at the top are the caller's, and are ignored.
import { describe, fail, isRecord, withinMemory } from './checks.js';
import { MAX_ROWS } from './columns.js';
import { isStoredData, stored } from './data.js';
import { call } from './engine.js';
import { KrigletError } from './errors.js';
import { fingerprint } from './fingerprint.js';
import { coreModel, readModel } from './structure.js';
import type { Model } from './types/model.js';

const FORMAT = 1;
const MAX_DEPTH = 32;

const checksumOf = (json: string) => fingerprint([new TextEncoder().encode(json)]);

/** Keys come out sorted, so the checksum survives a database that reorders them. */
function mapTree(value: unknown, leaf: (value: unknown) => unknown, depth = 0): unknown {
  if (depth > MAX_DEPTH || (Array.isArray(value) && value.length > MAX_ROWS)) {
    fail('invalid-model', 'The model is damaged: a part of it is too long, or nested too deeply.');
  }
  const mapped = leaf(value);
  if (mapped !== value) return mapped;
  if (Array.isArray(value)) return value.map((each) => mapTree(each, leaf, depth + 1));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, mapTree(value[key], leaf, depth + 1)]),
  );
}

function encode(value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return { float64: Array.from(value as Float64Array, Number) };
  if (typeof value === 'bigint') fail('invalid-model', 'The model holds a bigint, which cannot be saved.');
  return typeof value === 'number' && !Number.isFinite(value) ? { number: String(value) } : value;
}

function decode(value: unknown): unknown {
  if (!isRecord(value)) return value;
  if (Array.isArray(value.float64))
    return Float64Array.from(value.float64, (each) => (typeof each === 'number' ? each : NaN));
  return typeof value.number === 'string' ? Number(value.number) : value;
}

const jsonOf = (model: unknown) => withinMemory(() => JSON.stringify(mapTree(model, encode)));

/** The model as JSON, for `loadModel` in this release or any later one. The text holds the observations too. */
export function saveModel(model: Model): string {
  readModel(model);
  const json = jsonOf({ ...model, data: { ...model.data, fingerprint: undefined } });
  return `{"format":${FORMAT},"checksum":"${checksumOf(json)}","model":${json}}`;
}

function parse(text: unknown): Readonly<Record<string, unknown>> {
  if (typeof text !== 'string')
    fail('invalid-model', `loadModel takes the text from saveModel, not ${describe(text)}.`);
  let file: unknown;
  try {
    file = JSON.parse(text.trim());
  } catch (cause) {
    throw new KrigletError('invalid-model', 'The saved model is cut short, or is not JSON.', { cause });
  }
  if (!isRecord(file) || typeof file.format !== 'number')
    fail('invalid-model', 'This is not a saved model: it has no format number.');
  if (file.format !== FORMAT) {
    const remedy = file.format > FORMAT ? 'It is from a later release: update kriglet.' : 'It was edited or damaged.';
    fail(
      'invalid-model',
      `The saved model has format ${file.format}, and this release reads format ${FORMAT}. ${remedy}`,
    );
  }
  return file;
}

/** Opens the text from `saveModel`. The model predicts the same numbers as the one that was saved. */
export function loadModel(text: string): Model {
  const file = parse(text);
  const model = mapTree(file.model, decode) as Model;
  const data: unknown = isRecord(model) && { ...model.data, fingerprint: '' };
  if (!isStoredData(data) || file.checksum !== checksumOf(jsonOf(model))) {
    fail(
      'invalid-model',
      'The saved model was edited or damaged: it does not match its checksum. To change a parameter, load it first.',
    );
  }
  const loaded = { ...model, data: stored(data) };
  call('check', { model: coreModel(readModel(loaded), loaded.data) });
  return loaded;
}
