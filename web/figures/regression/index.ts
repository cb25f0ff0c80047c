import { define } from '../kit/index.js';
import { CurveFit } from './curve-fit.js';

define('kriglet-curve-fit', CurveFit);
