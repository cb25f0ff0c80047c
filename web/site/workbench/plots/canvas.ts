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
const NEUTRAL = '#7d8794';
const MOST_DISCS = 3000;

/** Discs, which shrink as they crowd and become specks when they are thousands. */
export function specks(
  x: ArrayLike<number>,
  y: ArrayLike<number>,
  rows: readonly number[],
  colorOf?: (row: number) => string,
) {
  return painted((context, frame) => {
    const spacing = Math.sqrt((frame.width * frame.height) / rows.length);
    const radius = Math.max(0.6, Math.min(colorOf ? 4.5 : 2.5, spacing / 5));
    context.fillStyle = NEUTRAL;
    for (const row of rows) {
      const [left, top] = [frame.x(x[row]), frame.y(y[row])];
      if (colorOf) context.fillStyle = colorOf(row);
      if (rows.length > MOST_DISCS) {
        context.fillRect(left - radius, top - radius, 2 * radius, 2 * radius);
        continue;
      }
      context.beginPath();
      context.arc(left, top, radius, 0, 2 * Math.PI);
      context.fill();
      if (!colorOf) continue;
      Object.assign(context, { strokeStyle: '#fffc', lineWidth: Math.min(0.9, radius / 4) }).stroke();
    }
  });
}
