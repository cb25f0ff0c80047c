import { afterAll, beforeAll, expect, test } from 'vitest';
import { fromRoot } from '../../../tools/paths.js';
import { launch, serve, watchErrors } from '../support/index.js';

let browser, server;
beforeAll(async () => ([browser, server] = await Promise.all([launch(), serve(fromRoot())])));
afterAll(() => Promise.all([browser.close(), server.close()]));

/** Runs in the page: at many places, the colour on the screen beside that of a prediction for the very point. */
const compare = (pixelOf, screenshot) => `(async () => {
  const [{ predict }, { model, scale }] = await Promise.all([import('kriglet'), import('./surface.js')]);
  const image = Object.assign(new Image(), { src: 'data:image/png;base64,${screenshot}' });
  await image.decode();
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const places = [-5, 10, 25].flatMap((lon) => Array.from({ length: 27 }, (_, step) => [lon, 66.5 + step / 2]));
  const { mean } = predict(model, places);
  return places.flatMap(([lon, lat], index) => {
    if (lat > 78 || scale.breaks.some((level) => Math.abs(mean[index] - level) < 0.4)) return [];
    const { x, y } = ${pixelOf};
    const bytes = [...context.getImageData(x, y, 1, 1).data.subarray(0, 3)];
    return [['#' + bytes.map((byte) => byte.toString(16).padStart(2, '0')).join(''), scale.color(mean[index])]];
  });
})()`;

test.each([
  ['leaflet', 'map.latLngToContainerPoint([lat, lon])', "document.querySelector('.leaflet-image-layer')?.complete"],
  ['maplibre', 'map.project([lon, lat])', 'map.loaded?.() && map.queryRenderedFeatures().length > 0'],
])('on %s, each place up to 78° N has the colour of its own prediction', async (name, pixelOf, isDrawn) => {
  const page = await browser.newPage();
  const errors = watchErrors(page);
  await page.setViewport({ width: 900, height: 900 });
  await page.goto(`${server.url}examples/${name}.html`);
  await page.waitForFunction(isDrawn);
  const pairs = await page.evaluate(compare(pixelOf, await page.screenshot({ encoding: 'base64' })));
  expect(pairs.map(([shown]) => shown)).toEqual(pairs.map(([, predicted]) => predicted));
  expect(new Set(pairs.map(([shown]) => shown)).size).toBeGreaterThanOrEqual(5);
  expect(errors).toEqual([]);
  await page.close();
});
