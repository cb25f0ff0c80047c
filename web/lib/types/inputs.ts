/** A column of numbers. NaN, null and undefined mark missing entries. */
export type Numbers = ArrayLike<number | null | undefined>;

/** `[xMin, yMin, xMax, yMax]`. */
export type Extent = readonly [number, number, number, number];

type Ring = readonly (readonly number[])[];

/** A GeoJSON polygon or multipolygon, bare or inside a feature or a collection. */
export type Outline =
  | { readonly type: 'Polygon'; readonly coordinates: readonly Ring[] }
  | { readonly type: 'MultiPolygon'; readonly coordinates: readonly (readonly Ring[])[] }
  | { readonly type: 'Feature'; readonly geometry: Outline }
  | { readonly type: 'FeatureCollection'; readonly features: readonly Outline[] };

export interface GridOptions {
  extent: Extent;
  /** Cells from west to east. Give `width` and `height`, or `cellSize`. */
  width?: number;
  /** Cells from north to south. */
  height?: number;
  /** The side of a square cell. The extent grows east and south to a whole number of cells. */
  cellSize?: number;
  /** Cells whose centre lies outside come back as NaN. */
  mask?: Outline;
  /** `'mercator'` spaces rows of latitude as a web map does. */
  rows?: 'linear' | 'mercator';
}

/** Cell centres, row by row, the northern row first. Made by `grid`. */
export interface Grid {
  readonly type: 'grid';
  readonly extent: Extent;
  readonly width: number;
  readonly height: number;
  readonly rows: 'linear' | 'mercator';
  /** One entry a cell: 1 inside the mask and 0 outside. */
  readonly mask?: Uint8Array;
  /** @internal Only rows `[first, end)` are targets. Bands that start at multiples of 128 give the whole grid's numbers. */
  readonly band?: readonly [number, number];
}

/** One coordinate a point, a row a point, a column a dimension, or a grid. */
export type Points =
  Numbers | readonly (Numbers | null | undefined)[] | { readonly columns: readonly Numbers[] } | Grid;

/** A column of labels. */
export type Labels = readonly (string | boolean | null | undefined)[];

/** Further terms of the mean: points, or named columns. A column of labels is a factor. */
export type Covariates = Points | Readonly<Record<string, Numbers | Labels>>;

/** Measurements, counts, or for presences 0 and 1, booleans or two labels. */
export type Responses = Numbers | Labels;

/** A doubt about a result. */
export interface Warning {
  readonly code: string;
  readonly message: string;
}
