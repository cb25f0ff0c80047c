import { define } from '../kit/index.js';
import { Anisotropy } from './anisotropy.js';
import { Exceedance } from './exceedance.js';
import { Screening } from './screening.js';
import { Simulations } from './simulations.js';
import { Transform } from './transform.js';
import { TrendChoice } from './trend.js';
import { Validation } from './validation.js';
import { KrigingWeights } from './weights.js';

define('kriglet-transform', Transform);
define('kriglet-trend', TrendChoice);
define('kriglet-anisotropy', Anisotropy);
define('kriglet-kriging-weights', KrigingWeights);
define('kriglet-screening', Screening);
define('kriglet-cross-validation', Validation);
define('kriglet-simulations', Simulations);
define('kriglet-exceedance', Exceedance);
