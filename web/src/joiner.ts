// A worker with one job: to make the whole library from its core and the patch that web/split writes.

import { gunzipped } from "./base64.js";
import type { FromJoiner, ToJoiner } from "./protocol.js";

/**
 * A patch has the result's length, the number of edits, and for each how many bytes to keep, to drop and to add.
 * Each number has 32 bits. The bytes to add follow.
 */
function patched(core: Uint8Array, patch: Uint8Array): Uint8Array<ArrayBuffer> {
  const table = new DataView(patch.buffer);
  let cursor = 0;
  const next = () => table.getUint32(4 * cursor++, true);
  const [whole, edits] = [new Uint8Array(next()), next()];
  let [inCore, inPatch, inWhole] = [0, 4 * (cursor + 3 * edits), 0];
  for (let edit = 0; edit < edits; edit++) {
    const [kept, dropped, added] = [next(), next(), next()];
    whole.set(core.subarray(inCore, inCore + kept), inWhole);
    whole.set(patch.subarray(inPatch, inPatch + added), inWhole + kept);
    inCore += kept + dropped;
    inPatch += added;
    inWhole += kept + added;
  }
  return whole;
}

const post = (message: FromJoiner) => postMessage(message);

onmessage = ({ data }: MessageEvent<ToJoiner>) => {
  Promise.all([gunzipped(data.core), gunzipped(data.patch)])
    .then(([core, patch]) => WebAssembly.compile(patched(core, patch)))
    .then((whole) => post({ whole }))
    .catch((cause) => post({ failure: `this file may be cut short, or memory is full: ${String(cause)}` }));
};
