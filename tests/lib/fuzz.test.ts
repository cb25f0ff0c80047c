// Any call ends in a result or a KrigletError. For a long run, on a core built with KRIGLET_ASSERTIONS=1:
// KRIGLET_FUZZ_CASES=100000 npx vitest run --project node tests/lib/fuzz --testTimeout 0
import * as kriglet from 'kriglet';
import { expect, test } from 'vitest';
import { randomCall, randomFile } from './fuzzer.js';
import { range } from './support.js';

const cases = Number(process.env.KRIGLET_FUZZ_CASES ?? 300);

function expectOnlyRefusals(attempt) {
  const outcomes = range(cases).map((seed) => {
    try {
      attempt(seed);
      return 'result';
    } catch (error) {
      return error instanceof kriglet.KrigletError ? 'refusal' : `seed ${seed}: ${error.stack}`;
    }
  });
  expect(new Set(outcomes)).toEqual(new Set(['result', 'refusal']));
}

test('the public functions', () => {
  expectOnlyRefusals((seed) => {
    const [name, args] = randomCall(seed);
    kriglet[name](...args);
  });
});

test('loadModel, and the model that it gives', () => {
  expectOnlyRefusals((seed) => kriglet.crossValidate(kriglet.loadModel(randomFile(seed))));
});
