// The library gives the same results in WebAssembly as natively.

/** @import { Page } from "playwright-core" */
/** @import { Carried, Outcome, Trial } from "../../web/src/protocol.js" */
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { test } from "node:test";
import { openFile, paintscript, scratch } from "./harness.js";
import { ROOT, TEACHERS_PAGE, opened, press, says, settled, teachersPage, text, write } from "./studio.js";

/** @param {string} folder */
function pathsIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return entries.map((entry) => join(entry.parentPath, entry.name)).filter((path) => !path.includes("__pycache__"));
}

/**
 * All the runs share one instance, so that whatever one leaves behind meets the next.
 * @param {Page} page
 * @param {Carried[]} files
 * @param {Partial<Trial>} [choices]
 * @returns {Promise<Outcome>}
 */
function run(page, files, choices) {
  const usual = { program: "solution", grid: null, seed: 0, takesLessonInput: true, typed: null, wants: "stdout" };
  const request = JSON.stringify({ work: { name: "test", files }, ...usual, ...choices });
  return page.evaluate(`(globalThis.engine ??= new Engine()).ask("run", ${request})`);
}

test("every golden gives the same bytes", async (t) => {
  const page = await teachersPage(t);
  const goldens = ["tests", "examples"].flatMap((top) => pathsIn(join(ROOT, top))).filter((path) => path.endsWith(".out"));
  const differing = [];
  for (const golden of goldens) {
    const [stem, isSolution] = [basename(golden, ".out"), basename(dirname(golden)) === "solution"];
    const [folder, name] = [join(golden, isSolution ? "../.." : ".."), stem.split(".")[0]];
    const own = (/** @type {string} */ ending) => [stem, name].map((it) => it + ending).find((it) => existsSync(join(folder, it)));
    const paths = pathsIn(folder).filter((path) => !path.endsWith(".out"));
    let files = paths.map((path) => ({ path: relative(folder, path), bytes: readFileSync(path, "base64") }));
    const [input, level] = [own(".in"), own(".level")];
    if (level) {
      const request = JSON.stringify({ files: files.filter(({ path }) => path === level) });
      files = await page.evaluate(`new Engine().ask("open", ${request}).then(({ files }) => files)`);
    }
    if (input) files.push({ path: "main.in", bytes: readFileSync(join(folder, input), "base64") });
    const { stdout } = await run(page, files, { entry: level ? "main.py" : `${name}.py`, grid: own(".grid") ?? null });
    if (stdout !== readFileSync(golden, "utf8")) differing.push(relative(ROOT, golden));
  }
  t.diagnostic(`${goldens.length} goldens`);
  assert.ok(goldens.length > 50);
  assert.deepEqual(differing, []);
});

/**
 * Opens the page again on the work that it kept, and tells whether the library's core was too little for that.
 * @param {Page} page
 */
async function needsWholeAtReload(page) {
  await page.reload();
  await settled(page);
  return page.evaluate("globalThis.neededWhole");
}

test("the core alone paints the examples, and other work waits for the whole library", async (t) => {
  const page = await teachersPage(t);
  await page.addInitScript(`globalThis.neededWhole = false;
    Worker = class extends Worker {
      constructor(script) {
        super(script);
        this.addEventListener("message", ({ data }) => (globalThis.neededWhole ||= "needsWhole" in data));
      }
    };`);
  assert.equal(await needsWholeAtReload(page), false);
  await press(page, "Examples");
  await press(page, "Pixel art");
  await opened(page, "Pixel art");
  assert.equal(await needsWholeAtReload(page), false);

  // Deep calls go on to a new stack, where a failure is not thrown to the worker.
  const deep = "def f(n):\n    return f(n - 1) if n else 7 ** 30 % 1000\nprint(f(900))\n";
  for (const [code, printed] of [["import re\nprint(re.sub('a+', 'b', 'caat'))\n", "cbt\n"], [deep, "249\n"]]) {
    await write(page, code);
    assert.equal(await needsWholeAtReload(page), true);
    assert.deepEqual([await text(page, "#console"), await text(page, "#problems")], [printed, ""]);
  }
});

test("a worker that starts before the whole library is there waits for it", async (t) => {
  const page = await teachersPage(t);
  await page.addInitScript(`addEventListener("DOMContentLoaded", () => (globalThis.engine = new Engine()).ask("start", {}))`);
  await page.reload();
  assert.equal((await run(page, [{ path: "main.py", text: "print(6 * 7)" }])).stdout, "42\n");
});

test("a file that is cut short says so when a program needs the rest", async (t) => {
  const folder = scratch(t, { "page.html": readFileSync(TEACHERS_PAGE).subarray(0, -500_000) });
  const page = await openFile(t, join(folder, "page.html"));
  await says(page, "#problems", "cut short");
  await write(page, "import re\nprint(re.sub('a+', 'b', 'caat'))\n");
  await says(page, "#problems", "cut short");
});

test("numbers past 32 bits and deep recursion do as they do natively", async (t) => {
  const page = await teachersPage(t);
  const program = readFileSync(join(import.meta.dirname, "edges.py"), "utf8");
  const native = paintscript(scratch(t, { "main.py": program }), ["run", "main.py"]);
  const { stdout, error } = await run(page, [{ path: "main.py", text: program }]);
  assert.deepEqual([native.status, error], [0, null]);
  assert.equal(stdout, native.stdout);
});

test("the limits hold, and the next run is none the worse", async (t) => {
  const page = await teachersPage(t);
  const settings = { path: "paintscript.toml", text: "version = 1\n[limits]\nmax-steps = 0\ntimeout = 1\nmax-memory = 8\nmax-output = 1\n" };
  const programs = {
    "s of time": "n = 0\nwhile True: n += 1",
    "of memory": "a = []\nwhile True: a.append(str(a[-1:])[:99] + 'a' * 999)",
    "of output": "for n in range(10 ** 9): print('a' * 9999)",
    "nest too deeply": "import sys\nsys.setrecursionlimit(10 ** 6)\ndef f(n): return n and 1 + f(n - 1)\nf(900_000)",
  };
  for (const [words, text] of Object.entries(programs)) {
    const { error } = await run(page, [settings, { path: "main.py", text }]);
    assert.ok(error?.message.includes(words), `${words}: ${error?.message}`);
    assert.equal((await run(page, [{ path: "main.py", text: "print(6 * 7)" }])).stdout, "42\n");
  }
});
