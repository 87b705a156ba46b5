// The page that `run --replay` writes.

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { PAGE, openPage } from "./harness.js";

const LESSON = {
  "main.grid": "1 . C\n. . .\n. . .\n",
  "main.py": `from neighborhood import Painter
import custom
p = Painter()
p.take_paint()
print("ready")
custom.advance(p, "red")
p.move()
`,
  "custom.py": `def advance(painter, color):
    if painter.can_move():
        painter.move()
        painter.paint(color)
`,
};

/**
 * @param {TestContext} t
 * @param {Record<string, string>} files
 * @param {{ flags?: string[], program?: string, input?: string } & BrowserContextOptions} [options]
 */
async function replay(t, files, { flags = [], program = "main.py", ...options } = {}) {
  const opened = await openPage(t, files, ["run", program, "--replay", PAGE, ...flags], options);
  await opened.page.getByText("Step 0 of").waitFor();
  return opened;
}

/** @type {(page: Page, selector: string) => Promise<string>} */
const text = async (page, selector) => (await page.textContent(selector)) ?? "";
/** @type {(page: Page) => Promise<number>} */
const step = async (page) => Number(await page.inputValue("#slider"));

/**
 * Steps forward until the narration says `words`.
 * @param {Page} page
 * @param {string} words
 */
async function stepTo(page, words) {
  while (!(await text(page, "#narration")).includes(words)) {
    const before = await step(page);
    await page.keyboard.press("ArrowRight");
    assert.notEqual(await step(page), before, `no step says "${words}"`);
  }
}

/**
 * The colour near a corner of the lesson's square (1, 0), clear of the painter.
 * @param {Page} page
 */
function paintedPixel(page) {
  return page.$eval("canvas", (canvas) => {
    const pixel = canvas.getContext("2d")?.getImageData(canvas.width * 0.39, canvas.height * 0.07, 1, 1);
    return pixel?.data.slice(0, 3).join();
  });
}

test("stepping follows the source into a helper file, and back", async (t) => {
  const { page } = await replay(t, LESSON);
  await stepTo(page, "can_move() answers True");
  assert.equal(await text(page, "#files [aria-pressed=true]"), "custom.py");
  assert.equal(await text(page, "[aria-current]"), "    if painter.can_move():");
  assert.match(await text(page, "#variables"), /color'red'/);
  assert.match(await text(page, "#painters"), /at \(0, 0\), facing east, 1 paint/);
  assert.equal(await text(page, "#console"), "ready\n");

  await stepTo(page, "paints (1, 0) red");
  assert.equal(await paintedPixel(page), "255,0,0");
  await page.getByLabel("Step back").click();
  assert.notEqual(await paintedPixel(page), "255,0,0");
  await page.keyboard.press("Home");
  assert.deepEqual([await text(page, "#console"), await text(page, "#painters")], ["", ""]);
});

test("typed input, every answer and each variable's painter are shown", async (t) => {
  const program = `from neighborhood import Painter
a, b = Painter(), Painter(2, 1)
name = input("Name? ")
print(b.get_x(), b.is_facing_north(), b.get_color(), a.get_direction())
`;
  const { page } = await replay(t, { ...LESSON, "main.py": program }, { input: "Ada" });
  await stepTo(page, "Reads “Ada”");
  assert.equal(await text(page, "#console"), "Name? Ada\n");
  assert.match(await text(page, "#variables"), /a<Painter painter-1>b<Painter painter-2>/);
  await stepTo(page, "get_x() answers 2. is_facing_north() answers False. get_color() answers None.");
  assert.match(await text(page, "#narration"), /get_direction\(\) answers 'east'/);
});

test("the error is shown at its line", async (t) => {
  const { page, status } = await replay(t, LESSON);
  assert.equal(status, 1);
  assert.match(await text(page, "#error"), /main\.py:7/);
  await page.keyboard.press("End");
  assert.match(await text(page, ".failed"), /^p\.move\(\).*INVALID_MOVE.*cone/s);
});

test("a syntax error is shown although no line ran", async (t) => {
  const { page } = await replay(t, { "main.py": "x = 1\nwhile x\n    pass\n" });
  assert.match(await text(page, ".failed"), /^while xSyntaxError/);
  assert.equal(await page.isVisible("#stage"), false);
});

