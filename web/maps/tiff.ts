/** A TIFF field: ASCII text, or numbers of the array's type. */
export type Field = string | Uint16Array | Uint32Array | Float64Array;

const STRIP_OFFSETS = 273;
const STRIP_BYTE_COUNTS = 279;
const HEADER_BYTES = 8;
const ENTRY_BYTES = 12;

/** Field types, by the size of one value: ASCII, SHORT, LONG and DOUBLE. */
const TYPES: Record<number, number> = { 1: 2, 2: 3, 4: 4, 8: 12 };

/** A little-endian TIFF 6.0 file of one image: the header, the strips, the fields' values, and then their directory. */
export function encodeTiff(fields: Record<number, Field>, strips: Float64Array[]): Uint8Array<ArrayBuffer> {
  const blocks: [offset: number, data: ArrayBufferView][] = [];
  let end = HEADER_BYTES;
  function append(data: ArrayBufferView): number {
    blocks.push([end, data]);
    const offset = end;
    end += data.byteLength + (data.byteLength % 2);
    return offset;
  }

  const all: Record<number, Field> = {
    ...fields,
    [STRIP_OFFSETS]: Uint32Array.from(strips, append),
    [STRIP_BYTE_COUNTS]: Uint32Array.from(strips, (strip) => strip.byteLength),
  };
  // Integer keys are listed in rising order, as a directory must be.
  const entries = Object.entries(all).map(([tag, field]) => {
    const values = typeof field === 'string' ? new TextEncoder().encode(`${field}\0`) : field;
    const entry = new Uint8Array(ENTRY_BYTES);
    entry.set(bytesOf(Uint16Array.of(Number(tag), TYPES[values.BYTES_PER_ELEMENT])));
    entry.set(bytesOf(Uint32Array.of(values.length)), 4);
    entry.set(bytesOf(values.byteLength <= 4 ? values : Uint32Array.of(append(values))), 8);
    return entry;
  });
  const directory = append(Uint16Array.of(entries.length));
  entries.forEach(append);
  append(Uint32Array.of(0));

  const file = new Uint8Array(end);
  file.set([0x49, 0x49, 42, 0, ...bytesOf(Uint32Array.of(directory))]);
  for (const [offset, data] of blocks) file.set(bytesOf(data), offset);
  return file;
}

/** Typed arrays are little-endian wherever WebAssembly runs. */
const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) => new Uint8Array(buffer, byteOffset, byteLength);
