const files = import.meta.glob<string>('../../examples/data/*.csv', { query: '?raw', import: 'default', eager: true });

/** The text of each example table, by its file's name without the extension. */
export const exampleTexts: Readonly<Record<string, string>> = Object.fromEntries(
  Object.entries(files).map(([path, text]) => [path.slice(path.lastIndexOf('/') + 1, -'.csv'.length), text]),
);