test("a square leads to the step that painted it, by mouse and by keyboard", async (t) => {
  const { page } = await replay(t, LESSON);
  const side = await page.$eval("canvas", (canvas) => canvas.clientWidth);
  await page.click("canvas", { position: { x: side * 0.5, y: side * 0.2 } });
  assert.equal(await text(page, "[aria-current]"), "        painter.paint(color)");
  const painting = await step(page);
  for (const key of ["End", "Shift+ArrowRight", "Shift+ArrowRight", "Enter"]) await page.keyboard.press(key);
  assert.equal(await step(page), painting);
});

test("the keyboard plays, pauses and changes speed", async (t) => {
  const { page } = await replay(t, { "main.py": "for n in range(300):\n    pass\n" });
  await page.keyboard.press("-");
  assert.equal(await page.inputValue("#speed"), "2");
  await page.keyboard.press("Space");
  assert.equal(await text(page, "#play"), "Pause");
  await page.keyboard.press("Space");
  assert.equal(await text(page, "#play"), "Play");
  for (const key of ["+", "+", "+", "+", "+", "Space"]) await page.keyboard.press(key);
  await page.getByText("The program has finished.").waitFor();
  assert.equal(await text(page, "#play"), "Play");
});

test("100,000 steps are kept whole in under 5 MB, and can be scrubbed", async (t) => {
  const program = `from neighborhood import Painter
p = Painter()
for n in range(25_000):
    p.paint(n % 256, n // 256, 0)
    p.move() if p.can_move() else p.turn_left()
    print(n, n / 7)
`;
  const { page, bytes } = await replay(t, { "main.py": program }, { flags: ["--timeout", "0"] });
  assert.ok(bytes < 5_000_000, `${bytes} bytes`);
  assert.equal(await page.isVisible("#notice"), false);
  await page.keyboard.press("End");
  assert.ok((await step(page)) >= 100_000);
  assert.match(await text(page, "#console"), /24999 [\d.]+\n$/);
  await page.fill("#slider", "50000");
  assert.match(await text(page, "#variables"), /n12499/);
});

test("an endless run is cut with a notice", async (t) => {
  const flags = ["--max-steps", "200000", "--timeout", "0"];
  const { page, status } = await replay(t, { "main.py": "n = 0\nwhile True:\n    n += 1\n" }, { flags });
  assert.equal(status, 3);
  assert.match(await page.innerText("#notice"), /cut after step/);
  await page.getByText("Show me").click();
  assert.match(await text(page, ".failed"), /--max-steps/);
});

test("hostile source, output, values and file names stay text", async (t) => {
  const hostile = "</script><!--<script>alert(1)</script><img src=x onerror=alert(2)>{{script}}";
  const program = "<img src=x onerror=alert(3)>.py";
  const { page } = await replay(t, { [program]: `x = "${hostile}"\nprint(x)\nraise ValueError(x)\n` }, { program });
  await page.keyboard.press("End");
  for (const pane of ["#source", "#console", "#error", "#variables"]) {
    assert.ok((await text(page, pane)).includes("</script><!--"), pane);
  }
  assert.equal(await text(page, "h1"), program);
  assert.equal(await page.locator("img").count(), 0);
});

