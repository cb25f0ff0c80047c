import { range } from 'd3-array';
import { simulate, standardNormals, type Model } from '../../lib/index.js';
import { button, Figure, literal, rounded, type Limits } from '../kit/index.js';

/** In radians a second. */
const SPEED = 0.7;

export const drawsDefaults = {
  /** Picks the random numbers behind the draws. */
  seed: 1,
  /** Whether the draws move. */
  playing: false,
};

/**
 * A figure of random functions, which keep their random numbers while the model changes. If a and b are independent
 * standard normals then so is a cos θ + b sin θ, so the draws can move with θ and be true draws at every moment.
 */
export abstract class DrawsFigure<State extends typeof drawsDefaults> extends Figure<State> {
  #angle = 0;
  #nextFrame?: number;

  constructor(defaults: State, limits: Limits<State>) {
    super(defaults, { seed: { min: 0, max: 1e9 }, ...limits });
  }

  protected draws(model: Model, places: readonly number[], count: number): Float64Array[] {
    this.#keepMoving();
    const size = count * places.length;
    const pool = standardNormals(2 * size, this.state.seed);
    const normals = range(size).map((i) => pool[i] * Math.cos(this.#angle) + pool[size + i] * Math.sin(this.#angle));
    return simulate(model, places, { normals });
  }

  /** The lines of "Show code" that make the `normals` of `count` draws at `places`. */
  protected normalsCode(count: number): string {
    const { seed } = this.state;
    if (!this.#angle) return `const normals = standardNormals(${count} * places.length, ${seed});`;
    const [cos, sin] = [Math.cos(this.#angle), Math.sin(this.#angle)].map((value) => literal(rounded(value, 5)));
    return `const size = ${count} * places.length, pool = standardNormals(2 * size, ${seed}), normals = pool.slice(0, size).map((a, i) => ${cos} * a + ${sin} * pool[size + i]);`;
  }

  protected drawButtons() {
    const { seed, playing } = this.state;
    return [
      button('New draws', () => this.set({ seed: seed + 1 } as Partial<State>)),
      button(playing ? 'Pause' : 'Play', () => this.set({ playing: !playing } as Partial<State>)),
    ];
  }

  override reset(): void {
    this.#angle = 0;
    super.reset();
  }

  /** Each drawing asks for the next, so the motion stops by itself off screen. */
  #keepMoving(): void {
    if (!this.state.playing || this.#nextFrame !== undefined) return;
    const before = performance.now();
    this.#nextFrame = requestAnimationFrame(() => {
      this.#nextFrame = undefined;
      this.#angle += SPEED * Math.min(0.1, (performance.now() - before) / 1000);
      this.requestUpdate();
    });
  }
}
