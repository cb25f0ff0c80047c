import { describe, expect, test } from 'vitest';
import { readTable } from 'kriglet/maps';
import { guessRoles } from '../../web/site/workbench/analysis/guess.js';
import { studyOf } from '../../web/site/workbench/analysis/study.js';
import { verdictOn } from '../../web/site/workbench/analysis/verdict.js';

const tableOf = (text) => readTable(text.replaceAll(' / ', '\n'));

test.each([
  [
    'id,decimalLatitude,decimalLongitude,pH / 1,50.1,4.2,6.5 / 2,50.2,4.1,7',
    { layout: 'lonlat', x: 'decimalLongitude', value: 'pH' },
  ],
  [
    'UTM_N,UTM_E,elev,cover / 5e6,4e5,12,0.5 / 6e6,5e5,14,0.6',
    { layout: 'projected', x: 'UTM_E', y: 'UTM_N', value: 'cover' },
  ],
  ['x,y / 1,2.5 / 2,3.5', { layout: 'line', x: 'x', value: 'y' }],
  ['level,date / 2.5,2024-05-01 / 3.5,2024-05-02', { layout: 'line', x: 'date', value: 'level' }],
  ['x,y,owl / 1,2,Y / 2,3,N', { kind: 'presence', present: 'Y' }],
  ['x,y,area,nests / 1,2,0.5,12 / 2,3,1.5,30', { kind: 'count', value: 'nests', size: 'area' }],
  ['x,y,tested,positive / 1,2,10,3 / 2,3,12,0', { kind: 'proportion', value: 'positive', size: 'tested' }],
  ['x,y,rain / 1,2,0 / 2,3,120 / 3,1,90 / 4,4,100 / 5,1,900', { kind: 'measurement', transform: 'sqrt' }],
])('the columns of %s are guessed', (text, roles) => expect(guessRoles(tableOf(text))).toMatchObject(roles));

test.each([
  ['lon,lat,v / 50,120,1.5 / 51,121,2 / 52,122,3', {}, /"lat" is 120 in data row 1.*swapped/],
  ['x,y,v / 1,1,1 / 2,1,2.5 / 3,2,3', { kind: 'count' }, /"v" is 2.5 in data row 2/],
  ['x,y,v / 1,1,1 / 2,1,-2 / 3,2,3', { transform: 'log' }, /"v" is -2 in data row 2/],
  ['x,y,v / 1,1,1.5 / 2,1, / 3,2,3', {}, /Only 2 of 3 rows/],
  ['x,y,v / 1,1,1.5 / 1,1,2 / 1,1,3', {}, /one place/],
  ['x,y,v / 1,1,0 / 2,1,0 / 3,2,0', {}, /"v" is absent in every row/],
  ['x,y,v / 1,1,1.5 / 2,1,2 / 3,2,3', { y: 'x' }, /"x" is used twice/],
])('%s with %j is refused in its own terms', (text, changes, message) => {
  const table = tableOf(text);
  expect(() => studyOf(table, { ...guessRoles(table), ...changes })).toThrow(message);
});

describe('the verdict', () => {
  const even = (count) => Array.from({ length: count }, (_, row) => (row + 0.5) / count);
  const headline = (kind, count, check) => {
    const study = { roles: { kind }, values: even(count), complete: even(count).map((_, row) => row) };
    return verdictOn(study, { pit: even(count), rmse: 0.1, auc: 0.8, ...check }).headline;
  };
  const stretched = (factor) => even(400).map((share) => Math.max(0, Math.min(1, 0.5 + factor * (share - 0.5))));

  test('on intervals', () => {
    expect(headline('measurement', 400, {})).toMatch(/You can trust/);
    expect(headline('measurement', 400, { pit: stretched(1.1) })).toMatch(/too narrow/);
    expect(headline('measurement', 400, { pit: stretched(0.9) })).toMatch(/wider than they need/);
    expect(headline('measurement', 400, { rmse: 0.29 })).toMatch(/little better than the overall mean/);
    expect(headline('measurement', 12, {})).toMatch(/too early/);
  });

  test('on probabilities', () => {
    const bins = (observed) => ({ reliability: [{ predicted: 0.8, observed, count: 400 }] });
    expect(headline('presence', 400, bins(0.82))).toMatch(/You can trust/);
    expect(headline('presence', 400, bins(0.6))).toMatch(/Do not take/);
  });
});