test("it fits a phone, and follows the dark setting", async (t) => {
  const { page } = await replay(t, LESSON, { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(18, 21, 28)");
  const play = await page.locator("#play").boundingBox();
  assert.ok(play && play.y + play.height <= 700);
});

test("a phone on its side still shows the controls", async (t) => {
  const { page } = await replay(t, LESSON, { viewport: { width: 844, height: 390 } });
  const play = await page.locator("#play").boundingBox();
  assert.ok(play && play.y + play.height <= 390);
});

test("a phone lists every painter", async (t) => {
  const program = "from neighborhood import Painter\nPainter()\nPainter(1, 1)\n";
  const { page } = await replay(t, { "main.py": program }, { viewport: { width: 360, height: 700 } });
  await page.keyboard.press("End");
  assert.equal(await page.$eval("#painters", (list) => list.scrollHeight - list.clientHeight), 0);
});

test("on a small phone the controls never cover the current line, and long lines and values wrap", async (t) => {
  const program = `${LESSON["main.py"].replace("p.move()\n", "")}${"n = 1\n".repeat(30)}long = "${"word ".repeat(15)}"\np.move()\n`;
  const { page } = await replay(t, { ...LESSON, "main.py": program }, { viewport: { width: 360, height: 640 } });
  for (const key of ["End", "ArrowLeft", "ArrowLeft", "ArrowLeft"]) {
    await page.keyboard.press(key);
    const isInSight = await page.$eval("[aria-current]", (line) => {
      const { left, top } = line.getBoundingClientRect();
      return line.contains(document.elementFromPoint(left + 60, top + 8));
    });
    assert.ok(isInSight, `at step ${await step(page)}`);
  }
  await page.keyboard.press("End");
  const overflows = await page.$$eval("#source, #variables, dd", (all) => all.map((it) => it.scrollWidth - it.clientWidth));
  assert.equal(Math.max(...overflows), 0);
});

test("Space plays after a click on a button, and presses a button that Tab reached", async (t) => {
  const { page } = await replay(t, { "main.py": "for n in range(300):\n    pass\n" });
  await page.getByLabel("Step forward").click();
  await page.keyboard.press("Space");
  assert.equal(await text(page, "#play"), "Pause");
  for (const key of ["Home", "Tab", "Space"]) await page.keyboard.press(key);
  assert.deepEqual([await text(page, "#play"), await step(page)], ["Play", 1]);
});

test("an error in a helper shows the line that called it, and the helper's variables", async (t) => {
  const { page } = await replay(t, { ...LESSON, "custom.py": "def advance(painter, color):\n    n = 0\n    1 / n\n" });
  await page.keyboard.press("End");
  assert.match(await text(page, ".failed"), /called from main\.py:6custom\.advance\(p, "red"\)/);
  assert.match(await text(page, "#variables"), /n0/);
});

test("warnings stand at their lines", async (t) => {
  const program = "from neighborhood import Painter\np = Painter()\nwhile p.can_move:\n    p.move()\n";
  const { page } = await replay(t, { ...LESSON, "main.py": program });
  assert.match(await text(page, "#warnings"), /main\.py:3/);
  assert.match(await text(page, "#source li:nth-child(3) .problem"), /can_move\(\)/);
});

test("after a cut, the last step is the end in every panel", async (t) => {
  const program = `from neighborhood import Painter
p = Painter()
for n in range(70_000):
    pass
p.take_paint()
p.move()
p.paint("red")
print("late")
p.move()
`;
  const { page } = await replay(t, { ...LESSON, "main.py": program });
  await page.keyboard.press("End");
  assert.match(await text(page, ".failed"), /INVALID_MOVE/);
  assert.match(await text(page, "#variables"), /n69999/);
  assert.match(await text(page, "#painters"), /at \(1, 0\)/);
  assert.deepEqual([await text(page, "#console"), await paintedPixel(page)], ["late\n", "255,0,0"]);
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual([await page.locator(".failed").count(), await text(page, "#console")], [0, ""]);
  assert.match(await text(page, "#painters"), /at \(0, 0\)/);
});

test("globals, attributes and the last line's work show, and paint asks no question", async (t) => {
  const program = `from neighborhood import Painter
SHADE = "red"
class Counter(Painter):
    def dab(self):
        self.dabs = 1
        self.paint(SHADE)
Counter(1, 0, "east", 1).dab()
last = 6 * 7
`;
  const { page } = await replay(t, { ...LESSON, "main.py": program });
  await stepTo(page, "paints (1, 0) red");
  assert.doesNotMatch(await text(page, "#narration"), /has_paint/);
  assert.equal(await text(page, "#variables"), "self<Counter painter-1>self.dabs1GlobalsSHADE'red'");
  await page.keyboard.press("End");
  assert.match(await text(page, "#variables"), /last42/);
});

test("the console holds all the output up to any step", async (t) => {
  const { page } = await replay(t, { "main.py": "for n in range(9000):\n    print(n)\n" });
  for (const lines of [9000, 17, 5000, 4999, 5001]) {
    await page.fill("#slider", String(2 * lines));
    assert.equal(await text(page, "#console"), Array.from({ length: lines }, (_, n) => `${n}\n`).join(""));
  }
});
