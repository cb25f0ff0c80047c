import { expect } from 'vitest';

/** Each entry of `published` is a number as it was printed, which the figure must match to within `slack` last digits. */
export function expectPrinted(numbers, published: Record<string, string>, slack = 1) {
  for (const [name, printed] of Object.entries(published)) {
    const lastDigit = 10 ** -(printed.split('.')[1]?.length ?? 0);
    const message = `${name} is ${numbers[name]}, and should be ${printed}`;
    expect.soft(Math.abs(numbers[name] - Number(printed)), message).toBeLessThan(slack * lastDigit);
  }
}

/** The lesson's prose, on one line. */
export const proseOf = (page): Promise<string> => page.$eval('main', (main) => main.innerText.replace(/\s+/g, ' '));
