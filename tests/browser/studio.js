// Drives dist/paintscript.html as a person would.

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { openFile, scratch } from "./harness.js";

export const ROOT = join(import.meta.dirname, "../..");
export const TEACHERS_PAGE = process.env.PAINTSCRIPT_PAGE ?? join(ROOT, "dist/paintscript.html");
export const PAINTER = "from neighborhood import Painter\np = Painter(paint=99)\n";

/** A street to paint, on two grids. */
export const STREET = {
  "main.py": PAINTER,
  "main.grid": ". . C\n# # #\n# # #\n",
  "main.long.grid": ". . . C\n# # # #\n# # # #\n# # # #\n",
  "solution/main.py": `${PAINTER}while p.can_move():\n    p.move()\n    p.paint("red")\n`,
};

/**
 * Opens the teacher's page, and in it a folder called "street" with these files, if there are any.
 * @param {TestContext} t
 * @param {Record<string, string | Buffer>} [lesson]
 * @param {BrowserContextOptions} [options]
 */
export async function teachersPage(t, lesson, options) {
  const page = await openFile(t, TEACHERS_PAGE, options);
  await settled(page);
  if (lesson) {
    const files = Object.entries(lesson).map(([path, text]) => [`street/${path}`, text]);
    await press(page, "Open");
    await choose(page, "Choose a folder", join(scratch(t, Object.fromEntries(files)), "street"));
    await opened(page, "street");
  }
  return page;
}

/** @type {(page: Page) => Promise<void>} */
export const settled = (page) => page.locator("main:has(.cm-content) #painting[aria-busy=false]").waitFor();

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page, selector: string) => Promise<string>} */
export const text = async (page, selector) => (await page.locator(selector).first().textContent()) ?? "";

/** @type {(page: Page, selector: string, words: string | RegExp) => Promise<void>} */
export const says = (page, selector, words) => page.locator(selector).filter({ hasText: words }).first().waitFor();

/**
 * @param {Page} page
 * @param {string} name
 */
export async function opened(page, name) {
  await page.waitForFunction((name) => document.title.startsWith(`${name} ·`), name);
  await settled(page);
}

/**
 * Presses a button that opens the system's picker, and answers that.
 * @param {Page} page
 * @param {string} button
 * @param {string | string[]} paths
 */
export async function choose(page, button, paths) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
  await chooser.setFiles(paths);
}

/**
 * @param {Page} page
 * @param {string[]} paths
 */
export function drop(page, ...paths) {
  const files = paths.map((path) => ({ name: basename(path), bytes: [...readFileSync(path)] }));
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const { name, bytes } of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

/**
 * Presses a button that saves a file, and gives that file's path.
 * @param {TestContext} t
 * @param {Page} page
 * @param {string} button
 */
export async function saved(t, page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  const path = join(scratch(t), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/**
 * Replaces the text of the file on show.
 * @param {Page} page
 * @param {string} code
 */
export async function write(page, code) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(code);
  await settled(page);
}

/**
 * Presses a button that fills the report, and gives the report's text.
 * @param {Page} page
 * @param {string} button
 */
export async function report(page, button) {
  await press(page, button);
  await page.locator("#report[aria-busy=false]").waitFor();
  return page.locator("#report").innerText();
}

/**
 * How many squares of each of these pictures are of one colour, given their sides.
 * @param {Page} page
 * @param {string} selector
 * @param {number[]} sides
 * @param {string} rgb
 */
export function squaresIn(page, selector, sides, rgb) {
  return page.$$eval(
    selector,
    async (canvases, { sides, rgb }) => {
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      return /** @type {HTMLCanvasElement[]} */ (canvases).map((canvas, index) => {
        const [side, context] = [sides[index], canvas.getContext("2d")];
        // Near each square's corner, clear of any painter.
        const along = Array.from({ length: side }, (_, at) => ((at + 0.1) * canvas.width) / side);
        const colours = along.flatMap((x) => along.map((y) => context?.getImageData(x, y, 1, 1).data.slice(0, 3).join()));
        return colours.filter((colour) => colour === rgb).length;
      });
    },
    { sides, rgb },
  );
}
