// Finds which of the library's functions it takes to paint some lessons, by painting them.

/** @import { Jobs, Work } from "../src/protocol.js" */
/** @import { Layout } from "./functions.js" */
import { number, startingWith, stretchesOf, withBodies } from "./functions.js";

const I32_CONST = 0x41;
const I32_STORE8 = [0x3a, 0, 0];

/**
 * Whether each function is called.
 * @param {Layout} layout
 * @param {Work[]} lessons
 */
export function usage(layout, lessons) {
  // Each function sets the byte at its own index. That is the far end of the stack, which no lesson reaches.
  const marking = layout.bodies.map((body, index) => startingWith(body, [I32_CONST, ...number(index), I32_CONST, 1, ...I32_STORE8]));
  const module = new WebAssembly.Module(Buffer.concat(stretchesOf(withBodies(layout, marking))));
  // The page keeps a lesson as it was opened, so what opening it calls does not count.
  const [opener, { ask, memoryAt }] = [instantiate(module), instantiate(module)];
  ask("start", {});
  for (const { files } of lessons) {
    const work = opener.ask("open", { files });
    const { grids } = ask("survey", { work });
    for (const grid of grids?.length ? grids : [null]) {
      for (const program of /** @type {const} */ (["solution", "main"])) {
        const trial = { work, program, grid, seed: 0, takesLessonInput: true, typed: "" };
        ask("run", { ...trial, wants: "recording" });
        ask("run", { ...trial, wants: "scene" });
      }
    }
  }
  return Array.from(memoryAt(0, marking.length), Boolean);
}

/**
 * As web/src/worker.ts does, but with no clock and no chance, so that every build gives the same page.
 * @param {WebAssembly.Module} module
 */
function instantiate(module) {
  let [request, response] = [Buffer.alloc(0), ""];
  /** @type {WebAssembly.Imports} */
  const ours = {
    system: { now: () => 0, random: () => 0, admits_run: () => true, switch_stack: (/** @type {number} */ work) => resume(work) },
    page: {
      read: (/** @type {number} */ start) => memoryAt(start, request.length).set(request),
      write: (/** @type {number} */ start, /** @type {number} */ length) => (response = memoryAt(start, length).toString()),
    },
  };
  for (const { module: group, name } of WebAssembly.Module.imports(module)) (ours[group] ??= {})[name] ??= () => {};
  const { memory, respond, resume } = Object(new WebAssembly.Instance(module, ours).exports);
  /** @type {(start: number, length: number) => Buffer} */
  const memoryAt = (start, length) => Buffer.from(memory.buffer, start, length);

  /** @type {<Job extends keyof Jobs>(job: Job, fields: Jobs[Job][0]) => Jobs[Job][1]} */
  const ask = (job, fields) => {
    request = Buffer.from(JSON.stringify({ job, ...fields }));
    respond(request.length);
    const { answer, problem } = JSON.parse(response);
    if (problem) throw new Error(`An example cannot be painted: ${problem.message}`);
    return answer;
  };
  return { ask, memoryAt };
}
