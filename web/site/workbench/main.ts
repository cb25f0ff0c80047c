import { Workbench } from './workbench.js';

customElements.define('kriglet-workbench', Workbench);
