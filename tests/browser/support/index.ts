export { launch, watchErrors } from './launch.js';
export { serve } from './server.js';
export { browserNames, openTab } from './tab.js';
