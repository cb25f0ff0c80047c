import Papa from 'papaparse';
import { checkOptions, fail } from '../lib/checks.js';
import { gridAxes } from '../lib/grid.js';
import type { Grid, Labels, Numbers } from '../lib/types/inputs.js';
import { type Layers, layerValues } from './cells.js';
import { type Crs, projection } from './projection.js';

/** What a spreadsheet would run as a formula, full-width signs included. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

/** Named columns as CSV. Missing entries are empty, and text that a spreadsheet would run gets a leading apostrophe. */
export function toCsv(columns: Readonly<Record<string, Numbers | Labels>>): string {
  const entries = Object.entries(columns ?? {});
  const length =
    entries[0]?.[1]?.length ?? fail('invalid-input', 'columns must be named arrays, such as { x, y, mean }.');
  for (const [name, column] of entries) {
    if (typeof column === 'object' && column?.length === length) continue;
    fail('invalid-input', `Column "${name}" must be an array of ${length} entries, like the first.`);
  }
  // Semicolons and tabs are quoted too: a spreadsheet that splits on them must not find a formula behind one.
  const quotes = (cell: string) => /[;\t]/.test(cell);
  const text = (cell: string) => Papa.unparse([[cell]], { escapeFormulae: FORMULA, quotes });
  const format = (cell: unknown) =>
    typeof cell === 'number' ? (Number.isNaN(cell) ? '' : cell) : text(String(cell ?? ''));
  const lines = [entries.map(([name]) => text(name)).join(',')];
  for (let row = 0; row < length; row++) lines.push(entries.map(([, column]) => format(column[row])).join(','));
  return `${lines.join('\r\n')}\r\n`;
}

/** A row for each cell inside the grid's mask: `x`, `y`, with a projected `crs` also `lon` and `lat`, and the layers. */
export function gridColumns(values: Layers, grid: Grid, options: { crs?: Crs } = {}): Record<string, Float64Array> {
  checkOptions('gridColumns options', options, ['crs']);
  const layers = layerValues(values, grid);
  const axes = gridAxes(grid);
  const cells = Float64Array.from(layers[0][1].keys()).filter((cell) => grid.mask?.[cell] !== 0);
  const x = cells.map((cell) => axes.x[cell % grid.width]);
  const y = cells.map((cell) => axes.y[Math.floor(cell / grid.width)]);
  const place: Record<string, Float64Array> = { x, y };

  const system = options.crs === undefined ? undefined : projection(options.crs);
  if (system && !system.geographic) {
    const [lon, lat] = [x.slice(), y.slice()];
    for (let row = 0; row < x.length; row++) [lon[row], lat[row]] = system.toLonLat([x[row], y[row]]);
    Object.assign(place, { lon, lat });
  }
  const clash = layers.find(([name]) => Object.hasOwn(place, name));
  if (clash) fail('invalid-input', `A layer is named "${clash[0]}", as a coordinate is. Rename it.`);
  return { ...place, ...Object.fromEntries(layers.map(([name, layer]) => [name, cells.map((cell) => layer[cell])])) };
}
