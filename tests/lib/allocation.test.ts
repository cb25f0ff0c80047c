import { fit, predict, standardNormals } from 'kriglet';
import { expect, test, vi } from 'vitest';
import { expectRefusal, known, survey } from './support.js';

const { x, y } = survey(4000, 1);
const model = fit(x.slice(0, 10), y.slice(0, 10), known);
const before = predict(model, x);

function refuse() {
  throw new RangeError('Array buffer allocation failed');
}

test('when the module cannot grow, the call is refused and the next one works', () => {
  const grow = vi.spyOn(WebAssembly.Memory.prototype, 'grow').mockImplementation(refuse);
  for (const call of [
    () => fit(x, y, known),
    () => standardNormals(1e7),
    () => predict(model, x, { covariance: true }),
  ]) {
    expectRefusal(call, 'limit-exceeded', /not enough memory/);
    expect(predict(model, x)).toEqual(before);
  }
  grow.mockRestore();
  expect(standardNormals(1e7)).toHaveLength(1e7);
});
