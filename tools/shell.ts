import { spawnSync } from 'node:child_process';
import { fromRoot } from './paths.js';

/** Prints a line that stands out from a compiler's output. */
export function announce(message: string): void {
  console.log(`\n== ${message}`);
}

/** Ends the script with a message and no stack trace. */
export function fail(message: string): never {
  console.error(`\n${message}`);
  process.exit(1);
}

/** Runs a program at the top of the checkout, with its output shown, and ends the script if it fails. */
export function run(program: string, args: string[], remedy = ''): void {
  const { status, error } = spawnSync(program, args, { cwd: fromRoot(), stdio: 'inherit' });
  if (status !== 0) fail(`${program} ${error ? `did not start (${error.message})` : 'failed'}. ${remedy}`);
}
