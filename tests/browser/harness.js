// Runs the binary in a scratch folder, and opens the page that it writes.

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions } from "playwright-core" */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** What the commands under test must write. */
export const PAGE = "page.html";
/** In milliseconds. Tests wait on conditions, so this only bounds a failure. */
const PATIENCE = 120_000;

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

/**
 * A folder with these files, which lasts as long as the test.
 * @param {TestContext} test
 * @param {Record<string, string | Buffer>} files
 */
export function scratch(test, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "paintscript-"));
  test.after(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/**
 * @param {string} folder
 * @param {string[]} command
 */
export function paintscript(folder, command, input = "") {
  const options = { cwd: folder, input, maxBuffer: 1 << 30 };
  return spawnSync(process.env.PAINTSCRIPT ?? "paintscript", command, { ...options, encoding: "utf8" });
}

/**
 * Fails the test if the page logs an error, opens one of the browser's own dialogs or asks for anything but itself.
 * @param {TestContext} test
 * @param {string} path
 * @param {BrowserContextOptions} [options]
 */
export async function openFile(test, path, options) {
  const url = pathToFileURL(path).href;
  /** @type {string[]} */
  const problems = [];
  const context = await browser.newContext({ offline: true, ...options });
  context.setDefaultTimeout(PATIENCE);
  context.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  context.on("weberror", (error) => problems.push(error.error().message));
  context.on("dialog", (dialog) => problems.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  context.on("request", (request) => {
    // A worker's script is a blob in memory.
    if (request.url() !== url && !request.url().startsWith("blob:")) problems.push(`request: ${request.url()}`);
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/**
 * Runs a command that writes `PAGE`, and opens that.
 * @param {TestContext} test
 * @param {Record<string, string>} files
 * @param {string[]} command
 * @param {BrowserContextOptions & { input?: string }} [options]
 */
export async function openPage(test, files, command, { input = "", ...options } = {}) {
  const folder = scratch(test, files);
  const { status } = paintscript(folder, command, input);
  const path = join(folder, PAGE);
  return { page: await openFile(test, path, options), status, bytes: statSync(path).size };
}
