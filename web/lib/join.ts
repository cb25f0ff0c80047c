import { isRecord, withinMemory } from './checks.js';
import type { Warning } from './types/inputs.js';
import type { MeanPrediction } from './types/prediction.js';

/** Puts a prediction of `count` targets together from parts, which may come in any order. */
export function joinParts(count: number) {
  const columns = {};
  const warnings: { first: number; warning: Warning }[] = [];

  function place(whole: Record<string, unknown>, part: object, first: number): void {
    for (const [name, value] of Object.entries(part)) {
      if (value instanceof Float64Array) ((whole[name] ??= new Float64Array(count)) as Float64Array).set(value, first);
      else if (isRecord(value)) place((whole[name] ??= {}) as typeof whole, value, first);
    }
  }

  return {
    /** Adds the part whose first target is `first`. */
    add(part: MeanPrediction, first: number): void {
      withinMemory(() => place(columns, part, first));
      warnings.push(...part.warnings.map((warning) => ({ first, warning })));
    },
    /** With the first warning of each kind. */
    result(): MeanPrediction {
      const ordered = warnings.sort((a, b) => a.first - b.first).map(({ warning }) => warning);
      const distinct = ordered.filter(({ code }, index) => ordered.findIndex((other) => other.code === code) === index);
      return { ...(columns as MeanPrediction), warnings: distinct };
    },
  };
}
