// The timings in docs/maps.md: npx tsx tests/maps/measure.ts
import { grid, gridAxes } from '../../web/lib/grid.js';
import { isobands, readTable, toGeoTiff, toPixels } from '../../web/maps/index.js';

const corners = Array.from({ length: 5000 }, (_, corner) => {
  const angle = (2 * Math.PI * corner) / 5000;
  const radius = 0.7 + 0.25 * Math.sin(37 * angle);
  return [radius * Math.cos(angle), radius * Math.sin(angle)];
});
const clip = { type: 'Polygon', coordinates: [corners] };
const options = { extent: [-1, -1, 1, 1], width: 500, height: 500, mask: clip };
const cells = grid(options);
const { x, y } = gridAxes(cells);
const values = Float64Array.from(
  cells.mask,
  (_, cell) => Math.sin(9 * x[cell % 500]) * Math.cos(7 * y[(cell / 500) | 0]),
);
const rows = Array.from({ length: 100_000 }, (_, row) => `P${row},${row / 8},${row % 977},${Math.sin(row).toFixed(4)}`);
const text = `plot,x,y,value\n${rows.join('\n')}`;

const jobs = {
  'a mask of 5,000 vertices on 500 × 500 cells': () => grid(options),
  'ten bands on that grid, clipped to that outline': () => isobands(values, cells, { clip }),
  'its pixels': () => toPixels(values, cells),
  'its GeoTIFF': () => toGeoTiff(values, cells, { crs: 32631 }),
  'reading 100,000 rows of four columns': () => readTable(text),
};
for (const [name, job] of Object.entries(jobs)) {
  const times = Array.from({ length: 9 }, () => {
    const start = performance.now();
    job();
    return performance.now() - start;
  });
  console.log(`${name}: ${times.sort((a, b) => a - b)[4].toFixed(1)} ms`);
}
