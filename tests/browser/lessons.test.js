// The teacher's page: opening and saving a lesson, checking it, auditing it and grading a class by it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { paintscript, scratch } from "./harness.js";
import { PAINTER, ROOT, STREET, choose, drop, opened, press, report, saved, says, settled, teachersPage, text, write } from "./studio.js";

const CLASSROOM = join(ROOT, "examples/classroom");
const HOSTILE = "</script><!--<img src=x onerror=alert(1)>{{wasm}}";

test("work survives a reload, and is never discarded unasked", async (t) => {
  const page = await teachersPage(t, STREET);
  await write(page, "print('mine')");
  await page.reload();
  await says(page, "#console", "mine");
  const other = join(scratch(t, { "other.py": Buffer.from("\ufeffprint('café')\r\n", "utf16le") }), "other.py");
  await drop(page, other);
  await press(page, "Cancel");
  assert.equal(await text(page, ".cm-content"), "print('mine')");

  await drop(page, other);
  const zip = await saved(t, page, "Save first");
  await says(page, "#console", "café");
  await drop(page, zip);
  await says(page, "#console", "mine");
  assert.equal(await page.inputValue("#name"), "street");
});

test("a second tab follows the first, and its undo brings back nothing of another lesson", async (t) => {
  const page = await teachersPage(t, { "main.py": "print('street')" });
  const second = await page.context().newPage();
  await second.goto(page.url());
  await says(second, "#console", "street");
  await drop(page, join(scratch(t, { "other.py": "print('other')" }), "other.py"));
  await says(second, "#console", "other");
  await second.locator(".cm-content").press("ControlOrMeta+z");
  assert.equal(await text(second, ".cm-content"), "print('other')");
});

