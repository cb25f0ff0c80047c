import type { Intake } from './files/intake.js';
import type { Display, Roles, Work } from './settings.js';
import type { Tasks } from './tasks.js';

/** What every step is given. */
export interface Bench {
  readonly work: Work;
  readonly tasks: Tasks;
  change(changes: Partial<Work>): void;
  /** Starts the modelling afresh. */
  setRoles(changes: Partial<Roles>): void;
  setDisplay(changes: Partial<Display>): void;
  take(intake: Intake): void;
}
