import * as worker from './node_modules/kriglet/dist/esm/kriglet-worker.js';
import * as direct from './node_modules/kriglet/dist/esm/kriglet.js';
import './gradient.js';
import './outcome.js';

globalThis.outcome = globalThis.computeOutcome(direct, worker);
