// The teacher's page: writing a program, watching it, and drawing its grids.

import assert from "node:assert/strict";
import { dirname } from "node:path";
import { test } from "node:test";
import { paintscript } from "./harness.js";
import { PAINTER, STREET, opened, press, report, saved, says, settled, squaresIn, teachersPage, text, write } from "./studio.js";

test("it opens on a painting, and every example runs", async (t) => {
  const page = await teachersPage(t);
  assert.match(await text(page, "#painters"), /Painter 1 at/);
  assert.match(await report(page, "Check"), /The solution passes every check/);
  await press(page, "Examples");
  const names = await page.locator(".menu button").allTextContents();
  await page.keyboard.press("Escape");
  for (const name of names.reverse()) {
    await press(page, "Examples");
    await press(page, name);
    await opened(page, name);
    assert.deepEqual([await text(page, "#problems"), await text(page, "#narration")], ["", "The program has finished."], name);
  }
});

test("the painting follows the typing on every grid, and stays while a line is half written", async (t) => {
  const page = await teachersPage(t, STREET);
  assert.deepEqual(await squaresIn(page, "#grids canvas", [3, 4], "255,0,0"), [1, 2]);
  await write(page, STREET["solution/main.py"].replace("red", "blue"));
  assert.deepEqual(await squaresIn(page, "#grids canvas", [3, 4], "0,0,255"), [1, 2]);
  await page.keyboard.type("if");
  await says(page, "#problems", "SyntaxError at solution/main.py:6");
  assert.match(await text(page, "#painting.stale #painters"), /at \(1, 0\)/);
  assert.match(await text(page, "#narration"), /no painting of the latest code/);

  await write(page, `${PAINTER}p.move()\np.move()\n`);
  assert.deepEqual(await page.locator("#grids strong").allTextContents(), ["✗ stops", ""]);
  await page.locator("#grids button").last().click();
  await says(page, "#problems", "On main.grid: INVALID_MOVE");
  assert.match(await text(page, "#painters"), /at \(2, 0\)/);

  await press(page, "Show me");
  await says(page, "#problems", /main\.py:4: INVALID_MOVE/);
  assert.equal(await text(page, "#status"), "The solution on main.grid");
});

test("errors and warnings are marked in the right file, with their help", async (t) => {
  const page = await teachersPage(t, { ...STREET, "custom.py": "def go(p):\n    '🙂'; p.mvoe()\n" });
  await write(page, `${PAINTER}import custom\np.turn_left\ncustom.go(p)\n`);
  assert.match(await text(page, ".cm-lintRange-warning"), /turn_left/);
  assert.match(await text(page, "#problems"), /turn_left\(\).*AttributeError at custom\.py:2.*custom\.go\(p\).*move/s);
  await page.getByRole("button", { name: "Show me" }).last().click();
  assert.equal(await text(page, "#files .faulty[aria-pressed=true]"), "custom.py");
  assert.match((await page.locator(".cm-lintRange-error").allTextContents()).join(""), /^(p\.)?mvoe(\(\))?$/);
});

test("missing brackets are listed before the error that they cause", async (t) => {
  const page = await teachersPage(t, STREET);
  await write(page, `${PAINTER}while p.can_move:\n    p.move()\n`);
  assert.match(await text(page, "#problems li"), /Add the brackets: p\.can_move\(\)/);
  assert.match(await text(page, "#problems li:nth-child(2)"), /INVALID_MOVE/);
});

test("a painter's methods complete", async (t) => {
  const page = await teachersPage(t, STREET);
  await write(page, PAINTER);
  await page.keyboard.type("p.turn");
  await page.getByRole("option", { name: "turn_left" }).click();
  await says(page, "#painters", "facing north");
});

