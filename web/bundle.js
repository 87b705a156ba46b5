// Puts the page, its scripts, the examples and the WebAssembly into one file.
// Usage: node web/bundle.js WASM OUTPUT

import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import zopfli from "@gfx/zopfli";
import { buildSync } from "esbuild";
import { split } from "./split/split.js";

const ROOT = dirname(import.meta.dirname);
const PLAYER = "src/draw/replay/player";

/** @type {(path: string) => string} */
const read = (path) => readFileSync(join(ROOT, path), "utf8");

/**
 * @param {string} entry
 * @param {string} [globalName] The variable that gets its exports.
 */
function bundle(entry, globalName) {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "iife",
    globalName,
    target: "es2022",
    write: false,
    metafile: true,
    loader: { ".py": "text" },
  });
  // `<!--` could keep a script's element from ending. It stands only in strings and patterns, where this means the same.
  return { text: outputFiles[0].text.replaceAll("<!--", "\\x3c!--"), inputs: Object.keys(metafile.inputs) };
}

/**
 * An example's files without its goldens, which an edit would leave out of date.
 * @param {{ name: string, folder: string }} example
 */
function withFiles({ name, folder }) {
  const root = join(ROOT, folder);
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).sort().map((path) => join(root, path));
  const files = paths
    .filter((path) => statSync(path).isFile() && !/\.(out|err|pyc)$/.test(path))
    .map((path) => ({ path: relative(root, path).replaceAll(sep, "/"), text: readFileSync(path, "utf8") }));
  return { name, files };
}

/**
 * The licences of the packages that a bundle holds, which ask to travel with it.
 * @param {string[]} inputs
 */
function licences(inputs) {
  const packages = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const texts = [...packages].sort().map((folder) => {
    const file = readdirSync(join(ROOT, folder)).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.replace(/.*node_modules\//, "")}\n${file ? read(`${folder}/${file}`) : ""}`;
  });
  return [`paintscript\n${read("LICENSE-MIT")}`, ...texts].join("\n").replaceAll("--", "- -");
}

/**
 * Node's own gzip makes a page that is 4% larger.
 * @type {(contents: Buffer | string) => Promise<string>}
 */
const packed = async (contents) =>
  Buffer.from(await zopfli.gzipAsync(Buffer.from(contents), { numiterations: 10 })).toString("base64");

const [wasm, output] = process.argv.slice(2);
const script = bundle("web/src/main.ts", "paintscript");
const [editor, markdown] = ["editor", "markdown"].map((part) => bundle(`web/src/${part}.ts`, "loadedPart"));
const examples = JSON.parse(read("web/examples.json")).map(withFiles);
const { core, patch } = split(readFileSync(wasm), examples);
/** @type {Record<string, string>} */
const slots = {
  style: bundle("web/page.css").text,
  stage: read(`${PLAYER}/stage.html`),
  panels: read(`${PLAYER}/panels.html`),
  controls: read(`${PLAYER}/controls.html`),
  contents: JSON.stringify({ examples }).replaceAll("<", "\\u003c"),
  worker: bundle("web/src/worker.ts").text,
  joiner: bundle("web/src/joiner.ts").text,
  core: await packed(core),
  patch: await packed(patch),
  script: script.text,
  editor: await packed(editor.text),
  markdown: await packed(markdown.text),
  licences: licences([script, editor, markdown].flatMap(({ inputs }) => inputs)),
};
const page = read("web/page.html").replace(/{{(\w+)}}/g, (_, slot) => slots[slot]);
mkdirSync(dirname(output), { recursive: true });
writeFileSync(output, page);
console.log(`${output}: ${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB`);
