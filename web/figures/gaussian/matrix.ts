import { colorScale, ramps, raster, type PlotOptions } from '../kit/index.js';

/** The axes and image of a covariance matrix, with the first place at the top left, as a matrix is written. */
export function matrixPlot(places: readonly number[], matrix: Float64Array, limit: number, label: string) {
  const count = places.length;
  const half = (places[1] - places[0]) / 2;
  const [from, to] = [places[0] - half, places[count - 1] + half];
  const scale = colorScale({ domain: [-limit, limit], label, ramp: ramps.signed });
  return {
    x: { domain: [from, to], label: 'Place x′' },
    y: { domain: [to, from], label: 'Place x' },
    equal: true,
    height: 220,
    marks: [raster({ extent: [from, to, to, from], width: count, height: count }, matrix, scale, { pixelated: true })],
  } satisfies PlotOptions;
}
