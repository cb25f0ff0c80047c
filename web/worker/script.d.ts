/** A file bundled as the text of a classic script, by tools/plugin.ts. */
declare module '*?script' {
  const script: () => string;
  export default script;
}
