// Adding, renaming and deleting a lesson's files.

import { type Code, MAIN } from "./code.js";
import type { Desk } from "./desk.js";
import { ask, field, menu } from "./dialog.js";
import { onClick } from "./widgets.js";

/** A file that a teacher can ask for by what it is, with its path and its first text. */
export type Part = [words: string, path: string, text: () => string];

export function offerFileTools(desk: Desk, code: Code, parts: Part[], isFixed: (path: string) => boolean): void {
  onClick("add-file", async () => {
    const missing = parts.filter(([, path]) => !desk.file(path));
    const [label, name] = pathField(desk, missing.length > 0 ? "Or a helper file, called" : "Its name", "helper.py", "");
    const buttons = menu(missing.map(([words]) => words));
    // These buttons ignore the name, and Enter in the name must not press the first of them.
    for (const button of buttons.querySelectorAll("button")) {
      button.type = "button";
      button.onclick = () => button.closest("dialog")?.close(button.value);
    }
    const choice = await ask<string>("New file", [buttons, label], ["Add"]);
    if (!choice) return;
    const [, path, text] = missing.find(([words]) => words === choice) ?? ["", name.value, () => ""];
    desk.edit([{ path, text: text() }]);
    code.pick(path);
    code.editor?.focus([Infinity, Infinity]);
  });

  onClick("change-file", async () => {
    const file = desk.file(code.path);
    if (!file) return;
    if (isFixed(file.path)) return ask(file.path, ["The lesson needs this file under this name."], [], "Close");
    const [label, name] = pathField(desk, "Its name", file.path, file.path);
    const choice = await ask(file.path, [label], ["Rename", "Delete"]);
    if (choice === "Rename") {
      desk.edit([{ ...file, path: name.value }], [file.path]);
      code.pick(name.value);
    } else if (choice && (await ask(`Delete ${file.path}?`, ["This cannot be undone."], ["Delete"]))) {
      desk.edit([], [file.path]);
    }
  });
}

/** It takes only a path that every system can hold, and that no other file has in any letter case. */
function pathField(desk: Desk, words: string, value: string, own: string): [HTMLElement, HTMLInputElement] {
  const [label, input] = field(words, value);
  const others = desk.work.files.map(({ path }) => path.toLowerCase()).filter((path) => path !== own.toLowerCase());
  const judge = () => {
    const path = input.value.toLowerCase();
    const isPlain = path.split("/").every((part) => /^[\p{L}\d_]([\p{L}\d_ .-]*[\p{L}\d_])?$/u.test(part));
    const isTaken = others.some((other) => `${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`));
    const advice = `Use letters, digits and _, with an ending, as in ${MAIN}.`;
    input.setCustomValidity(!isPlain || !path.includes(".") ? advice : isTaken ? "That name is taken." : "");
  };
  input.addEventListener("input", judge);
  judge();
  return [label, input];
}