test("stepping follows a helper file in the editor", async (t) => {
  const page = await teachersPage(t, { ...STREET, "custom.py": "def go(p):\n    p.move()\n" });
  await write(page, `${PAINTER}import custom\ncustom.go(p)\n`);
  await press(page, "Step back");
  assert.deepEqual([await text(page, "#files [aria-pressed=true]"), await text(page, "[aria-current]")], ["custom.py", "    p.move()"]);
  await page.keyboard.press("Home");
  assert.equal(await text(page, "#painters"), "");
  await page.keyboard.press("Space");
  await says(page, "#narration", "has finished");
});

test("input() is answered in the console, with the same chance throughout", async (t) => {
  const program = "import random\nprint(random.random())\ntry:\n    a = input('A? ')\nexcept BaseException:\n    a = 0\nprint(int(a) + int(input()))\n";
  const page = await teachersPage(t, { "main.py": program });
  await press(page, "Run");
  await page.locator("#answer:focus").waitFor();
  const start = await text(page, "#console");
  assert.match(start, /^0\.\d+\n.*A\? $/);
  for (const answer of ["20", "22"]) {
    await page.keyboard.type(`${answer}\n`);
    await says(page, "#console", answer);
  }
  assert.equal(await text(page, "#console"), `${start}20\n22\n42\n`);
  assert.equal(await page.isVisible("#input"), false);
});

test("an endless loop leaves the page alive, and meets the lesson's limit", async (t) => {
  const page = await teachersPage(t, { "main.py": "", "paintscript.toml": "version = 1\n[limits]\nmax-steps = 0\ntimeout = 0\n" });
  const endless = "n = 0\nwhile True:\n    n += 1\n";
  await page.locator(".cm-content").focus();
  await page.keyboard.insertText(endless);
  await page.getByRole("button", { name: "Stop" }).press("Enter");
  await says(page, "#status", "Stopped");
  await page.reload();
  await page.getByRole("button", { name: "Stop" }).waitFor();
  await says(page, ".cm-content", "while True");
  await page.getByRole("button", { name: "Stop" }).press("Enter");
  await page.locator(".cm-content:focus").press("Enter");
  await says(page, "#status", "Still running");
  await write(page, "print('alive')");
  assert.equal(await text(page, "#console"), "alive\n");

  await press(page, "paintscript.toml");
  await write(page, "version = 1\n[limits]\nmax-steps = 5000\n");
  await press(page, "main.py");
  await write(page, endless);
  assert.match(await text(page, "#problems"), /more than 5000 steps.*closer to its end\. To allow more, raise max-steps under \[limits\]/);
  assert.match(await text(page, "#counter"), /^Step (\d+,\d{3}) of \1$/);
});

test("typing ends an endless loop on a grid that is not on the board", async (t) => {
  const page = await teachersPage(t, { ...STREET, "paintscript.toml": "version = 1\n[limits]\nmax-steps = 0\ntimeout = 0\n" });
  await page.locator(".cm-content").press("ControlOrMeta+End");
  await page.keyboard.insertText("n = p.get_my_paint()\nprint(n)\nwhile n < 98:\n    n -= 1\n");
  await says(page, "#status", "Still running");
  assert.match(await text(page, "#console"), /98/);
  await write(page, STREET["solution/main.py"].replace("red", "blue"));
  assert.deepEqual(await squaresIn(page, "#grids canvas", [3, 4], "0,0,255"), [1, 2]);
});

