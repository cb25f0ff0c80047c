/** The tags of all figures. */
export const figureTags: string[] = [];

/** Leaves a tag alone if it is taken, so that a page may load the script twice. */
export function register(tag: string, element: CustomElementConstructor): void {
  if (!customElements.get(tag)) customElements.define(tag, element);
}

export function define(tag: `kriglet-${string}`, figure: CustomElementConstructor): void {
  figureTags.push(tag);
  register(tag, figure);
}
