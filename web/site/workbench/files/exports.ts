import type { Grid } from '../../../lib/index.js';
import { DAY, isoDate } from '../analysis/columns.js';
import type { Analysis, Surface } from '../analysis/index.js';
import { crsOf } from '../analysis/targets.js';
import { countOf } from '../labels.js';
import type { Chart } from '../plots/chart.js';
import { pictureOf } from '../plots/picture.js';
import { contourLevels } from '../plots/surface.js';
import type { Work } from '../settings.js';
import { inBackground } from './background.js';
import { saveWork } from './saved.js';
import { scriptOf } from './script.js';

type Columns = Record<string, Float64Array | string[]>;

export interface Export {
  title: string;
  note: string;
  name: string;
  make(signal: AbortSignal): Promise<BlobPart>;
}

/** A name that every file system and shell takes. */
export const stemOf = ({ roles }: Work) =>
  `${
    roles.value
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .replace(/^-|-$/g, '')
      .slice(0, 40) || 'value'
  }-kriged`;

export function exportsOf(work: Work, analysis: Analysis, surface: Surface, chart: Chart, modelName: string): Export[] {
  const { study, check } = analysis;
  const { points } = surface.targets;
  const stem = stemOf(work);
  const key = 'type' in points || chart.title ? '' : ' Bands are 95% intervals.';
  const held = Object.keys(surface.targets.held ?? {}).length > 0 ? ' Covariates are held constant.' : '';
  const note = `Kriged from ${countOf(study.complete.length, 'sample')}. Model: ${modelName}.${held}${key}`;
  const validation: Export = {
    title: 'Cross-validation',
    note: 'CSV, with a row for each sample',
    name: `${stem}-validation.csv`,
    make(signal) {
      const { mean, lower, upper, zScore } = check.value!;
      const place: Columns = study.dated
        ? { date: Array.from(study.axes[0], isoDate) }
        : { x: study.axes[0], ...(study.axes[1] && { y: study.axes[1] }) };
      const row = study.rows.map((index) => index + 1);
      return inBackground(signal, 'toCsv', {
        row,
        ...place,
        observed: study.values,
        predicted: mean,
        lower,
        upper,
        z: zScore,
      });
    },
  };
  return [
    ...('type' in points
      ? mapExports(work, surface, points, chart)
      : [curveExport(stem, surface, points, study.dated)]),
    { title: 'PNG', note: 'The picture above, for a report', name: `${stem}.png`, make: () => pictureOf(chart, note) },
    ...(check.value ? [validation] : []),
    {
      title: 'Model',
      note: 'Drop it here later to carry on',
      name: `${stem}.json`,
      make: () => saveWork(surface.model, study, work),
    },
    {
      title: 'JavaScript',
      note: 'Gives these numbers again; holds the data',
      name: `${stem}.mjs`,
      make: async () => scriptOf(study, surface, work, stem).whole(),
    },
  ];
}

function mapExports(work: Work, { layers, targets }: Surface, cells: Grid, chart: Chart): Export[] {
  const [stem, crs] = [stemOf(work), crsOf(work)];
  const { layer } = work.display;
  const contours = { breaks: contourLevels(chart.legend!), clip: targets.gridOptions?.mask, crs };
  return [
    {
      title: 'GeoTIFF',
      note: 'Every layer, for QGIS, ArcGIS or R',
      name: `${stem}.tif`,
      make: (signal) => inBackground(signal, 'toGeoTiff', layers, cells, { crs }),
    },
    {
      title: 'GeoJSON',
      note: 'The layer on show, as filled contours',
      name: `${stem}-${layer}.geojson`,
      make: (signal) => inBackground(signal, 'bandsJson', layers[layer]!, cells, contours),
    },
    {
      title: 'ASCII grid',
      note: 'The layer on show, for older programs',
      name: `${stem}-${layer}.asc`,
      make: (signal) => inBackground(signal, 'toAsciiGrid', layers[layer]!, cells),
    },
    {
      title: 'CSV',
      note: 'Every layer, with a row for each cell',
      name: `${stem}.csv`,
      make: (signal) => inBackground(signal, 'gridCsv', layers, cells, { crs }),
    },
  ];
}

function curveExport(stem: string, { layers }: Surface, x: Float64Array, dated: boolean): Export {
  const place = (): Columns =>
    dated ? { date: Array.from(x, (days) => new Date(Math.round(days * DAY)).toISOString()) } : { x };
  return {
    title: 'CSV',
    note: 'Every layer, with a row for each step',
    name: `${stem}.csv`,
    make: (signal) => inBackground(signal, 'toCsv', { ...place(), ...layers }),
  };
}
