import { html, render, svg } from 'lit';
import { axes, layOut } from '../../../figures/kit/plot/frame.js';
import plotStyles from '../../../figures/kit/plot/plot.css?inline';
import theme from '../../../figures/kit/theme.css?inline';
import type { PaintedMark } from './canvas.js';
import { type Chart, type Legend, legendTicks } from './chart.js';

const ROOM = 860;
const MARGIN = 20;
const PIXELS_PER_POINT = 2.5;
const BAR_WIDTH = 380;

/** The theme's first rule holds the colours for white paper. */
const styles = `${theme.slice(0, theme.indexOf('}') + 1)} ${plotStyles} text { font-family: system-ui, sans-serif } .axes text:not(.name) { font-size: 11px }`;

function colorBar(legend: Legend) {
  const { colors } = legend.scale;
  const width = BAR_WIDTH / colors.length;
  return svg`${colors.map((color, index) => svg`<rect x=${index * width} width=${width + 0.5} height="12" fill=${color} />`)}
    ${legendTicks(legend).map(([at, text]) => svg`<text x=${at * BAR_WIDTH} y="28" font-size="12.5" text-anchor="middle">${text}</text>`)}`;
}

/** A chart as a PNG for a report: on white, with its title, legend and a note, at the same size on every screen. */
export async function pictureOf(chart: Chart, note: string): Promise<Blob> {
  const layout = layOut({ ...chart, height: chart.equal ? 720 : 420 }, ROOM);
  const marks = chart.marks.filter((mark) => !!mark);
  const [left, top] = [MARGIN + layout.left, MARGIN + 30];
  const foot = top + layout.height + layout.bottom + 12;
  const [width, height] = [left + Math.max(layout.width, 520) + MARGIN, foot + (chart.legend ? 46 : 4) + 10 + MARGIN];

  const holder = document.createElement('div');
  render(
    html`<svg width=${width * PIXELS_PER_POINT} height=${height * PIXELS_PER_POINT} viewBox="0 0 ${width} ${height}">
      <text x=${left} y=${MARGIN + 12} font-size="16" font-weight="600">
        ${chart.legend?.label ?? chart.title ?? chart.y.label}
      </text>
      <g transform="translate(${left},${top})">
        ${axes(chart, layout)}
        <svg width=${layout.width} height=${layout.height}>${marks.map((mark) => mark.draw?.(layout))}</svg>
      </g>
      <g transform="translate(${left},${foot})">${chart.legend && colorBar(chart.legend)}</g>
      <text x=${left} y=${height - MARGIN} font-size="11.5" fill="#555">${note}</text>
    </svg>`,
    holder,
  );
  const drawing = holder.querySelector('svg')!;
  drawing.appendChild(document.createElementNS(drawing.namespaceURI, 'style')).textContent = styles;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(drawing))}`;
  await image.decode();

  const context = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
  Object.assign(context, { fillStyle: 'white' }).fillRect(0, 0, image.width, image.height);
  context.save();
  context.setTransform(PIXELS_PER_POINT, 0, 0, PIXELS_PER_POINT, left * PIXELS_PER_POINT, top * PIXELS_PER_POINT);
  context.rect(0, 0, layout.width, layout.height);
  context.clip();
  for (const mark of marks as Partial<PaintedMark>[]) mark.paint?.(context, layout);
  context.restore();
  context.drawImage(image, 0, 0);
  return context.canvas.convertToBlob();
}
