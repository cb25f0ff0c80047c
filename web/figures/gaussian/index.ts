import { define } from '../kit/index.js';
import { Conditioning } from './conditioning.js';
import { KernelAlgebra } from './kernel-algebra.js';
import { KernelDraws } from './kernel-draws.js';
import { SeasonalForecast } from './seasonal-forecast.js';
import { TwoValues } from './two-values.js';

define('kriglet-two-values', TwoValues);
define('kriglet-kernel-draws', KernelDraws);
define('kriglet-conditioning', Conditioning);
define('kriglet-kernel-algebra', KernelAlgebra);
define('kriglet-seasonal-forecast', SeasonalForecast);
