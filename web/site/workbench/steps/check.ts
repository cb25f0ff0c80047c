import { extent, quantile, sort } from 'd3-array';
import { html, nothing } from 'lit';
import {
  band,
  colors,
  dots,
  fixed,
  line,
  padded,
  percent,
  plot,
  type PlotOptions,
  segments,
  significant,
  steps,
} from '../../../figures/kit/index.js';
import type { CrossValidation } from '../../../lib/index.js';
import type { Analysis } from '../analysis/index.js';
import type { Study } from '../analysis/study.js';
import { chanceMargin, coverageAt, skillOf, verdictOn } from '../analysis/verdict.js';
import type { Bench } from '../bench.js';
import { distanceText, unitOf } from '../labels.js';
import { specks } from '../plots/canvas.js';
import { placeText } from '../plots/chart.js';
import { spansRatios } from '../plots/data.js';
import { dataTable, errorText, hint, menu, more, step, waiting, warningTexts } from './parts.js';

const SURPRISES = 5;

export function checkStep(bench: Bench, { study, model, check, blockSize }: Analysis) {
  const { work, tasks } = bench;
  const { folds } = work.display;
  const shown = tasks.latest('check', study, check.value);
  const findings = tasks.memo('findings', [shown], () => shown && findingsOf(study, shown)).value;
  const controls = [
    menu('Leave out', folds, (value) => bench.setDisplay({ folds: value }), [
      ['rows', 'One sample at a time'],
      ['blocks', `Blocks of ${distanceText(blockSize, unitOf(study, work.display))}`],
    ]),
    hint(
      folds === 'rows'
        ? 'Each sample is predicted from all the others. If your samples come in clusters, blocks are the sterner test.'
        : 'Each block is predicted from the samples outside it. This tests the model where it has to bridge gaps.',
    ),
  ];
  const results = check.error
    ? errorText(check.error)
    : findings
      ? html`<div class="findings ${check.value ? '' : 'stale'}">${findings}</div>`
      : waiting(model.error ? 'This needs a model.' : 'The cross-validation appears here.');
  return step('check', 4, 'Test the error bars', controls, results);
}

function findingsOf(study: Study, check: CrossValidation) {
  const { trusted, headline, evidence } = verdictOn(study, check);
  const isPresence = study.roles.kind === 'presence';
  const plots = isPresence
    ? [reliabilityPlot(check), separationPlot(study, check)]
    : [agreementPlot(study, check), coveragePlot(study, check)];
  return html`<p class="verdict ${trusted ? 'good' : 'doubtful'}"><strong>${headline}</strong> ${evidence}</p>
    <div class="plots">${plots.map(plot)}</div>
    <p class="summary">${skillOf(study, check)}</p>
    ${warningTexts(check.warnings)} ${isPresence ? nothing : more('The most surprising rows', surprises(study, check))}`;
}

const shareAxis = (label: string) => ({
  domain: [-0.02, 1.02] as const,
  label,
  format: (share: number) => percent(share),
});
const diagonal = (ends: readonly number[], label: string) =>
  line(ends, ends, { color: colors.muted, width: 1, dashed: true, label });

function agreementPlot(study: Study, { mean }: CrossValidation): PlotOptions {
  const ends = extent([...extent(study.values), ...extent(mean)] as number[]) as [number, number];
  const log = spansRatios(study, ends);
  const domain = log ? ([ends[0] / 1.15, ends[1] * 1.15] as const) : padded(ends);
  return {
    title: 'Predictions of left-out samples',
    x: { domain, log, label: 'Predicted' },
    y: { domain, log, label: 'Observed' },
    marks: [specks(mean, study.values, study.complete), diagonal(domain, 'Perfect')],
  };
}

function coveragePlot({ complete }: Study, check: CrossValidation): PlotOptions {
  const levels = steps(0, 1, 41);
  const [lower, upper] = [-1, 1].map((side) =>
    levels.map((level) => level + side * chanceMargin(level, complete.length)),
  );
  return {
    title: 'Do intervals hold what they promise?',
    x: shareAxis('Promised'),
    y: shareAxis('Inside the interval'),
    marks: [
      band(levels, lower, upper, { color: colors.muted, label: 'Within chance' }),
      diagonal([0, 1], 'Perfect'),
      line(
        levels,
        levels.map((level) => coverageAt(check, level)),
        { label: 'This model' },
      ),
    ],
  };
}

function reliabilityPlot({ reliability = [] }: CrossValidation): PlotOptions {
  const predicted = reliability.map((bin) => bin.predicted);
  const [lower, upper] = [-1, 1].map((side) =>
    reliability.map((bin) => bin.predicted + side * chanceMargin(bin.predicted, bin.count)),
  );
  return {
    title: 'Do probabilities come true?',
    x: shareAxis('Predicted probability'),
    y: shareAxis('Share that was present'),
    marks: [
      segments(predicted, lower, predicted, upper, {
        color: colors.muted,
        width: 5,
        opacity: 0.25,
        label: 'Within chance',
      }),
      diagonal([0, 1], 'Perfect'),
      dots(
        predicted,
        reliability.map((bin) => bin.observed),
        { color: colors.blue, radius: 4, label: 'Left-out sites' },
      ),
    ],
  };
}

function separationPlot({ values, complete }: Study, { mean }: CrossValidation): PlotOptions {
  // Multiples of the golden ratio spread the sites of a class evenly.
  const spread = values.map((value, row) => value + 0.6 * (((row * 0.618034) % 1) - 0.5));
  return {
    title: 'Predictions of left-out sites',
    x: shareAxis('Predicted probability'),
    y: { domain: [-0.5, 1.5], label: '', ticks: [0, 1], format: (value) => ['absent', 'present'][value] },
    marks: [specks(mean, spread, complete)],
  };
}

function surprises(study: Study, { mean, lower, upper, zScore }: CrossValidation) {
  const least = quantile(zScore, Math.max(0, 1 - (2 * SURPRISES) / study.complete.length), Math.abs)!;
  const worst = sort(
    study.complete.filter((row) => Math.abs(zScore[row]) >= least),
    (row) => -Math.abs(zScore[row]),
  ).slice(0, SURPRISES);
  const rows = worst.map((row) => [
    study.rows[row] + 1,
    placeText(
      study,
      study.axes.map((axis) => axis[row]),
    ),
    significant(study.values[row], 4),
    `${significant(mean[row])} (${significant(lower[row])} to ${significant(upper[row])})`,
    fixed(zScore[row], 1),
  ]);
  return [
    dataTable(
      'The rows that their neighbours predict worst',
      ['Data row', 'Position', 'Observed', 'Predicted (95%)', 'z'],
      rows,
    ),
    hint('A z beyond ±3.5 is worth a look in the field notes: it may be a slip of the pen, or a real hot spot.'),
  ];
}
