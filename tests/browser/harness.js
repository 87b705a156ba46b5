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

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

/**
 * Fails the test if the page logs an error, opens a dialog or asks for anything but itself.
 * @param {TestContext} test
 * @param {Record<string, string>} files
 * @param {string[]} command
 * @param {BrowserContextOptions & { input?: string }} [options]
 */
export async function openPage(test, files, command, { input = "", ...options } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "paintscript-"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const binary = process.env.PAINTSCRIPT ?? "paintscript";
  const { status } = spawnSync(binary, command, { cwd: folder, input, stdio: ["pipe", "ignore", "ignore"] });
  const url = pathToFileURL(join(folder, PAGE)).href;

  /** @type {string[]} */
  const problems = [];
  const page = await browser.newPage({ offline: true, ...options });
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("dialog", (dialog) => problems.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => request.url() !== url && problems.push(`request: ${request.url()}`));
  test.after(async () => {
    await page.close();
    rmSync(folder, { recursive: true });
    assert.deepEqual(problems, []);
  });
  await page.goto(url);
  return { page, status, bytes: statSync(join(folder, PAGE)).size };
}
