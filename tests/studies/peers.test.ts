import { init } from 'kriglet';
import { beforeAll, expect, test } from 'vitest';
import { cases, errorOf, gainOf } from './peers.js';

beforeAll(init);

test.for(cases.filter((each) => each.expected).map((each) => [each.name, each]))('%s', ([, each]) => {
  expect(errorOf(each)).toBeLessThan(each.tolerance);
});

test.for(cases.filter((each) => !each.expected).map((each) => [each.name, each]))('the maximum of %s', ([, each]) => {
  expect(gainOf(each)).toBeGreaterThan(-1e-4);
});
