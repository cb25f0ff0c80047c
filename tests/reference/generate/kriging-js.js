// The variogram dictionary, against the curves of kriging.js.
// Its curves level off at nugget + (sill - nugget) / range, so the `sill` given to it here is chosen to make that 4.8.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const peer = require('@sakitam-gis/kriging');
const { version } = require('@sakitam-gis/kriging/package.json');

const [nugget, partialSill, range, convention] = [0.8, 4, 2.5, 'kriging.js'];
const lags = [0.3, 1, 2.4, 6];
const curves = {
  exponential: peer.variogramExponential,
  gaussian: peer.variogramGaussian,
  spherical: peer.variogramSpherical,
};
const near = (path, equals) => ({ path, equals, abs: 1e-8, rel: 1e-8 });

const steps = Object.keys(curves).flatMap((model) => [
  { let: model, call: 'fromVariogramModel', args: [{ model, nugget, partialSill, range, convention }] },
  { let: `${model}Curve`, call: 'semivariance', args: [`$${model}`, lags] },
  { let: `${model}Back`, call: 'toVariogramModel', args: [`$${model}`, { convention }] },
]);
const expect = Object.entries(curves).flatMap(([model, curve]) => [
  near(
    `${model}Curve`,
    lags.map((lag) => curve(lag, nugget, range, nugget + partialSill * range, 1 / 3)),
  ),
  near(`${model}Back.range`, range),
]);
const source = `@sakitam-gis/kriging ${version}: its variogram models`;
console.log(JSON.stringify({ name: 'dictionary-kriging.js', source, steps, expect }));
