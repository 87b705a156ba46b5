// The pages that `grade` writes: for the class, and for each student.

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions } from "playwright-core" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { PAGE, openPage } from "./harness.js";

/** @type {(color: string) => string} */
const paints = (color) => `from neighborhood import Painter\nPainter(1, 1, "east", 1).paint("${color}")\n`;

const HOSTILE = "</pre></script><script>alert(1)</script><img src=x onerror=alert(2)>";
const HOSTILE_NAME = "<img src=x onerror=alert(3)>";

const FILES = {
  "lesson/main.grid": ". . C\n. . .\n# . .\n",
  "lesson/solution/main.py": paints("red"),
  "class/ada.py": paints("red"),
  "class/bo.py": paints("blue"),
  "class/cy.py": paints("blue"),
  [`class/${HOSTILE_NAME}.py`]: `raise ValueError("${HOSTILE}")\n`,
};

/**
 * @param {TestContext} t
 * @param {BrowserContextOptions} [options]
 */
async function classPage(t, options) {
  const command = ["grade", "lesson", "class", "--format", "html", "-o", PAGE];
  const { page, status } = await openPage(t, FILES, command, options);
  assert.equal(status, 0);
  return page;
}

test("identical results are one group, with expected beside actual", async (t) => {
  const group = (await classPage(t)).locator("section.failed");
  assert.deepEqual(await group.locator("summary").allTextContents(), ["bo", "cy"]);
  const [expected, actual] = await group.locator("figure").all();
  assert.equal(await expected.locator('[fill="#ff0000"]').count(), 1);
  assert.equal(await actual.locator('[fill="#0000ff"]').count(), 1);
  // Artwork has a size only if the page's sprite sheet defines it.
  assert.ok((await actual.locator('[href="#art-cone"]').boundingBox())?.width);
});

test("a student's code is a click or a key away", async (t) => {
  const page = await classPage(t);
  const [bo, cy] = await page.locator("section.failed details").all();
  assert.doesNotMatch(await bo.innerText(), /import Painter/);
  await bo.locator("summary").click();
  assert.match(await bo.innerText(), /import Painter/);
  await cy.locator("summary").press("Enter");
  assert.match(await cy.innerText(), /import Painter/);
});

test("hostile names, code and messages stay text", async (t) => {
  const page = await classPage(t);
  const student = page.locator("section.error details");
  assert.equal(await student.locator("summary").textContent(), HOSTILE_NAME);
  assert.ok((await student.textContent())?.includes(HOSTILE));
  assert.equal(await page.locator("img, script").count(), 0);
});

test("it fits a phone", async (t) => {
  const page = await classPage(t, { viewport: { width: 360, height: 700 } });
  await page.locator("section.error summary").click();
  await page.locator(".roster summary").click();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("a click enlarges a picture", async (t) => {
  const figure = (await classPage(t)).locator("section.failed figure").last();
  const width = async () => (await figure.boundingBox())?.width ?? 0;
  const before = await width();
  await figure.click();
  assert.ok((await width()) > 2 * before);
});

test("a feedback page plays its replay", async (t) => {
  const files = { ...FILES, [`class/${PAGE.replace("html", "py")}`]: paints("blue") };
  const { page } = await openPage(t, files, ["grade", "lesson", "class", "--feedback", "."]);
  await page.frameLocator("iframe").getByText("import Painter").waitFor();
  assert.equal(await page.locator("section.failed figure").count(), 2);
});
