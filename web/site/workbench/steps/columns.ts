import { html, nothing } from 'lit';
import { plot, toggle } from '../../../figures/kit/index.js';
import { holdsDates, holdsNumbers, levelsOf, namesWhere } from '../analysis/columns.js';
import { guessResponse, guessTransform } from '../analysis/guess.js';
import type { Study } from '../analysis/study.js';
import type { Bench } from '../bench.js';
import { countOf } from '../labels.js';
import { describeValues, histogram, samplesPlot } from '../plots/data.js';
import type { Kind, Roles } from '../settings.js';
import type { Outcome } from '../tasks.js';
import { crsField } from './crs.js';
import { errorText, hint, menu, more, named, pair, step } from './parts.js';

const MOST_COVARIATES = 60;

export function columnsStep(bench: Bench, { value: study, error }: Outcome<Study>) {
  const { work, tasks } = bench;
  const { table } = work;
  const kinds = tasks.memo('column kinds', [table], () => ({
    numeric: namesWhere(table, holdsNumbers),
    dates: namesWhere(table, holdsDates),
    classes: namesWhere(table, (column) => levelsOf(column).length > 1),
  })).value!;
  const controls = [
    positionControls(bench, study, kinds),
    responseControls(bench, kinds),
    furtherControls(bench, kinds),
  ];
  if (!study) return step('columns', 1, 'Check the columns', controls, errorText(error));

  const { plots, text } = tasks.memo('overview', [study, work.display.unit], () => ({
    plots: [plot(samplesPlot(study, work.display)), plot(histogram(study))],
    text: describeValues(study),
  })).value!;
  const lacking = study.rows.length - study.complete.length;
  const results = html`<div class="plots">${plots}</div>
    <p class="summary">
      ${text}${lacking > 0 ? ` ${countOf(lacking, 'row')} with a gap in these columns will be left out.` : ''}
    </p>`;
  return step('columns', 1, 'Check the columns', controls, results);
}

type Kinds = Record<'numeric' | 'dates' | 'classes', string[]>;

function positionControls(bench: Bench, study: Study | undefined, { numeric, dates }: Kinds) {
  const { roles, display } = bench.work;
  const setLayout = (layout: Roles['layout']) => {
    const isAllowed = (name: string) => layout === 'line' || numeric.includes(name);
    bench.setRoles({ layout, x: isAllowed(roles.x) ? roles.x : '' });
  };
  const axis = (key: 'x' | 'y', label: string, names = numeric) =>
    menu(
      label,
      roles[key],
      (name) => bench.setRoles({ [key]: name }),
      named(names, roles[key] ? undefined : 'Choose…'),
    );
  const units = named(['m', 'km', 'ft'], 'Other');
  return [
    menu('Position', roles.layout, setLayout, [
      ['lonlat', 'Longitude and latitude'],
      ['projected', 'Projected or local x and y'],
      ['line', 'Along a line, or in time'],
    ]),
    roles.layout === 'line' ? axis('x', 'Distance or date', [...dates, ...numeric]) : nothing,
    roles.layout === 'lonlat' ? pair(axis('x', 'Longitude'), axis('y', 'Latitude')) : nothing,
    roles.layout === 'projected'
      ? [
          pair(
            axis('x', 'East'),
            axis('y', 'North'),
            menu('Unit', display.unit, (unit) => bench.setDisplay({ unit }), units),
          ),
          crsField(bench, study, 'systems', 'Optional. It puts exported maps in their place in a GIS.'),
        ]
      : nothing,
  ];
}

const KINDS: [Kind, string][] = [
  ['measurement', 'A measurement'],
  ['presence', 'Present or absent'],
  ['count', 'A count'],
  ['proportion', 'Successes out of trials'],
];

