// The site's own copy of the figures, which carries the lessons' data.
import { provideExamples } from '../figures/index.js';
import { exampleTexts } from './examples.js';

provideExamples(exampleTexts);
