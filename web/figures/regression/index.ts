import { define } from '../kit/index.js';
import { BandCoverage } from './band-coverage.js';
import { CurveFit } from './curve-fit.js';
import { KernelSum } from './kernel-sum.js';
import { LengthProfile } from './length-profile.js';
import { LikelihoodSurface } from './likelihood-surface.js';
import { WiderBand } from './wider-band.js';

define('kriglet-curve-fit', CurveFit);
define('kriglet-kernel-sum', KernelSum);
define('kriglet-likelihood-surface', LikelihoodSurface);
define('kriglet-length-profile', LengthProfile);
define('kriglet-wider-band', WiderBand);
define('kriglet-band-coverage', BandCoverage);
