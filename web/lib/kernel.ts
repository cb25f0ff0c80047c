// Between the caller's kernels and the core's, whose parameters stand in one list.
import type { CoreCovariance, CoreKernel, CoreParameter } from '#core';
import { checkChoice, checkOptions, describe, fail, isList, isRecord } from './checks.js';
import { kernelFamilies } from './engine.js';
import { addParameter } from './parameters.js';
import type { FittedKernel, KernelType } from './types/kernel.js';

const MAX_DEPTH = 8;
export const MAX_PARAMETERS = 200;

/** The shapes that are fixed, not estimated, when left out. */
const DEFAULT_SHAPES: Record<string, number | undefined> = { matern: 1.5 };

/** A kernel as the core takes it, and the way back from its parameters' values. */
interface ReadKernel {
  node: CoreKernel;
  fitted(values: ArrayLike<number>): object;
}

type Given = Readonly<Record<string, unknown>>;

function readLeaf(path: string, given: Given, type: string, parameters: CoreParameter[], unit?: number): ReadKernel {
  const { isScaled, shape, isIntrinsic: isPower } = kernelFamilies().get(type)!;
  checkOptions(path, given, [
    'type',
    'variance',
    ...(isScaled ? ['lengthScale'] : []),
    ...(isScaled || isPower ? ['anisotropy'] : []),
    ...(shape ? [shape] : []),
  ]);
  const add = (name: string, value: unknown) => addParameter(parameters, `${path}.${name}`, value);
  const orElse = (value: unknown, fallback?: number) => (value === undefined ? fallback : value);
  const node: CoreKernel = { type, variance: add('variance', orElse(given.variance, unit)) };
  const { lengthScale, anisotropy } = given;
  const isEach = isList(lengthScale);
  if (isEach && (lengthScale.length === 0 || lengthScale.length > MAX_PARAMETERS)) {
    fail('invalid-parameter', `${path}.lengthScale has ${lengthScale.length} entries, and needs one a dimension.`);
  }
  if (isScaled) {
    node.lengthScales = isEach
      ? Array.from(lengthScale, (each, d) => add(`lengthScale.${d}`, each))
      : [add('lengthScale', lengthScale)];
  }
  if (shape) node.shape = add(shape, orElse(given[shape], DEFAULT_SHAPES[type]));
  if (anisotropy !== undefined) {
    checkOptions(`${path}.anisotropy`, anisotropy, ['angle', 'ratio']);
    node.angle = add('anisotropy.angle', (anisotropy as Given).angle);
    node.ratio = add('anisotropy.ratio', (anisotropy as Given).ratio);
  }

  function fitted(values: ArrayLike<number>) {
    const kernel: Record<string, unknown> = { type, variance: values[node.variance!] };
    const lengthScales = node.lengthScales?.map((place) => values[place]);
    if (lengthScales) kernel.lengthScale = isEach ? lengthScales : lengthScales[0];
    if (node.shape !== undefined) kernel[shape] = values[node.shape];
    if (node.angle !== undefined) kernel.anisotropy = { angle: values[node.angle], ratio: values[node.ratio!] };
    return kernel;
  }
  return { node, fitted };
}

function refuseSize(): never {
  return fail(
    'limit-exceeded',
    `A kernel may nest ${MAX_DEPTH} deep and have ${MAX_PARAMETERS} parameters. Flatten or simplify it.`,
  );
}

/** Adds a kernel's leaves to `count`. It stops at the limits, since shared terms make a vast tree of few objects. */
function countLeaves(kernel: unknown, depth = 0, count = 0): number {
  if (depth > MAX_DEPTH || count >= MAX_PARAMETERS) refuseSize();
  if (!isRecord(kernel) || !Array.isArray(kernel.terms) || kernel.terms.length === 0) return count + 1;
  for (const term of kernel.terms) count = countLeaves(term, depth + 1, count);
  return count;
}

/** Whether a term of a product can take on its scale: it has a variance that the caller asks to estimate or leaves out. */
function carriesScale(term: unknown, isAsked: boolean): boolean {
  if (!isRecord(term)) return false;
  if (!Array.isArray(term.terms)) return isAsked ? isRecord(term.variance) : term.variance === undefined;
  return term.terms.some((inner) => carriesScale(inner, isAsked));
}

/** `unit` is the value of a variance that is left out, where another term of a product carries the scale. */
function readNode(path: string, given: unknown, parameters: CoreParameter[], unit?: number): ReadKernel {
  if (!isRecord(given))
    fail('invalid-option', `${path} must be an object such as { type: 'matern' }, not ${describe(given)}.`);
  if (parameters.length > MAX_PARAMETERS) refuseSize();
  const families = kernelFamilies();
  if (families.has(given.type as string)) return readLeaf(path, given, given.type as string, parameters, unit);
  const type = checkChoice(`${path}.type`, given.type, [...families.keys(), 'sum', 'product']);
  checkOptions(path, given, ['type', 'terms']);
  if (!Array.isArray(given.terms) || given.terms.length === 0) {
    fail('invalid-option', `${path}.terms must be an array of at least one kernel, not ${describe(given.terms)}.`);
  }
  const carrierOf = (isAsked: boolean) => (given.terms as unknown[]).findIndex((term) => carriesScale(term, isAsked));
  const carrier = type === 'sum' ? 0 : carrierOf(true) >= 0 ? carrierOf(true) : carrierOf(false);
  const terms = Array.from(given.terms, (term, index) => {
    // In a sum that does not carry the scale, the first variance is 1 and the others are estimated beside it.
    const own = type === 'sum' ? (index === 0 ? unit : undefined) : index === carrier ? unit : 1;
    return readNode(`${path}.terms.${index}`, term, parameters, own);
  });
  return {
    node: { type, terms: terms.map(({ node }) => node) },
    fitted: (values) => ({ type, terms: terms.map((term) => term.fitted(values)) }),
  };
}

export interface ReadCovariance {
  spec: CoreCovariance;
  fitted<T extends KernelType>(values: ArrayLike<number>): { kernel: FittedKernel<T>; noiseVariance: number };
}

export function readCovariance(
  kernel: unknown = { type: 'matern' },
  noiseVariance?: unknown,
  hasNoise = true,
): ReadCovariance {
  const parameters: CoreParameter[] = [];
  countLeaves(kernel);
  const { node, fitted } = readNode('kernel', kernel, parameters);
  const noise = hasNoise ? addParameter(parameters, 'noiseVariance', noiseVariance) : undefined;
  return {
    spec: { parameters, kernel: node, noise },
    fitted: <T extends KernelType>(values: ArrayLike<number>) => ({
      kernel: fitted(values) as FittedKernel<T>,
      noiseVariance: noise === undefined ? 0 : values[noise],
    }),
  };
}

export function isIntrinsic({ type, terms }: CoreKernel): boolean {
  return terms?.some(isIntrinsic) ?? kernelFamilies().get(type)!.isIntrinsic;
}

/** The fewest dimensions that a kernel can have. */
export function leastDimensions({ terms = [], lengthScales = [], angle }: CoreKernel): number {
  return Math.max(angle === undefined ? 1 : 2, lengthScales.length, ...terms.map(leastDimensions));
}
