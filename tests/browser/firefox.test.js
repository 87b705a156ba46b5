// The teacher's page opens and runs in Firefox.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { firefox } from "playwright-core";
import { PAINTER, TEACHERS_PAGE, report, settled, text, write } from "./studio.js";

test("it paints, checks and recurses in Firefox", async (t) => {
  // This channel drives an ordinary Firefox, over WebDriver BiDi.
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX });
  t.after(() => browser.close());
  // Firefox ESR cannot yet be told to pretend about these.
  const page = await browser.newPage({ colorScheme: null, contrast: null, forcedColors: null, reducedMotion: null });
  page.setDefaultTimeout(120_000);
  /** @type {string[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  await page.goto(pathToFileURL(TEACHERS_PAGE).href);
  await settled(page);
  assert.match(await report(page, "Check"), /passes every check/);
  await write(page, `${PAINTER}p.turn_left()\n`);
  assert.match(await text(page, "#painters"), /facing north/);
  await write(page, readFileSync(join(import.meta.dirname, "edges.py"), "utf8"));
  assert.match(await text(page, "#narration"), /has finished/);
  assert.deepEqual(problems, []);
});
