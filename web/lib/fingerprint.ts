/** A 96-bit hash of some arrays' bytes, for cache keys and for noticing damage. It does not resist forgery. */
export function fingerprint(arrays: readonly ArrayBufferView[]): string {
  let [a, b, c] = [0x243f6a88, 0x13198a2e, 0x03707344];
  function mix(word: number) {
    a = Math.imul(a ^ word, 0x9e3779b1);
    a ^= a >>> 15;
    b = Math.imul(b + a, 0x85ebca6b);
    b ^= b >>> 13;
    c = Math.imul(c ^ b, 0xc2b2ae35) + word;
    c ^= c >>> 16;
  }
  for (const { buffer, byteOffset, byteLength } of arrays) {
    const words = new Int32Array(buffer, byteOffset, byteLength >> 2);
    for (let i = 0; i < words.length; i++) mix(words[i]);
    new Uint8Array(buffer, byteOffset + 4 * words.length, byteLength & 3).forEach(mix);
    mix(byteLength);
  }
  return [a, b, c].map((lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
}
