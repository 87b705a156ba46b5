// Cuts the library into its core, which is enough to paint the usual lesson, and a patch that makes the core whole.

/** @import { Work } from "../src/protocol.js" */
import { layoutOf, sized, stretchesOf, withBodies } from "./functions.js";
import { usage } from "./usage.js";

/** No locals, `unreachable`, `end`. That is valid for a function of any type, and throws if it is called. */
const STUB = sized(Buffer.from([0, 0, 0x0b]));

/**
 * @param {Buffer} wasm
 * @param {Work[]} lessons What the core must be able to paint.
 */
export function split(wasm, lessons) {
  const whole = layoutOf(wasm);
  const isUsed = usage(whole, lessons);
  const core = stretchesOf(withBodies(whole, whole.bodies.map((body, index) => (isUsed[index] ? body : STUB))));
  return { core: Buffer.concat(core), patch: patchBetween(core, stretchesOf(whole)) };
}

/**
 * In the form that web/src/joiner.ts reads.
 * @param {Buffer[]} from
 * @param {Buffer[]} to Each takes the place of the stretch of `from` with its index.
 */
function patchBetween(from, to) {
  const edits = [{ kept: 0, dropped: 0, added: 0 }];
  for (const [index, old] of from.entries()) {
    const isKept = old === to[index];
    if (isKept && edits[edits.length - 1].dropped > 0) edits.push({ kept: 0, dropped: 0, added: 0 });
    const edit = edits[edits.length - 1];
    if (isKept) edit.kept += old.length;
    else [edit.dropped, edit.added] = [edit.dropped + old.length, edit.added + to[index].length];
  }
  const numbers = [Buffer.concat(to).length, edits.length, ...edits.flatMap(({ kept, dropped, added }) => [kept, dropped, added])];
  const table = Buffer.alloc(4 * numbers.length);
  numbers.forEach((value, index) => table.writeUInt32LE(value, 4 * index));
  return Buffer.concat([table, ...to.filter((stretch, index) => stretch !== from[index])]);
}
