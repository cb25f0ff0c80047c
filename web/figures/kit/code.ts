function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

/** JavaScript source for plain data, with numbers to seven digits. */
export function literal(value: unknown): string {
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : Number(value.toPrecision(7)));
  if (typeof value === 'string') return `'${JSON.stringify(value).slice(1, -1).replaceAll("'", "\\'")}'`;
  if (isList(value)) return `[${Array.from(value, literal).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  const entries = Object.entries(value)
    .filter(([, entry]) => entry !== undefined)
    .map(([key, entry]) => `${/^[a-z_]\w*$/i.test(key) ? key : literal(key)}: ${literal(entry)}`);
  return entries.length ? `{ ${entries.join(', ')} }` : '{}';
}

function dedent(text: string): string {
  const lines = text.replace(/^\n/, '').trimEnd().split('\n');
  const indent = lines[0].search(/\S|$/);
  return lines.map((line) => line.replace(new RegExp(`^ {0,${indent}}`), '')).join('\n');
}

/**
 * A complete module for "Show code": the import of `functions`, a constant for each entry of `data`, then `body`.
 * Each constant stays on one line, so that long data does not push the calls out of sight.
 */
export function program(functions: readonly string[], data: Readonly<Record<string, unknown>>, body: string): string {
  const constants = Object.entries(data).map(([name, value]) => `const ${name} = ${literal(value)};`);
  const head = `import { ${['init', ...functions].join(', ')} } from 'kriglet';\nawait init();`;
  return [head, constants.join('\n'), dedent(body)].filter(Boolean).join('\n\n');
}
