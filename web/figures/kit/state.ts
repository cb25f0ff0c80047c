import { KrigletError } from '../../lib/index.js';

/** For each setting that has one, its range `{ min, max }` or its allowed values. */
export type Limits<State> = {
  readonly [Key in keyof State]?: { readonly min: number; readonly max: number } | readonly State[Key][];
};

export const attributeName = (key: string): string => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** JSON where it can be read as such, and otherwise the text itself. */
function parseSetting(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function refuse(key: string, expected: string, value: unknown): never {
  throw new KrigletError('invalid-option', `The setting "${key}" must be ${expected}, not ${JSON.stringify(value)}.`);
}

/** Checks settings that come from outside. A default of null stands for a setting of any type. */
export function checked<State extends object>(settings: unknown, defaults: State, limits: Limits<State>) {
  if (typeof settings !== 'object' || settings === null) refuse('value', 'an object', settings);
  for (const [name, value] of Object.entries(settings)) {
    if (!Object.hasOwn(defaults, name)) {
      const known = Object.keys(defaults).join(', ');
      throw new KrigletError('invalid-option', `This figure has no setting "${name}". It has: ${known}.`);
    }
    const key = name as keyof State;
    const [standard, limit] = [defaults[key], limits[key]];
    if (standard === null && value === null) continue;
    if (standard !== null && typeof value !== typeof standard) refuse(name, `of type ${typeof standard}`, value);
    if (!limit) continue;
    if (!('min' in limit)) {
      if (!limit.includes(value)) refuse(name, `one of ${limit.join(', ')}`, value);
    } else if (!(value >= limit.min && value <= limit.max)) refuse(name, `from ${limit.min} to ${limit.max}`, value);
  }
  return settings as Partial<State>;
}

/** The settings that an element's attributes give: all in `value`, or each under its own name. */
export function attributeSettings(element: Element, defaults: object): unknown {
  const whole = parseSetting(element.getAttribute('value') ?? '{}');
  if (typeof whole !== 'object') return whole;
  const single = Object.entries(defaults).flatMap(([key, standard]) => {
    const text = element.getAttribute(attributeName(key));
    if (text === null) return [];
    return [[key, typeof standard === 'string' ? text : text === '' || parseSetting(text)]];
  });
  return { ...whole, ...Object.fromEntries(single) };
}

/** The entries of `state` that differ from `base`. */
export function changes<State extends object>(state: State, base: State): Partial<State> {
  const differs = ([key, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(base[key as keyof State]);
  return Object.fromEntries(Object.entries(state).filter(differs)) as Partial<State>;
}

/** The page's fragment holds `id=JSON` for each shared figure that the reader has changed. */
function fragment(): URLSearchParams {
  return new URLSearchParams([...new URLSearchParams(location.hash.slice(1))].filter(([, value]) => value));
}

export function addressSettings(id: string): unknown {
  return parseSetting(fragment().get(id) ?? '{}');
}

export function addressWith(id: string, settings: object): string {
  const entries = fragment();
  if (Object.keys(settings).length) entries.set(id, JSON.stringify(settings));
  else entries.delete(id);
  const address = new URL(location.href);
  address.hash = entries.toString();
  return address.href;
}
