import { define } from '../kit/index.js';
import { Accuracy } from './accuracy.js';
import { Gap } from './gap.js';
import { LargeMap } from './large-map.js';
import { OrderLoss } from './order-loss.js';
import { Ordering } from './ordering.js';
import { Screening } from './screening.js';
import { Timing } from './timing.js';

define('kriglet-likelihood-timing', Timing);
define('kriglet-nearest-few', Screening);
define('kriglet-ordering', Ordering);
define('kriglet-order-loss', OrderLoss);
define('kriglet-vecchia-error', Accuracy);
define('kriglet-gap-filling', Gap);
define('kriglet-large-map', LargeMap);
