// The JavaScript that gives the workbench's numbers again.
import type { Surface } from '../analysis/index.js';
import { fixedOptions } from '../analysis/models.js';
import { sizeOption, type Study } from '../analysis/study.js';
import { crsOf } from '../analysis/targets.js';
import type { Work } from '../settings.js';

/** Every digit is kept, and a missing number becomes null. */
const json = (value: unknown) =>
  JSON.stringify(value, (_, entry) => (entry instanceof Float64Array ? Array.from(entry) : entry));

/** For options, which hold none of the reader's text. */
const source = (value: unknown) =>
  json(value)
    .replace(/"(\w+)":/g, '$1: ')
    .replace(/[,{]/g, '$& ')
    .replaceAll('}', ' }')
    .replaceAll('"', "'");

const lines = (...all: (string | false | undefined)[]) => all.filter((line) => typeof line === 'string').join('\n');

/** The calls, and apart from them the function that holds the data. */
export function scriptOf(study: Study, surface: Surface, work: Work, stem: string) {
  const { model, targets, threshold, exceeder, layers } = surface;
  const { gridOptions, lattice, held = {} } = targets;
  const isMap = study.roles.layout !== 'line';
  const hasCovariates = study.roles.covariates.length > 0;
  const covariates = hasCovariates ? ', covariates' : '';
  const settings = Object.entries(fixedOptions(model)).filter(([, value]) => value !== undefined);
  const crs = crsOf(work) === undefined ? '' : `, { crs: ${json(crsOf(work))} }`;
  const count = isMap ? 'targets.width * targets.height' : 'targets.length';

  const calls = lines(
    `// With Node 20 or later: npm install kriglet, and then node ${stem}.mjs`,
    "import { writeFileSync } from 'node:fs';",
    `import { fit, ${gridOptions ? 'grid, ' : ''}init, predict${layers.simulation ? ', simulate' : ''} } from 'kriglet';`,
    `import { ${isMap ? `gridColumns, ${lattice ? 'gridFromPoints, ' : ''}toCsv, toGeoTiff` : 'toCsv'} } from 'kriglet/maps';`,
    '',
    'await init();',
    'const data = survey();',
    '',
    '// A parameter that is left out is estimated afresh.',
    'const model = fit({ columns: data.coordinates }, data.values, {',
    ...settings.map(([name, value]) => `  ${name}: ${source(value)},`),
    study.sizes && `  ${sizeOption(study)}: data.sizes,`,
    hasCovariates && '  covariates: data.covariates,',
    '});',
    '',
    !isMap && 'const targets = data.targets;',
    gridOptions &&
      `const targets = grid({ extent: ${source(gridOptions.extent)}, cellSize: ${gridOptions.cellSize}${gridOptions.mask ? ', mask: data.outline' : ''} });`,
    lattice &&
      'const { grid: targets, columns: covariates } = gridFromPoints({ columns: data.cells.axes }, data.cells.covariates);',
    hasCovariates && !lattice && `const everywhere = (value) => Array(${count}).fill(value);`,
    hasCovariates &&
      !lattice &&
      `const covariates = { ${Object.entries(held)
        .map(([name, value]) => `[${json(name)}]: everywhere(${json(value)})`)
        .join(', ')} };`,
    `const prediction = predict(model, targets, { threshold: ${threshold}${covariates} });`,
    'const layers = {',
    '  estimate: prediction.mean,',
    '  lower: prediction.lower,',
    '  upper: prediction.upper,',
    '  sd: prediction.latent.variance.map(Math.sqrt),',
    `  exceedance: prediction.${exceeder === 'sample' ? 'observation.' : ''}exceedance,`,
    layers.simulation &&
      `  simulation: simulate(model, targets, { seed: ${work.display.seed}, scale: 'mean'${covariates} })[0],`,
    '};',
    '',
    study.dated && 'const date = targets.map((days) => new Date(Math.round(days * 86_400_000)).toISOString());',
    `writeFileSync('${stem}.csv', toCsv(${isMap ? `gridColumns(layers, targets${crs})` : `{ ${study.dated ? 'date' : 'x: targets'}, ...layers }`}));`,
    isMap && `writeFileSync('${stem}.tif', toGeoTiff(layers, targets${crs}));`,
  );

  const entries = {
    coordinates: study.axes,
    values: study.values,
    sizes: study.sizes,
    covariates: hasCovariates ? study.covariates : undefined,
    targets: isMap ? undefined : targets.points,
    outline: gridOptions?.mask,
    cells: lattice,
  };
  const data = () =>
    lines(
      'function survey() {',
      '  return {',
      ...Object.entries(entries).map(([name, value]) => value && `    ${name}: ${json(value)},`),
      '  };',
      '}',
    );
  return { calls, whole: () => `${calls}\n\n${data()}\n` };
}
