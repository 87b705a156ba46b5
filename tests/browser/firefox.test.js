// The teacher's page opens and runs in Firefox. Playwright drives only a Firefox of its own, so Puppeteer does this.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const PAGE = process.env.PAINTSCRIPT_PAGE ?? join(import.meta.dirname, "../../dist/paintscript.html");

test("it paints, checks and recurses in Firefox", async (t) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX, timeout: 120_000 });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  /** @type {string[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(String(error)));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  /** @type {(ready: string, selector: string) => Promise<string>} */
  const textOnce = async (ready, selector) => {
    await page.waitForSelector(`${ready}[aria-busy=false]`);
    return page.$eval(selector, (element) => element.textContent ?? "");
  };

  await page.goto(pathToFileURL(PAGE).href);
  assert.match(await textOnce("#painting", "#painters"), /Painter 1 at \(3, 0\)/);
  await page.click("#check");
  assert.match(await textOnce("#report", "#report-title"), /passes every check/);

  await page.waitForSelector(".cm-content");
  await page.focus(".cm-content");
  await page.keyboard.type("print(6 * 7)\n");
  assert.equal(await textOnce("#painting", "#console"), "42\n");

  const files = [{ path: "main.py", text: readFileSync(join(import.meta.dirname, "edges.py"), "utf8") }];
  const trial = { work: { name: "", files }, program: "main", seed: 0, takesLessonInput: true, wants: "stdout" };
  const stdout = await page.evaluate(`new Engine().ask("run", ${JSON.stringify(trial)}).then((it) => it.stdout)`);
  assert.match(String(stdout), /990 990 990\nmaximum recursion depth exceeded\n$/);
  assert.deepEqual(problems, []);
});
