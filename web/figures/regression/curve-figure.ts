import { minIndex } from 'd3-array';
import type { TemplateResult } from 'lit';
import {
  button,
  colors,
  dots,
  example,
  Figure,
  handles,
  hasExample,
  label,
  line,
  plot,
  region,
  steps,
  toTable,
  type Limits,
  type Mark,
  type PlotOptions,
} from '../kit/index.js';
import {
  atLeast,
  average,
  FEWEST_TO_ESTIMATE,
  GRADIENT,
  sampleOf,
  sceneOf,
  simulateGradient,
  SITES,
  type Sample,
  type Scene,
} from './sample.js';

export const curveDefaults = {
  /** Without data: 0 shows the worked example, and any other number simulates it afresh. */
  seed: 0,
  /** The sites of a simulated sample, before those in the gap are dropped. */
  sites: SITES,
  /** The points as the reader has left them, as `{ x, y }`. */
  points: null as Sample | null,
  xLabel: 'Gradient (standardised)',
  yLabel: 'Response',
};

type CurveState = typeof curveDefaults;

/** What the figures of a curve along a gradient share: the sample, the axes, and the ways to change the sample. */
export abstract class CurveFigure<State extends CurveState> extends Figure<State> {
  protected readonly fewestPoints: number = FEWEST_TO_ESTIMATE;

  constructor(defaults: State, limits: Limits<State> = {}) {
    super(defaults, { seed: { min: 0, max: 1e9 }, sites: { min: 10, max: 240 }, ...limits });
  }

  protected get scene(): Scene {
    const { table } = this;
    const { seed, sites } = this.state;
    return this.memo('scene', [table, seed, sites], () => {
      if (table) return sceneOf(sampleOf(table));
      const isPublished = !seed && sites === SITES && hasExample('gradient');
      return { ...GRADIENT, sample: isPublished ? sampleOf(example('gradient')) : simulateGradient(seed, sites) };
    });
  }

  protected get sample(): Sample {
    const { points } = this.state;
    const sample = points ? this.memo('points', [points], () => sampleOf(toTable({ ...points }))) : this.scene.sample;
    return atLeast(this.fewestPoints, sample);
  }

  /** Where curves are evaluated. */
  protected get places(): number[] {
    const { xDomain } = this.scene;
    return this.memo('places', xDomain, () => steps(...xDomain, 300));
  }

  /** The index of the place in the middle of the gap. */
  protected get midGap(): number {
    const middle = average(this.scene.gap);
    return minIndex(this.places, (place) => Math.abs(place - middle));
  }

  /** A plot of `marks` between the gap and the points. With `editable`, points can be dragged, added and removed. */
  protected curvePlot(
    marks: PlotOptions['marks'],
    { editable = false, ...options }: Partial<PlotOptions> & { editable?: boolean },
  ) {
    const { x, y } = this.sample;
    const { xDomain, yDomain } = this.scene;
    const edit = (points: Sample) => this.set({ points } as Partial<State>);
    const remove = (index: number) => edit({ x: x.toSpliced(index, 1), y: y.toSpliced(index, 1) });
    const editing = editable && {
      onPick: (newX: number, newY: number) => edit({ x: [...x, newX], y: [...y, newY] }),
      hint: 'Drag a point, click to add one, or double-click to remove one.',
    };
    const movable = handles(x, y, {
      radius: x.length > 25 ? 3.5 : 5,
      onMove: (index, newX, newY) => edit({ x: x.with(index, newX), y: y.with(index, newY) }),
      onRemove: x.length > this.fewestPoints ? remove : undefined,
    });
    return plot({
      x: { domain: xDomain, label: this.state.xLabel },
      y: { domain: yDomain, label: this.state.yLabel },
      marks: [...this.gapMarks(yDomain[1]), ...marks, editable ? movable : dots(x, y, { radius: 2.2, opacity: 0.8 })],
      ...editing,
      ...options,
    });
  }

  /** Shades the example's gap, and names it under `top`. */
  protected gapMarks(top: number): Mark[] {
    const { gap, truth } = this.scene;
    const name = label(average(gap), top, 'gap', { anchor: 'middle', color: colors.muted, dy: 14 });
    return truth ? [region({ x: gap }, { opacity: 0.1 }), name] : [];
  }

  protected truthMark(): Mark | undefined {
    const { truth } = this.scene;
    const style = { color: colors.ink, width: 1.2, dashed: true, label: 'True response' };
    return truth && line(this.places, this.places.map(truth), style);
  }

  /** An author's own data cannot be drawn again. */
  protected newSampleButton(): TemplateResult | undefined {
    const next = () => this.set({ seed: this.state.seed + 1, points: null } as Partial<State>);
    return this.source === undefined ? button('New sample', next) : undefined;
  }
}
