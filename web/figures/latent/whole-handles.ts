import { html } from 'lit';
import { handles, type Mark } from '../kit/index.js';

/** Handles whose height is a whole number. A drag takes the nearest; an arrow key always reaches the next. */
export function wholeHandles(...[x, y, options]: Parameters<typeof handles>): Mark {
  let byKey = false;
  const onMove = (index: number, place: number, height: number) => {
    const round = !byKey ? Math.round : height > y[index] ? Math.ceil : Math.floor;
    options.onMove(index, place, Math.max(0, round(height)));
  };
  const noting = (key: boolean) => ({ capture: true, handleEvent: () => (byKey = key) });
  const mark = handles(x, y, { ...options, onMove });
  return {
    ...mark,
    over: (frame) =>
      html`<div style="display:contents" @keydown=${noting(true)} @pointerdown=${noting(false)}>
        ${mark.over?.(frame)}
      </div>`,
  };
}
