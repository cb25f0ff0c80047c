// Runs the cases of cases/*.json. README.md describes their format.
import * as direct from 'kriglet';
import * as worker from 'kriglet/worker';
import { beforeAll, describe, expect, test } from 'vitest';
import { readColumn, readRows } from './data.js';

const groups = import.meta.glob('./cases/*.json', { eager: true, import: 'default' });
const cases = Object.entries(groups).flatMap(([file, list]) =>
  list.map((each) => [`${/(\w+)\.json/.exec(file)[1]}/${each.name}`, each]),
);

const lookUp = (results, path) => path.split('.').reduce((value, key) => value?.[key], results);

/** Replaces '@table:columns' and '$earlier.result' anywhere inside an argument. */
function expand(value, results) {
  if (typeof value === 'string' && value.startsWith('@')) {
    const [table, ...columns] = value.slice(1).split(/[:,]/);
    return columns.length === 1 ? readColumn(table, columns[0]) : readRows(table, columns);
  }
  if (typeof value === 'string' && value.startsWith('$')) return lookUp(results, value.slice(1));
  if (Array.isArray(value)) return value.map((item) => expand(item, results));
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, expand(item, results)]));
}

const relations = {
  equals(got, want, { abs = 0, rel = 0 }) {
    if (want === null) return Number.isNaN(got);
    if (typeof want !== 'number') return got === want;
    return Number.isFinite(got) && Math.abs(got - want) <= abs + rel * Math.abs(want);
  },
  atLeast: (got, want) => Number.isFinite(got) && got >= want,
  atMost: (got, want) => Number.isFinite(got) && got <= want,
};

/** A message for each relation of an expectation that does not hold. */
function violations(expectation, results) {
  const { path } = expectation;
  const stated = Object.keys(relations).filter((name) => name in expectation);
  if (stated.length === 0) return [`${path}: the case states no expectation`];
  return stated.flatMap((name) => {
    const result = lookUp(results, path);
    const [got, want] = Array.isArray(expectation[name])
      ? [result, expectation[name]]
      : [[result], [expectation[name]]];
    if (got?.length !== want.length) return [`${path}: expected ${want.length} entries, got ${got?.length}`];
    const wrong = want.findIndex((each, i) => !relations[name](got[i], each, expectation));
    return wrong < 0 ? [] : [`${path}[${wrong}]: expected ${name} ${want[wrong]}, got ${got[wrong]}`];
  });
}

describe.each(Object.entries({ direct, worker }))('the %s entry', (_, api) => {
  beforeAll(() => api.init());

  test.each(cases)('%s', async (_, { steps, expect: expectations }) => {
    const results = {};
    for (const step of steps) results[step.let] = await api[step.call](...expand(step.args, results));
    expect(expectations.flatMap((each) => violations(each, results))).toEqual([]);
  });
});
