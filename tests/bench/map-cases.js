// The cases of kriglet/maps, in the form of cases.js. They have no worker entry and no module memory.
import { zipSync } from '../../node_modules/fflate/esm/browser.js';
import { square, surface, survey } from './inputs.js';

const [linear, nLogN] = [10, 13];

/** Times `work(api, values, cells)` on a grid of n cells. */
const onRaster = (work) => (api, n, seed) => {
  const cells = square(api, n);
  const { x, y } = api.gridAxes(cells);
  const values = Float64Array.from({ length: x.length * y.length }, (_, i) =>
    surface(x[i % x.length], y[Math.floor(i / x.length)], seed),
  );
  return () => work(api, values, cells);
};

/** Times `work(api, arrange(rows))` on n rows of x, y and a value. */
const onTable =
  (work, arrange = (rows) => rows) =>
  (api, n, seed) => {
    const { x, y } = survey(n, seed);
    const input = arrange(x.map((site, i) => [...site, y[i]]));
    return () => work(api, input);
  };

const asText = (rows) => ['x,y,value', ...rows].join('\n');
const asSites = (rows) => rows.map((row) => row.slice(0, 2));
const asNamedColumns = (rows) =>
  Object.fromEntries(['x', 'y', 'value'].map((name, i) => [name, rows.map((row) => row[i])]));

function asWorkbook(rows) {
  const cell = (value, column, row) => `<c r="${'ABC'[column]}${row}"><v>${value}</v></c>`;
  const sheet = rows.map(
    (values, i) => `<row r="${i + 1}">${values.map((value, j) => cell(value, j, i + 1)).join('')}</row>`,
  );
  const relation = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="${relation}"><sheets><sheet name="A" sheetId="1" r:id="a"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="a" Type="${relation}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    'xl/worksheets/sheet1.xml': `<worksheet><sheetData>${sheet.join('')}</sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, new TextEncoder().encode(xml)])));
}

const ring = Array.from({ length: 1001 }, (_, i) =>
  [Math.cos, Math.sin].map((f) => 0.5 + 0.45 * f((Math.PI * (i % 1000)) / 500)),
);
const disc = { type: 'Polygon', coordinates: [ring] };

export const mapCases = [
  ['readTable', 10000, linear, onTable((api, text) => api.readTable(text), asText)],
  ['readWorkbook', 1000, linear, onTable((api, file) => api.readWorkbook(file), asWorkbook)],
  ['toCsv', 10000, linear, onTable((api, columns) => api.toCsv(columns), asNamedColumns)],
  ['convexHull', 10000, nLogN, onTable((api, sites) => api.convexHull(sites, { buffer: 0.1 }), asSites)],
  ['extentOf', 10000, linear, onTable((api, sites) => api.extentOf(sites), asSites)],
  ['projection', 5000, linear, onTable((api, sites) => sites.map(api.projection(32631).fromLonLat), asSites)],
  [
    'grid: masked',
    100000,
    linear,
    onRaster((api, _, { extent, width, height }) => api.grid({ extent, width, height, mask: disc })),
  ],
  [
    'gridFromPoints',
    10000,
    nLogN,
    (api, n, seed) => {
      const { x, y } = survey(n, seed, 'gridded');
      return () => api.gridFromPoints(x, { y });
    },
  ],
  ['isolines', 10000, linear, onRaster((api, values, cells) => api.isolines(values, cells))],
  ['isobands', 5000, nLogN, onRaster((api, values, cells) => api.isobands(values, cells))],
  ['isobands: clipped', 5000, nLogN, onRaster((api, values, cells) => api.isobands(values, cells, { clip: disc }))],
  ['colorScale', 100000, linear, onRaster((api, values) => api.colorScale({ values }))],
  ...['toPixels', ...(globalThis.ImageData ? ['toImageData'] : []), 'toGeoTiff', 'toAsciiGrid', 'gridColumns'].map(
    (name) => [name, 50000, linear, onRaster((api, values, cells) => api[name](values, cells))],
  ),
  [
    'valueAt: calls',
    5000,
    linear,
    onRaster((api, values, cells) => values.map((_, i) => api.valueAt(values, cells, i / values.length, 0.5))),
  ],
];
