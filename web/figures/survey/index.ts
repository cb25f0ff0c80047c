import { define } from '../kit/index.js';
import { SurveyMap } from './survey-map.js';

define('kriglet-survey-map', SurveyMap);