test("a change while Check is under way marks its verdict as old", async (t) => {
  const page = await teachersPage(t, STREET);
  await page.locator(".cm-content").focus();
  await page.evaluate(() => {
    document.getElementById("check")?.click();
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "(");
    document.activeElement?.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await page.locator("#report[aria-busy=false]").waitFor();
  assert.match(await text(page, "#report-title"), /passes every check.*before the latest change/);
});

test("what cannot be opened says why, and leaves the work alone", async (t) => {
  const page = await teachersPage(t, STREET);
  const folder = scratch(t, { "a.zip": "not a zip", "a.level": "<Pythonlab>", "a.docx": "" });
  for (const [name, words] of [["a.zip", "cannot unzip"], ["a.level", "not a Python Lab level"], ["a.docx", "no Python file"]]) {
    await drop(page, join(folder, name));
    await says(page, "dialog", words);
    await page.keyboard.press("Escape");
  }
  assert.equal(await page.inputValue("#name"), "street");
});

test("a level opens with its grid and its tests", async (t) => {
  const open = { tileType: 1, value: 0, assetId: 0 };
  const tests = "import unittest\nclass T(unittest.TestCase):\n  def test_n(self):\n    'Counts'\n    import main\n    self.assertEqual(main.n, 2, 'Make n two.')\n";
  const properties = {
    serialized_maze: [[open, open], [open, open]],
    start_sources: { files: { 0: { name: "main.py", contents: "n = 1\n" } } },
    validation_file: { name: "checks.py", contents: tests },
    long_instructions: "Count.",
  };
  const level = `<Pythonlab><config><![CDATA[${JSON.stringify({ properties })}]]></config></Pythonlab>`;
  const page = await teachersPage(t);
  await press(page, "Open");
  await choose(page, "Choose a file", join(scratch(t, { "count.level": level }), "count.level"));
  await opened(page, "count");
  assert.deepEqual(await page.locator("#files button").allTextContents(), ["main.py", "test.py", "instructions.md"]);
  assert.equal(await text(page, "#status"), "main.py on serialized_maze.txt");
  assert.match(await report(page, "Check"), /0 of 1.*Counts.*Make n two/s);
  await write(page, "n = 2");
  assert.match(await text(page, "#report-title"), /before the latest change/);
  assert.match(await report(page, "Check"), /passes every check/);
  assert.match(await report(page, "Save a page for students"), /students would be given the answer/);
});

test("Check runs the rules, and tells of a solution that breaks one", async (t) => {
  const rules = 'version = 1\n[rules."Uses a loop"]\ncount = "while"\nat-least = 1\nhint = "Let it decide."\n';
  const page = await teachersPage(t, { ...STREET, "paintscript.toml": rules });
  assert.match(await report(page, "Check"), /The solution passes every check: 3 of 3/);
  await write(page, `${PAINTER}p.move()\np.paint("red")\n`);
  assert.match(await report(page, "Check"), /does not pass yet.*breaks the rule.*Let it decide/s);
});

test("Audit shows a hole, and its grids close it", async (t) => {
  const { "main.long.grid": long, ...oneGrid } = STREET;
  const page = await teachersPage(t, { ...oneGrid, "main.grid": long });
  assert.match(await report(page, "Audit"), /found \d+ holes?.*-\s*while p\.can_move/s);
  const before = await page.locator("#report .results li").count();
  await page.getByRole("button", { name: /^Add \d+ grids?/ }).click();
  await page.locator("#report[aria-busy=false]").waitFor();
  await settled(page);
  assert.ok((await page.locator("#report .results li").count()) < before);
  assert.ok((await page.locator("#grids button").count()) > 1);
});

test("the example class gets the marks that the command line gives by the saved zip", async (t) => {
  const page = await teachersPage(t);
  await press(page, "Open");
  await choose(page, "Choose a folder", join(CLASSROOM, "assignment"));
  await opened(page, "assignment");
  const zip = await saved(t, page, "Save zip");
  await press(page, "Grade a class");
  await choose(page, "Choose a folder", join(CLASSROOM, "submissions"));
  await press(page, "Grade");
  const marks = readFileSync(await saved(t, page, "Save the marks (CSV)"), "utf8");
  for (const assignment of [zip, join(CLASSROOM, "assignment")]) {
    paintscript(dirname(zip), ["grade", assignment, join(CLASSROOM, "submissions"), "-o", "marks.csv"]);
    assert.equal(marks, readFileSync(join(dirname(zip), "marks.csv"), "utf8"));
  }
  assert.match(marks, /sample_correct,passed/);
  const close = await page.getByRole("dialog").getByRole("button", { name: "Close" }).boundingBox();
  assert.ok(close && close.y + close.height < (page.viewportSize()?.height ?? 0));
  const classPage = page.frameLocator("iframe");
  await classPage.getByText("All students").click();
  await classPage.getByRole("link", { name: "sample_wrong_turn" }).click();
  await classPage.locator(":target").waitFor();
});

test("a dropped class and gradebook give every report, whatever one student's program does", async (t) => {
  const page = await teachersPage(t, STREET);
  const folder = scratch(t, {
    "Ada Park.py": STREET["solution/main.py"],
    "Bo Li.py": "import sys\nsys.setrecursionlimit(10 ** 6)\ndef f(n):\n    return n and 1 + f(n - 1)\nf(900_000)\n",
    "<img src=x onerror=alert(2)>.py": `raise ValueError("${HOSTILE}")`,
    "book.csv": "Student;Street\nPark, Ada;\nLi, Bo;\nCy Absent;\n",
  });
  await press(page, "Grade a class");
  await page.evaluate(() => {
    const note = () => (document.body.dataset.graded = String(document.querySelector("progress")?.max ?? document.body.dataset.graded));
    new MutationObserver(note).observe(document.body, { subtree: true, attributeFilter: ["value"] });
  });
  await drop(page, ...["Ada Park.py", "Bo Li.py", "<img src=x onerror=alert(2)>.py"].map((name) => join(folder, name)));
  await says(page, "dialog", "Bo Li.py");
  await drop(page, join(folder, "book.csv"));
  await page.getByLabel("Column to fill").selectOption("Street");
  await press(page, "Grade");
  const read = async (/** @type {string} */ button) => readFileSync(await saved(t, page, button), "latin1");
  assert.equal(await read("Save the filled gradebook"), "Student;Street\nPark, Ada;2\nLi, Bo;\nCy Absent;\n");
  assert.match(await read("Save the marks (CSV)"), /Bo.*unsupported/);
  assert.match(await read("Save the class page"), /Cy Absent/);
  assert.match(await read("Save the feedback pages"), /^PK.*Ada.*\.html/s);
  assert.equal(await page.getAttribute("body", "data-graded"), "4");
  assert.equal(await page.frameLocator("iframe").locator("img").count(), 0);
});

test("a class's marks are not discarded unasked until they are saved", async (t) => {
  const page = await teachersPage(t, STREET);
  await press(page, "Grade a class");
  await drop(page, join(scratch(t, { "Ada.py": PAINTER }), "Ada.py"));
  const escapeFrom = (/** @type {string} */ name) => page.getByRole("button", { name, exact: true }).press("Escape");
  await press(page, "Grade");
  // A browser lets a page refuse only the first Escape of several.
  for (const name of ["Save the class page", "Go back", "Save the class page", "Go back"]) await escapeFrom(name);
  assert.match(readFileSync(await saved(t, page, "Save the marks (CSV)"), "utf8"), /Ada,failed/);
  await escapeFrom("Back");
  await page.locator("dialog").waitFor({ state: "detached" });

  await press(page, "Grade a class");
  await drop(page, join(scratch(t, { "Bo.py": PAINTER }), "Bo.py"));
  await press(page, "Grade");
  await escapeFrom("Back");
  await press(page, "Discard them");
  await page.locator("dialog").waitFor({ state: "detached" });
});

test("hostile names, code, output and errors stay text", async (t) => {
  const name = "<img src=x onerror=alert(3)>";
  const program = `x = "${HOSTILE}"\nprint(x)\nraise ValueError(x)\n`;
  const page = await teachersPage(t, { ...STREET, "solution/main.py": program, [`${name}.py`]: "", [`main.${name}.grid`]: "." });
  await report(page, "Check");
  for (const part of [".cm-content", "#console", "#problems", "#variables", "#report"]) {
    assert.ok((await text(page, part)).includes(HOSTILE), part);
  }
  for (const part of ["#files", "#grids"]) assert.ok((await text(page, part)).includes(name), part);
  assert.equal(await page.locator("img[src]").count(), 0);
});
