// The WebAssembly. Its core comes early in the page, and is enough for most first paintings. The rest can wait.

import { embedded, pageIsRead, startWorker } from "./embedded.js";
import type { FromJoiner, ToJoiner } from "./protocol.js";

export const packedCore = () => embedded("library-core");

export let needWhole: () => void;

/** Making it would slow the first painting, so that waits for `needWhole`. The first lint calls it, if no run has. */
export const whole = Promise.all([new Promise<void>((resolve) => (needWhole = resolve)), pageIsRead]).then(join);

function join(): Promise<WebAssembly.Module> {
  const joiner = startWorker("joiner-script");
  joiner.postMessage({ core: packedCore(), patch: embedded("library-patch") } satisfies ToJoiner);
  return new Promise<WebAssembly.Module>((resolve, reject) => {
    joiner.onmessage = ({ data }: MessageEvent<FromJoiner>) => ("whole" in data ? resolve(data.whole) : reject(new Error(data.failure)));
    joiner.onerror = joiner.onmessageerror = () => reject(new Error("the library did not arrive"));
  }).finally(() => joiner.terminate());
}
