// The page that "Save a page for students" writes.

/** @import { TestContext } from "node:test" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { test } from "node:test";
import { openFile, paintscript, scratch } from "./harness.js";
import { PAINTER, STREET, TEACHERS_PAGE, drop, press, report, saved, says, settled, squaresIn, teachersPage, text, write } from "./studio.js";

const LESSON = {
  ...STREET,
  "instructions.md": "# The street\n\nPaint it **red**. </script><img src=x onerror=alert(1)> ![a](https://example.com/a.png)\n",
  "custom.py": "",
  "solution/main.py": `# SECRET solution\n${STREET["solution/main.py"]}`,
  "solution/main.out": "SECRET golden",
  "notes.txt": "SECRET file",
  "main.SECRET.grid": ". C\n# 7654321\n",
  "test.py": "import unittest\nclass T(unittest.TestCase):\n  def test_a(self): 'Open test'\n  def test_b(self): 'SECRET test'\n",
  "paintscript.toml": `version = 1
private = ["notes.txt"]
checks."main.SECRET.grid".hidden = true
checks."SECRET test".hidden = true
rules."Uses a loop" = { count = "while", at-least = 1, hint = "Let the painter decide." }
`,
};

/** @param {TestContext} t */
async function studentsPage(t) {
  const path = await saved(t, await teachersPage(t, LESSON), "Save a page for students");
  const page = await openFile(t, path);
  await settled(page);
  return { page, path };
}

test("it differs from the teacher's page only in plain JSON, which holds nothing secret", async (t) => {
  const { page, path } = await studentsPage(t);
  const parts = await page.evaluate((sources) => {
    return sources.map((source) => {
      const page = new DOMParser().parseFromString(source, "text/html");
      const [, contents] = ["title", "#contents"].map((part) => page.querySelector(part)?.firstChild?.textContent ?? "");
      for (const part of page.querySelectorAll("title, #contents")) part.remove();
      return { contents, rest: page.documentElement.outerHTML.replace(/\s+<\/body>/, "</body>") };
    });
  }, [TEACHERS_PAGE, path].map((path) => readFileSync(path, "utf8")));
  assert.ok(parts[0].rest === parts[1].rest);
  assert.deepEqual(Object.keys(JSON.parse(parts[1].contents)), ["handout"]);
  assert.match(parts[1].contents, /Open test/);
  assert.doesNotMatch(parts[1].contents, /SECRET|7654321|can_move|[\w+/]{60}/);
});

test("a student reads, writes, checks and hands in work that grade reads", async (t) => {
  const { page } = await studentsPage(t);
  assert.equal(await text(page, "#instructions strong"), "red");
  assert.equal(await page.locator("img[src]").count(), 0);
  assert.deepEqual(await page.locator("#files button").allTextContents(), ["main.py", "custom.py"]);
  assert.equal(await page.getByRole("button", { name: /Audit|Grade|Edit grid|Examples/ }).count(), 0);
  assert.deepEqual(await squaresIn(page, "#goal canvas", [3], "255,0,0"), [1]);

  await write(page, `${PAINTER}p.move()\np.paint("red")\n`);
  assert.match(await report(page, "Check"), /2 of 4 points.*\(2, 0\) should be red.*Let the painter decide/s);
  await write(page, STREET["solution/main.py"]);
  await page.reload();
  await settled(page);
  assert.match(await report(page, "Check"), /passes every check/);

  const lesson = scratch(t, LESSON);
  const handIn = async (/** @type {string} */ name) => {
    await press(page, "Save my work");
    await page.getByLabel("Your name").fill("Ada Park");
    const work = await saved(t, page, "Save");
    assert.equal(basename(work), name);
    assert.match(paintscript(lesson, ["grade", ".", dirname(work), "--format", "csv"]).stdout, /Ada Park,passed/);
    return work;
  };
  await handIn("Ada Park.py");
  await press(page, "custom.py");
  await write(page, "print('my helper')");
  const zip = await handIn("Ada Park.zip");

  await press(page, "Start over");
  await says(page, "#painters", "at (0, 0)");
  await drop(page, zip);
  await says(page, "#painters", "at (1, 0)");
});

test("Run leaves a student in the file that they were writing", async (t) => {
  const { page } = await studentsPage(t);
  await press(page, "custom.py");
  await write(page, "def go(p):\n    p.move()\n    p.move()\n");
  await press(page, "main.py");
  await write(page, `${PAINTER}import custom\ncustom.go(p)\n`);
  await press(page, "Run");
  await says(page, "#play", "Pause");
  await says(page, "#play", "Play");
  assert.match(await text(page, "#problems"), /custom\.py:3: INVALID_MOVE/);
  assert.equal(await text(page, "#files [aria-pressed=true]"), "main.py");
});

test("a student is not told of flags or settings", async (t) => {
  const { page } = await studentsPage(t);
  await write(page, "while True:\n    pass\n");
  assert.match(await text(page, "#problems"), /can never end/);
  assert.doesNotMatch(await text(page, "#problems"), /max-steps/);
});
