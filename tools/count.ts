import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

/** Passed, failed and skipped tests in a JSON report of Vitest or GoogleTest. */
function readCounts(file: string): number[] {
  const report = JSON.parse(readFileSync(file, 'utf8'));
  if ('numPassedTests' in report) return [report.numPassedTests, report.numFailedTests, report.numPendingTests];
  return [report.tests - report.failures - report.disabled, report.failures, report.disabled];
}

/** Prints each report's counts, then their sum. */
export function countTests(files: string[]): void {
  const counts = files.map(readCounts);
  const describe = ([passed, failed, skipped]: number[]) => `${passed} passed, ${failed} failed, ${skipped} skipped`;
  files.forEach((file, i) => console.log(`${basename(file, '.json')} tests (${describe(counts[i])})`));
  console.log(describe([0, 1, 2].map((kind) => counts.reduce((sum, each) => sum + each[kind], 0))));
}
