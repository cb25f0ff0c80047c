// Usage: npm run bench -- [--host node,chromium,firefox] [--entry direct,worker] [part of a case's name...]
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { loadIn, round, startTable } from './hosts.js';

const { values: flags, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: {
    host: { type: 'string', default: 'node,chromium,firefox' },
    entry: { type: 'string', default: 'direct,worker' },
  },
});

const columns = {
  case: 40,
  n: 6,
  'ms at n': 0,
  'at 10 n': 0,
  growth: 7,
  'at most': 0,
  'worker, n': 0,
  'worker, 10 n': 0,
  'peak MB': 0,
};

for (const name of flags.host.split(',')) {
  const host = await loadIn(name, 'measure.js');
  console.log(`\n## ${host.version}, ${cpus()[0].model}\n`);
  const print = startTable(columns);
  for (const each of await host.get('names')) {
    if (filters.length > 0 && !filters.some((filter) => each.includes(filter))) continue;
    try {
      const { n, growth, direct = [], worker = [], bytes } = await host.get('measure', each, flags.entry.split(','));
      const [small, large] = direct.length > 0 ? direct : worker;
      // Under a millisecond, the clock and the caches decide the ratio.
      const alarm = large > 1 && large / small > 1.5 * growth ? '! ' : '';
      const times = (pair) => [round(pair[0]), round(pair[1])];
      print(
        each,
        n,
        ...times(direct),
        alarm + round(large && large / small),
        round(growth),
        ...times(worker),
        round(bytes && bytes / 1e6),
      );
    } catch (error) {
      print(each, `failed: ${error.message.split('\n')[0]}`);
      process.exitCode = 1;
    }
  }
  const untimed = await host.get('untimed');
  if (untimed.length > 0) console.log(`\nNot timed here: ${untimed.join(', ')}.`);
  await host.close();
}
