import type { Model, Outline } from '../../lib/index.js';
import type { Table } from '../../maps/index.js';

export type Kind = 'measurement' | 'presence' | 'count' | 'proportion';
export type LayerName = 'estimate' | 'sd' | 'lower' | 'upper' | 'exceedance' | 'simulation';

/** What is modelled. Columns go by their names, and '' is none. */
export interface Roles {
  layout: 'projected' | 'lonlat' | 'line';
  x: string;
  y: string;
  value: string;
  kind: Kind;
  /** The label that counts as a presence, in a column of labels. */
  present: string;
  /** The exposure of a count, or the trials of a proportion. */
  size: string;
  transform: 'none' | 'log' | 'sqrt' | 'boxCox';
  trend: 'constant' | 'linear' | 'quadratic';
  covariates: readonly string[];
  /** Covariates whose numbers are codes for classes. */
  coded: readonly string[];
  /** Only rows whose cell in the column `filter` reads `kept` are used. */
  filter: string;
  kept: string;
}

export const noRoles: Roles = {
  layout: 'line',
  x: '',
  y: '',
  value: '',
  kind: 'measurement',
  present: '',
  size: '',
  transform: 'none',
  trend: 'constant',
  covariates: [],
  coded: [],
  filter: '',
  kept: '',
};

export interface Dragged {
  variance: number;
  lengthScale: number;
  noiseVariance: number;
}

/** Which model is used: a place in the ranking or a saved one, perhaps with parameters set by hand. */
export interface ModelChoice {
  rank: number;
  saved?: Model;
  dragged?: Dragged;
}

/** What a saved model remembers beside the model. Text is as it was typed, and '' leaves the choice to the workbench. */
export const defaultDisplay = {
  crs: '',
  unit: '',
  vocabulary: 'geostatistics' as 'geostatistics' | 'process',
  layer: 'estimate' as LayerName,
  limit: '',
  exceeder: 'surface' as 'surface' | 'sample',
  seed: 1,
  breaks: '',
  contours: false,
  samples: true,
  area: 'hull' as 'hull' | 'box' | 'boundary',
  cellSize: '',
  /** The values at which covariates are held across the map. */
  held: {} as Readonly<Record<string, string>>,
  folds: 'rows' as 'rows' | 'blocks',
};

export type Display = typeof defaultDisplay;

/** Everything that the reader has given or chosen. */
export interface Work {
  name: string;
  table: Table & { sheet?: string; sheets?: string[] };
  roles: Roles;
  choice: ModelChoice;
  display: Display;
  boundary?: { name: string; outline: Outline };
  /** The covariates at the cells of a map. */
  covariateGrid?: { name: string; table: Table };
}