function responseControls(bench: Bench, { numeric, classes }: Kinds) {
  const { table, roles } = bench.work;
  const { value, kind } = roles;
  const choices = Object.keys(table.columns).filter((name) => numeric.includes(name) || classes.includes(name));
  const setValue = (name: string) =>
    bench.setRoles({ ...guessResponse(table, name), covariates: roles.covariates.filter((each) => each !== name) });
  const column = menu('Column to map', value, setValue, named(choices, value ? undefined : 'Choose…'));
  if (!value) return column;

  const isNumeric = numeric.includes(value);
  const others = numeric.filter((name) => name !== value);
  const size = (label: string, none: string) =>
    menu(label, roles.size, (name) => bench.setRoles({ size: name }), named(others, none));
  const own = {
    measurement: () => transformControl(bench),
    presence: () =>
      isNumeric
        ? hint('Any value above 0 is a presence.')
        : menu(
            'Present when',
            roles.present,
            (present) => bench.setRoles({ present }),
            named(levelsOf(table.columns[value])),
          ),
    count: () => size('Effort or area', 'The same for all rows'),
    proportion: () => size('Trials', 'Choose…'),
  }[kind]();
  const setKind = (chosen: Kind) => bench.setRoles(guessResponse(table, value, chosen));
  return [html`<hr />`, column, menu('It is', kind, setKind, isNumeric ? KINDS : [KINDS[1]]), own];
}

function transformControl(bench: Bench) {
  const { table, roles } = bench.work;
  const column = table.columns[roles.value];
  const suggested = bench.tasks.memo('suggested transform', [column], () => guessTransform(column)).value;
  const labels = { none: 'None', log: 'Logarithm', sqrt: 'Square root', boxCox: 'Box–Cox, fitted' };
  const options = Object.entries(labels).map(([key, text]) => [key, key === suggested ? `${text} (suggested)` : text]);
  return [
    menu(
      'Transform',
      roles.transform,
      (transform) => bench.setRoles({ transform }),
      options as [Roles['transform'], string][],
    ),
    hint(
      suggested !== 'none' && 'The values are skewed, which a transform evens out. Results come back in your units.',
    ),
  ];
}

function furtherControls(bench: Bench, { numeric, classes }: Kinds) {
  const { table, roles } = bench.work;
  const taken = [roles.x, roles.y, roles.value, roles.size];
  const free = [...new Set([...numeric, ...classes])].filter(
    (name) => !taken.includes(name) || roles.covariates.includes(name),
  );
  const member = (key: 'covariates' | 'coded', name: string, label: string) =>
    toggle(label, roles[key].includes(name), (isOn) =>
      bench.setRoles({ [key]: isOn ? [...roles[key], name] : roles[key].filter((each) => each !== name) }),
    );
  const covariate = (name: string) => {
    const mayBeCodes = roles.covariates.includes(name) && numeric.includes(name) && classes.includes(name);
    return pair(member('covariates', name, name), mayBeCodes ? member('coded', name, 'as classes') : nothing);
  };
  const setFilter = (filter: string) => bench.setRoles({ filter, kept: filter && levelsOf(table.columns[filter])[0] });
  const kept = () =>
    menu('is', roles.kept, (level) => bench.setRoles({ kept: level }), named(levelsOf(table.columns[roles.filter])));
  return [
    html`<hr />`,
    more(`Covariates and trend${roles.covariates.length > 0 ? ` (${roles.covariates.length})` : ''}`, [
      menu('Trend in position', roles.trend, (trend) => bench.setRoles({ trend }), [
        ['constant', 'None'],
        ['linear', 'Linear'],
        ['quadratic', 'Quadratic'],
      ]),
      html`<div class="checklist" role="group" aria-label="Covariates">
        ${free.slice(0, MOST_COVARIATES).map(covariate)}
      </div>`,
    ]),
    classes.length > 0
      ? more(
          roles.filter ? `Only rows where ${roles.filter} is ${roles.kept}` : 'Use only some rows',
          pair(
            menu('Rows where', roles.filter, setFilter, named(classes, 'All rows')),
            roles.filter ? kept() : nothing,
          ),
        )
      : nothing,
  ];
}