test("a grid is drawn by mouse and by keyboard, and the command line reads it", async (t) => {
  const page = await teachersPage(t, { "main.py": `${PAINTER}p.world.grid.print_grid()\n` });
  /** While a grid is drawn, the page shows the run's start. @param {RegExp} output */
  async function prints(output) {
    await press(page, "Edit grid");
    await says(page, "#console", output);
    await press(page, "Edit grid");
    assert.doesNotMatch(await text(page, "#console"), output);
  }
  await press(page, "New grid");
  await says(page, "#status", "main.grid");
  assert.equal(await page.isVisible("#grids"), false);
  await page.getByLabel("Size").fill("3");
  await page.keyboard.press("Enter");
  await prints(/^0,0,0\n0,0,0\n0,0,0\n/);
  const side = await page.$eval("#board", (canvas) => canvas.clientWidth);
  await page.click("#board", { position: { x: side * 0.85, y: side * 0.2 } });
  await prints(/^0,0,x\n/);
  for (const key of ["ArrowDown", "ArrowDown", "7", "ArrowRight", "c", "ArrowDown", "w"]) await page.keyboard.press(key);
  await prints(/7,x,0\n0,x,0/);
  await press(page, "Undo");
  await prints(/7,x,0\n0,0,0/);
  await press(page, "As text");
  assert.deepEqual(await page.locator(".cm-line").allTextContents(), [". . #", "7 C .", ". . .", ""]);
  const zip = await saved(t, page, "Save zip");
  assert.match(paintscript(dirname(zip), ["run", zip]).stdout, /0,0,x\n7,x,0\n0,0,0\n/);
});

test("the keys go to the board to draw, and to the code for a grid's text", async (t) => {
  const page = await teachersPage(t, { "main.py": "", "main.grid": ".\n" });
  await page.locator("#edit-grid").press("Enter");
  for (const key of ["ArrowDown", "7"]) await page.keyboard.press(key);
  await says(page, "#narration", "a bucket of 7");
  const badge = () => page.$eval("canvas#board", (/** @type {HTMLCanvasElement} */ canvas) => {
    return canvas.getContext("2d")?.getImageData(canvas.width * 0.8, canvas.width * 0.12, canvas.width * 0.08, canvas.width * 0.2).data.join();
  });
  const picked = await badge();
  await page.locator("#grid-text").press("Enter");
  assert.equal(await text(page, ".cm-content:focus"), "7");
  assert.ok(picked === (await badge()), "the mark on the picked square covers the bucket's number");
});

test("files are added, renamed and deleted by keyboard alone", async (t) => {
  const page = await teachersPage(t, { "main.py": "import tools\n" });
  await page.locator(".cm-content").focus();
  // Past the list of problems, and its one button.
  for (const key of ["Escape", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.getByLabel("helper file").fill("MAIN.py");
  await page.keyboard.press("Enter");
  assert.ok(await page.isVisible("dialog input:invalid"));
  await page.getByLabel("helper file").fill("tool.py");
  await page.keyboard.press("Enter");
  await page.locator(".cm-content[aria-label='tool.py']:focus").waitFor();
  await page.keyboard.insertText("print('helped')");
  await page.locator("#change-file").press("Enter");
  await page.getByLabel("Its name").fill("tools.py");
  await page.keyboard.press("Enter");
  await says(page, "#console", "helped");
  await page.locator("#change-file").press("Enter");
  for (const question of ["tools.py", "Delete tools.py?"]) {
    await page.getByRole("dialog", { name: question, exact: true }).getByRole("button", { name: "Delete" }).press("Enter");
  }
  await says(page, "#problems", "tools");
  assert.deepEqual(await page.locator("#files button").allTextContents(), ["main.py"]);
});

test("it fits a phone and a projector, and follows the dark setting", async (t) => {
  const page = await teachersPage(t, undefined, { viewport: { width: 360, height: 640 }, colorScheme: "dark" });
  for (const part of ["#board", "#play"]) {
    assert.ok(await page.$eval(part, (element) => element.getBoundingClientRect().bottom <= innerHeight), part);
  }
  const heights = await page.$$eval("#grids button", (buttons) => buttons.map((button) => button.clientHeight));
  assert.equal(heights[1], heights[0], "main.long.grid takes two lines");
  await press(page, "Edit grid");
  await report(page, "Check");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(18, 21, 28)");
  await page.setViewportSize({ width: 1024, height: 768 });
  await settled(page);
  assert.deepEqual(await page.$eval("html", (html) => [html.scrollWidth, html.scrollHeight]), [1024, 768]);
  assert.ok((await page.$eval("#slider", (slider) => slider.clientWidth)) > 200);
});
