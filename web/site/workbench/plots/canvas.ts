import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { ref } from 'lit/directives/ref.js';
import type { Frame, Mark } from '../../../figures/kit/index.js';

/** A mark with too many parts for SVG. */
export interface PaintedMark extends Mark {
  paint(context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D, frame: Frame): void;
}

export function painted(paint: PaintedMark['paint']): PaintedMark {
  return {
    paint,
    under(frame) {
      const { width, height } = frame;
      const repaint = (element?: Element) => {
        if (!(element instanceof HTMLCanvasElement)) return;
        Object.assign(element, { width: width * devicePixelRatio, height: height * devicePixelRatio });
        const context = element.getContext('2d')!;
        context.scale(devicePixelRatio, devicePixelRatio);
        paint(context, frame);
      };
      return html`<canvas
        style="width:${width}px;height:${height}px"
        ${guard([paint, width, height], () => ref(repaint))}
      ></canvas>`;
    },
  };
}

/** Shows on both themes' paper. */
export const NEUTRAL = '#7d8794';
export const MOST_DISCS = 3000;
const SPECK = 2;

/** Discs, which shrink as they crowd and become specks when they are thousands. */
export function specks(
  x: ArrayLike<number>,
  y: ArrayLike<number>,
  rows: readonly number[],
  colorOf?: (row: number) => string,
  edge = '#fffc',
) {
  const drawDiscs: PaintedMark['paint'] = (context, frame) => {
    const spacing = Math.sqrt((frame.width * frame.height) / rows.length);
    const radius = Math.max(1, Math.min(colorOf ? 4.5 : 2.5, spacing / 6.5));
    Object.assign(context, { strokeStyle: edge, lineWidth: Math.min(0.9, radius / 4) });
    for (const row of rows) {
      context.fillStyle = colorOf?.(row) ?? NEUTRAL;
      context.beginPath();
      context.arc(frame.x(x[row]), frame.y(y[row]), radius, 0, 2 * Math.PI);
      context.fill();
      if (colorOf) context.stroke();
    }
  };

  // A speck that would only cover another is not drawn.
  const drawSpecks: PaintedMark['paint'] = (context, frame) => {
    const across = Math.ceil(frame.width / SPECK) + 1;
    const isTaken = new Uint8Array(across * Math.ceil(frame.height / SPECK + 1));
    context.fillStyle = NEUTRAL;
    for (const row of rows) {
      const [column, line] = [Math.floor(frame.x(x[row]) / SPECK), Math.floor(frame.y(y[row]) / SPECK)];
      if (isTaken[line * across + column] !== 0) continue;
      isTaken[line * across + column] = 1;
      if (colorOf) context.fillStyle = colorOf(row);
      context.fillRect(column * SPECK, line * SPECK, SPECK, SPECK);
    }
  };
  return painted(rows.length > MOST_DISCS ? drawSpecks : drawDiscs);
}
