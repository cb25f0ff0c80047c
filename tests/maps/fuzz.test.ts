// KRIGLET_FUZZ_SECONDS=600 runs on through further seeds, from KRIGLET_FUZZ_SEED, for ten minutes.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KrigletError, readTable } from 'kriglet/maps';

const seconds = Number(process.env.KRIGLET_FUZZ_SECONDS ?? 0);
const firstSeed = Number(process.env.KRIGLET_FUZZ_SEED ?? 1);

const number = fc
  .tuple(fc.integer({ min: -1e7, max: 1e7 }), fc.integer({ min: 0, max: 6 }))
  .map(([n, k]) => n / 10 ** k);
const label = fc.constantFrom('fen', 'wet heath', 'Étang', 'a,b', 'c;d', 'say "hi"', 'two\nlines', '=SUM(A1)');
const tables = fc.integer({ min: 3, max: 12 }).chain((rows) => {
  const column = (cell) => fc.array(cell, { minLength: rows, maxLength: rows });
  const gappy = fc.oneof({ weight: 5, arbitrary: number }, { weight: 1, arbitrary: fc.constant(NaN) });
  const optional = { habitat: column(label), 'zinc (mg/kg)': column(gappy), depth: column(gappy) };
  return fc.record({ x: column(number), y: column(number), ...optional }, { requiredKeys: ['x', 'y'] });
});
const dialects = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t', '|'),
  decimal: fc.constantFrom('.', ','),
  newline: fc.constantFrom('\n', '\r\n', '\r', '\n\n'),
  missing: fc.constantFrom('', 'NA', 'n/a', '#N/A'),
  padding: fc.constantFrom('', ' '),
  start: fc.constantFrom('', '\ufeff'),
  title: fc.constantFrom([], ['Survey of 2024'], ['Plots, spring; north', ''], ['# exported']),
  quoteAll: fc.boolean(),
});

function write(table, { delimiter, decimal, newline, missing, padding, start, title, quoteAll }) {
  const spell = (cell) =>
    typeof cell === 'string' ? cell : Number.isNaN(cell) ? missing : `${cell}`.replace('.', decimal);
  const quote = (text) =>
    quoteAll || text.includes(delimiter) || /["\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  const rows = [Object.keys(table), ...table.x.map((_, row) => Object.values(table).map((column) => column[row]))];
  const lines = rows.map((row) => row.map((cell) => padding + quote(spell(cell))).join(delimiter));
  return start + [...title, ...lines].join(newline);
}

/** The table, or the refusal. Any other error fails the test. */
function attempt(text) {
  try {
    return readTable(text);
  } catch (error) {
    if (error instanceof KrigletError) return error;
    throw error;
  }
}

const readsBack = fc.property(tables, dialects, (table, dialect) => {
  const result = attempt(write(table, dialect));
  const doubts = result instanceof Error ? [result] : result.warnings;
  if (doubts.some(({ message }) => /in row \d+, which could be/.test(message))) return;
  if (result instanceof Error) throw result;
  const read = Object.entries(result.columns).map(([name, cells]) => [name, [...cells]]);
  expect(read).toEqual(Object.entries(table));
});

const fragment = fc.oneof(
  fc.constantFrom(...'",;\t\n\r .-e#%°<{}[]:/', '1', '13/01/2024', '1e999', 'NA', 'null', '"Point"', '12:61', 'Total'),
  fc.string({ unit: 'binary', maxLength: 4 }),
);
const asGeoJson = (table) => {
  const feature = (x, row) => ({ geometry: { type: 'Point', coordinates: [x, table.y[row]] }, properties: { x } });
  return JSON.stringify({ type: 'FeatureCollection', features: table.x.map(feature) });
};
const texts = fc.oneof(
  fc.tuple(tables, dialects).map(([table, dialect]) => write(table, dialect)),
  tables.map(asGeoJson),
  fc.array(fragment, { maxLength: 60, size: 'max' }).map((fragments) => fragments.join('')),
);
const edits = fc.array(fc.tuple(fc.nat(2000), fc.nat(6), fragment), { maxLength: 6 });

const survivesDamage = fc.property(texts, edits, (whole, damage) => {
  const edit = (text, [at, cut, added]) =>
    text.slice(0, at % (text.length + 1)) + added + text.slice((at % (text.length + 1)) + cut);
  const result = attempt(damage.reduce(edit, whole));
  if (result instanceof Error) return;
  const columns = Object.values(result.columns);
  expect(new Set(columns.map(({ length }) => length)).size).toBe(1);
  const wellFormed = (column) =>
    column instanceof Float64Array
      ? column.every((value) => Math.abs(value) !== Infinity)
      : column.every((cell) => typeof cell === 'string');
  expect(columns.every(wellFormed)).toBe(true);
});

test.each([
  ['a table in any dialect reads back exactly, or the ambiguous cell is named', readsBack],
  ['damaged text gives a well-formed table or a KrigletError', survivesDamage],
])('%s', { timeout: 60_000 + 1000 * seconds }, async (name, property) => {
  const end = Date.now() + 500 * seconds;
  let seed = firstSeed;
  do {
    fc.assert(property, { seed: seed++, numRuns: 1000 });
    await new Promise(setImmediate);
  } while (Date.now() < end);
  if (seconds) console.log(`${name}: ${1000 * (seed - firstSeed)} cases`);
});
