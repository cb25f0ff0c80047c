// Seeded surveys of a random field on the unit square (or interval).

export function random(seed) {
  let state = Math.imul(seed, 2654435761) >>> 0 || 1;
  const uniform = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, normal };
}

/** A unit-variance Matérn field (2·nu a whole number, or Infinity for RBF) as a sum of random cosines. */
export function field({ uniform, normal }, { dimensions, nu, lengthScale }) {
  const waves = Array.from({ length: 600 }, () => {
    const spread = nu === Infinity ? 1 : Math.sqrt(2 * nu) / Math.hypot(...Array.from({ length: 2 * nu }, normal));
    const frequency = Array.from({ length: dimensions }, () => (normal() * spread) / lengthScale);
    return { frequency, phase: 2 * Math.PI * uniform() };
  });
  const wave = ({ frequency, phase }, point) => Math.cos(frequency.reduce((sum, f, d) => sum + f * point[d], phase));
  return (point) => Math.sqrt(2 / waves.length) * waves.reduce((sum, w) => sum + wave(w, point), 0);
}

export function survey(rng, { n, dimensions = 2, nu = 0.5, lengthScale = 0.15, noiseVariance = 0.1 }) {
  const truth = field(rng, { dimensions, nu, lengthScale });
  const x = Array.from({ length: Math.round(n) }, () => Array.from({ length: dimensions }, rng.uniform));
  return { x, y: x.map((point) => truth(point) + Math.sqrt(noiseVariance) * rng.normal()), truth };
}

/** Cell centres of a side × side grid on the unit square, the northern row first. */
export function cells(side) {
  return Array.from({ length: side * side }, (_, i) => [
    ((i % side) + 0.5) / side,
    1 - (Math.floor(i / side) + 0.5) / side,
  ]);
}
