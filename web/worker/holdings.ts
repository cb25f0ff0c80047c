const budget = { bytes: 128 * 2 ** 20, entries: 64 };

/** The page's record of which observations one worker holds, the least recently used first. */
export class Holdings {
  readonly #bytes = new Map<string, number>();

  has(fingerprint: string): boolean {
    return this.#bytes.has(fingerprint);
  }

  /** Records that these observations are held and were just used. */
  touch(fingerprint: string, bytes: number): void {
    this.#bytes.delete(fingerprint);
    this.#bytes.set(fingerprint, bytes);
  }

  /** Forgets the oldest until the rest are within the budget, and returns them. The newest always stays. */
  trim(): string[] {
    const released: string[] = [];
    let total = [...this.#bytes.values()].reduce((sum, bytes) => sum + bytes, 0);
    for (const [fingerprint, bytes] of this.#bytes) {
      if (this.#bytes.size === 1 || (total <= budget.bytes && this.#bytes.size <= budget.entries)) break;
      this.#bytes.delete(fingerprint);
      released.push(fingerprint);
      total -= bytes;
    }
    return released;
  }
}
