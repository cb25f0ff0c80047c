import { expect, test } from 'vitest';
import { colorScale, toImageData, toPixels } from 'kriglet/maps';
import { grid } from '../../web/lib/grid.js';

const cells = grid({ extent: [0, 0, 2, 2], cellSize: 1 });
const grey = ['black', 'white'];
const reds = ({ data }) => [...data].filter((_, index) => index % 4 === 0);

test('an automatic scale spans the values in viridis, and a missing cell is transparent', () => {
  const { data } = toPixels([10, NaN, 30, 30], cells);
  expect([...data.subarray(0, 12)]).toEqual([0x44, 0x01, 0x54, 255, 0, 0, 0, 0, 0xfd, 0xe7, 0x25, 255]);
});

test('a fixed scale gives a value the same colour on every map, and clamps', () => {
  const scale = colorScale({ domain: [0, 256], palette: grey });
  expect(reds(toPixels([-5, 64, 128, 999], cells, scale))).toEqual([0, 64, 128, 255]);
  expect(reds(toPixels([64, 64, 64, 64], cells, scale))).toEqual([64, 64, 64, 64]);
});

test('a value on a break belongs to the class above', () => {
  const scale = colorScale({ breaks: [1, 2], palette: ['red', 'lime', 'blue'] });
  expect([0, 1, 1.9, 2, NaN].map(scale.color)).toEqual(['#ff0000', '#00ff00', '#00ff00', '#0000ff', 'transparent']);
  expect(scale.ticks()).toEqual([1, 2]);
});

test('a log scale spaces colours and ticks by ratio', () => {
  const scale = colorScale({ values: [0, 1, 10_000], log: true });
  expect([scale.domain, scale.position(100), scale.ticks()]).toEqual([[1, 10_000], 0.5, [1, 10, 100, 1000, 10_000]]);
});

test('a constant surface gets the middle colour', () => {
  expect(reds(toPixels([3, 3, 3, 3], cells, { palette: grey }))).toEqual([128, 128, 128, 128]);
});

test('bad scales are refused, and so is ImageData outside a browser', () => {
  expect(() => colorScale({})).toThrow(/needs values, a domain or a list of breaks/);
  expect(() => colorScale({ domain: [0, 1], log: true })).toThrow(/above 0 for a log scale/);
  expect(() => colorScale({ domain: [0, 1], palette: ['red', 'bleu'] })).toThrow(/"bleu"/);
  expect(() => toImageData([1, 2, 3, 4], cells)).toThrow(/toPixels/);
});
