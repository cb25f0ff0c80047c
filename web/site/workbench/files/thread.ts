// Reading and writing large files would freeze the page, so a worker does both.
import { gridColumns, isobands, toAsciiGrid, toCsv, toGeoTiff } from '../../../maps/index.js';
import { open } from './open.js';

const chores = {
  open,
  toAsciiGrid,
  toCsv,
  toGeoTiff,
  gridCsv: (...args: Parameters<typeof gridColumns>) => toCsv(gridColumns(...args)),
  bandsJson: (...args: Parameters<typeof isobands>) => JSON.stringify(isobands(...args)),
};

export type Chores = typeof chores;

addEventListener('message', async ({ data: [name, args] }: MessageEvent<[keyof Chores, unknown[]]>) => {
  try {
    postMessage({ result: await Reflect.apply(chores[name], undefined, args) });
  } catch (error) {
    postMessage({ refusal: (error as Error).message });
  }
});
