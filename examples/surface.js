// What both maps show: a surface through made-up temperatures in the Arctic, where a misplaced image is far out.
import { fit, grid, init, predict } from 'kriglet';
import { colorScale, convexHull, extentOf, isolines, toImageData } from 'kriglet/maps';

const lon = [-18, -8, 14, 19, 31, 19, 16, 28, 12, -14, 2, 40, 42];
const lat = [77, 71, 67, 70, 70, 74.5, 78, 80, 81, 65, 64, 68, 79];
const celsius = [-11, -1, 5, 3, 1, -2, -5, -10, -12, 4, 7, 0, -9];
const stations = { columns: [lon, lat] };

await init();
export const model = fit(stations, celsius, { coordinates: 'lonlat' });

// A web map stretches an image evenly in Mercator, so the rows must be spaced that way.
const outline = convexHull(stations, { buffer: 1 });
const cells = grid({ extent: extentOf(outline), cellSize: 0.1, rows: 'mercator', mask: outline });
const { mean } = predict(model, cells, { uncertainty: false });

// Fixed breaks keep the legend the same whatever the data.
const breaks = [-9, -6, -3, 0, 3, 6];
export const scale = colorScale({ breaks, palette: 'diverging' });
export const contours = isolines(mean, cells, { breaks, clip: outline });
export const { extent } = cells;

export const canvas = Object.assign(document.createElement('canvas'), { width: cells.width, height: cells.height });
canvas.getContext('2d').putImageData(toImageData(mean, cells, scale), 0, 0);
