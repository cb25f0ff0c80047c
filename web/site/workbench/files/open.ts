// Runs in the background thread.
import type { Outline } from '../../../lib/types/inputs.js';
import { extentOf, readTable, readWorkbook, type Table, type WorkbookOptions } from '../../../maps/index.js';

export type Opened =
  | { type: 'table'; table: Table }
  | { type: 'boundary'; outline: Outline }
  | { type: 'model'; text: string }
  | { type: 'crs'; text: string };

const ADVICE: [RegExp, string][] = [
  [/\.(shp|shx|dbf|gpkg|km[lz]|gpx|zip)$/i, 'Export the layer from your GIS as GeoJSON or CSV.'],
  [/\.(xls|ods|numbers)$/i, 'Save the sheet as .xlsx or CSV.'],
  [/\.(tiff?|nc)$/i, 'Export the raster as a table of x, y and values (XYZ).'],
  [/\.(pdf|docx?|png|jpe?g|rds|rdata)$/i, 'Save the table as CSV or .xlsx.'],
];

/** Reads a file, and says what it is. */
export async function open(name: string, bytes: ArrayBuffer, options: WorkbookOptions): Promise<Opened> {
  const advice = ADVICE.find(([extension]) => extension.test(name));
  if (advice) throw new Error(`This format cannot be read. ${advice[1]}`);
  if (/\.xls[xm]$/i.test(name)) return { type: 'table', table: await readWorkbook(bytes, options) };

  const text = new TextDecoder().decode(bytes);
  if (/\.prj$/i.test(name)) return { type: 'crs', text };
  if (/^\s*\{/.test(text)) {
    if (/"format"\s*:/.test(text) && /"kernel"\s*:/.test(text)) return { type: 'model', text };
    if (/"type"\s*:\s*"(Multi)?Polygon"/.test(text)) return { type: 'boundary', outline: checked(JSON.parse(text)) };
  }
  return { type: 'table', table: readTable(text, options) };
}

function checked(outline: Outline): Outline {
  extentOf(outline);
  return outline;
}
