// Finds and replaces the bodies of the functions in a WebAssembly file. All else in it stays as it is.

const HEADER_BYTES = 8;
const CODE_SECTION = 10;

/**
 * The file in consecutive stretches. `sizes` has those of the code section, and each of `bodies` starts with its own.
 * @typedef {{ before: Buffer, sizes: Buffer, bodies: Buffer[], after: Buffer }} Layout
 */

/**
 * A number in LEB128, and where it ends.
 * @param {Buffer} bytes
 * @param {number} at
 */
function readNumber(bytes, at) {
  let value = 0;
  for (let scale = 1; ; scale *= 128) {
    value += (bytes[at] & 127) * scale;
    if (bytes[at++] < 128) return { value, end: at };
  }
}

/** In LEB128, which reads the same as signed or as unsigned. @type {(value: number) => number[]} */
export const number = (value) => (value < 64 ? [value] : [(value & 127) | 128, ...number(value >>> 7)]);

/** @type {(bytes: Buffer) => Buffer} */
export const sized = (bytes) => Buffer.concat([Buffer.from(number(bytes.length)), bytes]);

/**
 * @param {Buffer} wasm
 * @returns {Layout}
 */
export function layoutOf(wasm) {
  /** @type {(at: number) => number} */
  const skipSized = (at) => readNumber(wasm, at).end + readNumber(wasm, at).value;
  let section = HEADER_BYTES;
  while (wasm[section] !== CODE_SECTION) {
    if (section >= wasm.length) throw new Error("The WebAssembly has no code.");
    section = skipSized(section + 1);
  }
  const count = readNumber(wasm, readNumber(wasm, section + 1).end);
  let at = count.end;
  const bodies = Array.from({ length: count.value }, () => wasm.subarray(at, (at = skipSized(at))));
  return { before: wasm.subarray(0, section + 1), sizes: wasm.subarray(section + 1, count.end), bodies, after: wasm.subarray(at) };
}

/** @type {(layout: Layout, bodies: Buffer[]) => Layout} */
export function withBodies(layout, bodies) {
  const count = number(bodies.length);
  const size = bodies.reduce((sum, body) => sum + body.length, count.length);
  return { ...layout, sizes: Buffer.from([...number(size), ...count]), bodies };
}

/** @type {(layout: Layout) => Buffer[]} */
export const stretchesOf = ({ before, sizes, bodies, after }) => [before, sizes, ...bodies, after];

/**
 * @param {Buffer} body
 * @param {number[]} instructions
 */
export function startingWith(body, instructions) {
  const start = readNumber(body, 0).end;
  // The locals come first, in groups of a count and a type.
  const groups = readNumber(body, start);
  let at = groups.end;
  for (let group = 0; group < groups.value; group++) at = readNumber(body, at).end + 1;
  return sized(Buffer.concat([body.subarray(start, at), Buffer.from(instructions), body.subarray(at)]));
}
