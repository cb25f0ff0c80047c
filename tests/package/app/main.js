import * as direct from 'kriglet';
import 'kriglet/figures';
import { toCsv } from 'kriglet/maps';
import * as worker from 'kriglet/worker';
import './gradient.js';
import './outcome.js';

toCsv({ a: [1] });
globalThis.outcome = globalThis.computeOutcome(direct, worker);
