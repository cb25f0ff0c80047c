// Compiled, never run: right calls must pass, and each marked line must fail.
import { fit, grid, predict, type Model } from 'kriglet';
import { figureTags } from 'kriglet/figures';
import { isolines } from 'kriglet/maps';
import * as worker from 'kriglet/worker';

const cells = grid({ extent: [0, 0, 1, 1], width: 2, height: 2 });
const model: Model<'matern'> = fit([0, 1], [1, 2]);
const later = await worker.fit([0, 1], [1, 2], { kernel: { type: 'periodic' }, signal: AbortSignal.timeout(1) });
const map = await worker.predict(model, cells, { onProgress: ({ fraction }) => fraction.toFixed() });
const checked = await worker.crossValidate(model, { folds: 5, signal: AbortSignal.timeout(1) });

export const used = [model.kernel.nu + later.kernel.period + checked.rmse, map.latent.variance, isolines, figureTags];

// @ts-expect-error: a misspelt option
fit([0], [0], { kernal: { type: 'rbf' } });
// @ts-expect-error: no such kernel
fit([0], [0], { kernel: { type: 'gauss' } });
// @ts-expect-error: a parameter of another kernel
fit([0], [0], { kernel: { type: 'rbf', nu: 2 } });
// @ts-expect-error: there is no bare variance
predict(model, [0]).variance.at(0);
// @ts-expect-error: no variance was asked for
predict(model, [0], { uncertainty: false }).latent.variance.at(0);
// @ts-expect-error: a synchronous call cannot be aborted
predict(model, [0], { signal: AbortSignal.timeout(1) });
// @ts-expect-error: a misspelt option, through the worker
await worker.crossValidate(model, { fold: 5 });
// @ts-expect-error: a promise is not its result
worker.predict(model, [0]).mean.at(0);
