// Times dist/paintscript.html beside Pyodide in one Chromium, and exits 1 if it misses a target.
// Usage: web/build && node benches/browser.js. CHROMIUM names the browser, if it is not /usr/bin/chromium.

/** @import { Page } from "puppeteer-core" */
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { loadavg } from "node:os";
import { basename, dirname, extname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import puppeteer from "puppeteer-core";

const ROOT = dirname(import.meta.dirname);
const OPENINGS = 5;
const ROUNDS = 3;
/** In milliseconds. A new window keeps the browser busy with its own toolbar for a while. */
const WINDOW_SETTLES = 3000;
/** Pyodide only has to print, though Python Lab would still have its painter to load. */
const PYODIDE_PAGE = `<script type="module">
import { loadPyodide } from "./pyodide.mjs";
globalThis.pyodide = await loadPyodide({ stdout: (line) => (globalThis.printed += line + "\\n") });
pyodide.runPython("print(1)");
performance.mark("printed");
</script>`;

// Pyodide cannot load from a file, so both come from this computer's own memory.
const pyodideFolder = join(ROOT, "node_modules/pyodide");
const served = new Map(readdirSync(pyodideFolder).map((name) => [name, readFileSync(join(pyodideFolder, name))]));
served.set("paintscript.html", readFileSync(join(ROOT, "dist/paintscript.html")));
served.set("pyodide.html", Buffer.from(PYODIDE_PAGE));
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm" };
const server = createServer(({ url = "" }, response) => {
  response.writeHead(200, { "Content-Type": TYPES[extname(url)] ?? "text/plain" }).end(served.get(basename(url)));
}).listen(0, "127.0.0.1");
await once(server, "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
// Playwright always has the browser copy each response for its inspector, which slows both pages as they load.
const browser = await puppeteer.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--no-sandbox"],
  networkEnabled: false,
  defaultViewport: { width: 1280, height: 720 },
  protocolTimeout: 0,
});

/** @type {(numbers: number[]) => number} */
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/**
 * Opens a page in a new window, with nothing cached.
 * @param {string} name
 */
async function open(name) {
  const page = await (await browser.createBrowserContext()).newPage();
  await setTimeout(WINDOW_SETTLES);
  await page.goto(`http://127.0.0.1:${port}/${name}`, { timeout: 0 });
  return page;
}

/**
 * The time from opening a page to the end of one of its marks or measures. Nothing polls meanwhile.
 * @param {Page} page
 * @param {string} name
 * @returns {Promise<number>}
 */
function timeTo(page, name) {
  return page.evaluate((name) => new Promise((resolve) => {
    const look = () => performance.getEntriesByName(name).forEach((it) => resolve(it.startTime + it.duration));
    new PerformanceObserver(look).observe({ entryTypes: ["mark", "measure"] });
    look();
  }), name);
}

/** The two take turns, so that a busy spell of the machine slows both. */
async function openings() {
  const times = [];
  while (times.length < OPENINGS) {
    const ours = await open("paintscript.html");
    const [painted, editable] = [await timeTo(ours, "repaint"), await timeTo(ours, "editor")];
    await ours.browserContext().close();
    const theirs = await open("pyodide.html");
    times.push({ painted, editable, printed: await timeTo(theirs, "printed") });
    await theirs.browserContext().close();
  }
  return times;
}

/**
 * How long it takes, and what it printed.
 * @param {Page} page
 * @param {string} run
 * @returns {Promise<{ time: number, printed: string }>}
 */
async function timed(page, run) {
  return Object(await page.evaluate(`(async () => {
    const start = performance.now();
    const output = await (${run});
    return { time: performance.now() - start, printed: output };
  })()`));
}

/** From the start of a run until every grid is drawn, for each of 21 keystrokes. @param {Page} page */
async function repaints(page) {
  const times = [];
  await timeTo(page, "editor");
  await page.focus(".cm-content");
  for (let keystroke = 0; keystroke < 21; keystroke++) {
    await page.keyboard.press("Enter");
    await page.waitForSelector("#painting[aria-busy=false]");
    times.push(await page.evaluate(() => performance.getEntriesByName("repaint")[0].duration));
  }
  return times;
}

const starts = await openings();
const [painted, editable, printed] = /** @type {const} */ (["painted", "editable", "printed"]).map((key) => median(starts.map((it) => it[key])));
const ours = await open("paintscript.html");
const repaint = await repaints(ours);
const theirs = await open("pyodide.html");
await timeTo(theirs, "printed");

const rows = [];
for (const name of readdirSync(join(ROOT, "benches/programs")).filter((name) => name.endsWith(".py"))) {
  const text = readFileSync(join(ROOT, "benches/programs", name), "utf8");
  const work = { name, files: [{ path: "main.py", text }] };
  const request = { work, program: "main", grid: null, seed: 0, takesLessonInput: true, typed: null, wants: "stdout" };
  let [ourTime, theirTime] = [Infinity, Infinity];
  // They take turns here too, and the best round counts, since noise only adds.
  for (let round = 0; round < ROUNDS; round++) {
    const one = await timed(ours, `(globalThis.engine ??= new Engine()).ask("run", ${JSON.stringify(request)}).then((it) => it.stdout)`);
    const other = await timed(theirs, `globalThis.printed = "", pyodide.runPython(${JSON.stringify(text)}, { globals: pyodide.toPy({ __name__: "__main__" }) }), printed`);
    assert.equal(one.printed, other.printed, name);
    [ourTime, theirTime] = [Math.min(ourTime, one.time), Math.min(theirTime, other.time)];
  }
  rows.push({ program: name, "paintscript, ms": Math.round(ourTime), "Pyodide, ms": Math.round(theirTime), ratio: Number((theirTime / ourTime).toFixed(2)) });
}
console.log(`${await browser.version()}, load ${loadavg()[0].toFixed(1)}`);
await browser.close();
server.close();

console.table(rows);
console.log(`The code can be edited after ${editable.toFixed(0)} ms`);
const megabytes = (served.get("paintscript.html")?.length ?? 0) / 1e6;
const speed = Math.exp(rows.reduce((sum, { ratio }) => sum + Math.log(ratio), 0) / rows.length);
/** @type {[string, boolean][]} */
const results = [
  [`The file is ${megabytes.toFixed(2)} MB (at most 4)`, megabytes <= 4],
  [`The first painting takes ${painted.toFixed(0)} ms, and Pyodide's first result ${printed.toFixed(0)}: ${(printed / painted).toFixed(1)} times (at least 10)`, printed >= 10 * painted],
  [`Pure Python is ${speed.toFixed(2)} times as fast, as a geometric mean (at least 1.5)`, speed >= 1.5],
  [`A repaint takes ${median(repaint).toFixed(0)} ms, and the slowest ${Math.max(...repaint).toFixed(0)} (at most 50)`, median(repaint) <= 50],
];
for (const [words, isMet] of results) console.log(`${isMet ? "met   " : "MISSED"} ${words}`);
process.exitCode = results.every(([, isMet]) => isMet) ? 0 : 1;
