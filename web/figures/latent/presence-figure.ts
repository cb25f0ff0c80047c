import type { TemplateResult } from 'lit';
import { fit, prior, simulate, type FittedKernel, type Model } from '../../lib/index.js';
import {
  button,
  example,
  Figure,
  hasExample,
  literal,
  program,
  rounded,
  slider,
  steps,
  type Axis,
  type Mark,
  type PlotOptions,
} from '../kit/index.js';
import { bernoulli, type Link } from './link.js';
import { stretchOf, transectOf, withAdded, withMoved, without, type Transect } from './transect.js';
import { wholeHandles } from './whole-handles.js';

export const presenceSettings = {
  /** 0 shows the data. Any other number simulates presences at the same sites. */
  seed: 0,
  /** The sites, once the reader has changed them. */
  points: null as Transect | null,
  variance: 4,
  /** Default: a sixth of the transect. */
  lengthScale: null as number | null,
  xLabel: 'Position along the transect (km)',
};

export const presenceLimits = {
  variance: { min: 0.1, max: 100 },
  lengthScale: { min: Number.MIN_VALUE, max: Number.MAX_VALUE },
};

function simulated(sites: Transect, seed: number): Transect {
  const kernel = { type: 'rbf', variance: 4, lengthScale: stretchOf(sites).length / 6 } as const;
  const [y] = simulate(prior({ kernel, likelihood: 'bernoulli' }), sites.x, { seed, scale: 'observation' });
  return { ...sites, y: [...y] };
}

function defaultTransect(): Transect {
  if (hasExample('classification')) return transectOf(example('classification'));
  const x = steps(-3, 3, 30);
  return simulated(transectOf({ x, y: x }), 0);
}

/** A figure of presences and absences along a line, with a squared-exponential kernel. */
export abstract class PresenceFigure<State extends typeof presenceSettings> extends Figure<State> {
  /** The sites before the reader changes them, which fix the axes. */
  protected get original(): Transect {
    const { table } = this;
    const { seed } = this.state;
    return this.memo('original', [table, seed], () => {
      const transect = table ? transectOf(table) : defaultTransect();
      return seed && transect.x.length ? simulated(transect, seed) : transect;
    });
  }

  protected get transect(): Transect {
    return this.state.points ?? this.original;
  }

  protected get stretch() {
    return stretchOf(this.original);
  }

  protected get lengthScale(): number {
    return this.state.lengthScale ?? rounded(this.stretch.length / 6);
  }

  /** It runs well past the last site, to show what happens far from the data. */
  protected get xAxis(): Axis {
    return { domain: [this.stretch.at(-1 / 6), this.stretch.at(5 / 3)], label: this.state.xLabel };
  }

  protected fixedOptions(link: Link, variance = this.state.variance) {
    const kernel = { type: 'rbf', variance, lengthScale: this.lengthScale } as const;
    return { likelihood: bernoulli(link), kernel, mean: 0 };
  }

  /** With no site left, the prior. */
  protected fitted(options: ReturnType<typeof this.fixedOptions>): Model<'rbf'> {
    const { x, y } = this.transect;
    return this.memo(options.likelihood.link, [x, y, literal(options)], () =>
      x.length ? fit(x, y, options) : prior(options),
    );
  }

  /** A snippet in which `fitTo(options)` is a model of the sites. */
  protected presenceCode(functions: string[], data: object, body: (fitTo: (options: string) => string) => string) {
    const { x, y } = this.transect;
    return x.length
      ? program(
          ['fit', ...functions],
          { x, y, ...data },
          body((options) => `fit(x, y, ${options})`),
        )
      : program(
          ['prior', ...functions],
          { ...data },
          body((options) => `prior(${options})`),
        );
  }

  protected get siteHandles(): Mark {
    const { transect } = this;
    return wholeHandles(transect.x, transect.y, {
      radius: 3.5,
      label: 'Present (1) or absent (0)',
      name: (index) => `${transect.y[index] ? 'Presence' : 'Absence'} ${index + 1}`,
      onMove: (index, x, y) => this.#edit(withMoved(transect, index, x, Math.min(1, y))),
      onRemove: (index) => this.#edit(without(transect, index)),
    });
  }

  protected get editing(): Pick<PlotOptions, 'onPick' | 'hint'> {
    return {
      onPick: (x, y) => this.#edit(withAdded(this.transect, x, Number(y > 0.5))),
      hint: 'Drag a site, or click high to add a presence and low to add an absence.',
    };
  }

  /** With `estimated`, the sliders only show those values. */
  protected kernelSliders(estimated?: FittedKernel<'rbf'>): TemplateResult[] {
    const { variance, lengthScale } = estimated ?? { variance: this.state.variance, lengthScale: this.lengthScale };
    const length = rounded(this.stretch.length, 2);
    const setter = (key: string) => (value: number) => this.set({ [key]: value } as Partial<State>);
    const style = { log: true, disabled: Boolean(estimated) };
    const lengths = { min: rounded(length / 30), max: length };
    return [
      slider('Kernel variance', variance, setter('variance'), { ...presenceLimits.variance, ...style }),
      slider('Length-scale', Number(lengthScale), setter('lengthScale'), { ...lengths, ...style }),
    ];
  }

  protected get newSample(): TemplateResult {
    return button('New sample', () => this.set({ seed: this.state.seed + 1, points: null } as Partial<State>));
  }

  #edit(points: Transect): void {
    this.set({ points } as Partial<State>);
  }
}
