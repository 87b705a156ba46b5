// Holds the WebAssembly, away from the page's own thread, and answers one request at a time.

import { gunzipped } from "./base64.js";
import type { FromWorker, ToWorker } from "./protocol.js";

interface Exports {
  memory: WebAssembly.Memory;
  respond(length: number): void;
  resume: (work: number) => void;
}

/** Memory never shrinks, so an instance that has grown past this is let go. */
const MAX_KEPT_BYTES = 256 << 20;
/** In milliseconds. A request that took longer is not worth making again as a rehearsal. */
const MAX_REHEARSED_TIME = 250;

let receiveWhole: (library: WebAssembly.Module) => void;
const whole = new Promise<WebAssembly.Module>((resolve) => (receiveWhole = resolve));
/** Stands in for the whole library, until it lacks a function or the whole comes. */
let core: Promise<WebAssembly.Module> | null = null;
const rehearsals: string[] = [];
let instance: Exports | null = null;
/** The request in hand. */
let exchange = { request: new Uint8Array(), response: "", runs: 0, refused: new Set<number>() };

const post = (message: FromWorker) => postMessage(message);
const memoryAt = (start: number, length: number) => new Uint8Array(instance!.memory.buffer, start >>> 0, length >>> 0);

const ours: WebAssembly.Imports = {
  system: {
    now: () => performance.timeOrigin + performance.now(),
    random: Math.random,
    switch_stack: switchStack,
    admits_run: () => !exchange.refused.has(++exchange.runs),
  },
  page: {
    read: (start: number) => memoryAt(start, exchange.request.length).set(exchange.request),
    write: (start: number, length: number) => (exchange.response = new TextDecoder().decode(memoryAt(start, length))),
    progress: (done: number, total: number) => post({ progress: [done, total] }),
  },
};

/** The zip crate brings imports for its encryption, which we never use. */
const unused = new Proxy({}, { get: (_, name: string) => () => fail(`${name} was called`) });
const imports = new Proxy(ours, { get: (_, module: string) => ours[module] ?? unused });

function fail(message: string): never {
  throw new Error(message);
}

/** A `promising` call starts at once, on a stack of its own. The library sees for itself if the work did not end. */
function switchStack(work: number): void {
  const { resume } = instance!;
  const { promising } = WebAssembly as { promising?: (call: typeof resume) => (work: number) => Promise<void> };
  if (promising) promising(resume)(work).catch(() => {});
  else resume(work);
}

/**
 * A full call stack or a panic leaves the instance unusable. A new one then does the request again, and reports the
 * run that it happened in as unsupported, so one student's program cannot end the grading of a class. A failure in the
 * core refuses no run: the whole library does the request again.
 */
async function respond(request: string): Promise<string> {
  exchange = { request: new TextEncoder().encode(request), response: "", runs: 0, refused: new Set() };
  for (;;) {
    instance ??= (await WebAssembly.instantiate(await (core ?? whole), imports)).exports as unknown as Exports;
    try {
      exchange.runs = 0;
      const start = performance.now();
      instance.respond(exchange.request.length);
      if (core && performance.now() - start < MAX_REHEARSED_TIME) rehearsals.push(request);
      if (instance.memory.buffer.byteLength > MAX_KEPT_BYTES) instance = null;
      return exchange.response;
    } catch (cause) {
      instance = null;
      if (core) post({ needsWhole: true });
      else if (exchange.runs === 0 || exchange.refused.has(exchange.runs)) throw cause;
      else exchange.refused.add(exchange.runs);
      core = null;
    }
  }
}

/** The browser compiles each function of the whole afresh as it is first called, which a keystroke should not wait for. */
async function leaveCore(): Promise<void> {
  if (core) core = instance = null;
  for (const request of rehearsals.splice(0)) await respond(request);
}

let queue = Promise.resolve();
function enqueue(task: () => Promise<void>): void {
  queue = queue.then(task).catch((cause) => post({ failure: String(cause) }));
}

onmessageerror = () => post({ failure: "the library did not reach its worker" });
onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ("core" in data) {
    core = gunzipped(data.core).then((bytes) => new WebAssembly.Module(bytes));
  } else if ("whole" in data) {
    receiveWhole(data.whole);
    enqueue(leaveCore);
  } else {
    enqueue(async () => post({ response: await respond(data.request) }));
  }
};
