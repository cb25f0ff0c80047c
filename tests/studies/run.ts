// Prints one study's figures: tsx tests/studies/run.ts <name>. README.md lists the names.
import { init } from 'kriglet';

const rounded = (values) =>
  [values]
    .flat()
    .map((value) => Number(value.toPrecision(5)))
    .join(' ');

await init();
const { study } = await import(`./${process.argv[2]}.js`);
for (const [name, figures] of study()) {
  const entries = Object.entries(figures).map(([figure, value]) => `${figure} ${rounded(value)}`);
  console.log(`${name}: ${entries.join(', ')}`);
}
