// Questions and notices that take over the page until they are answered.

import { Stopped, problemOf } from "./engine.js";
import { make } from "./player.js";
import { button, explanation } from "./widgets.js";

/** Enter picks the first of `choices`. Resolves with the one that was picked, or with null. */
export function ask<Choice extends string>(
  title: string,
  body: (Node | string)[],
  choices: readonly Choice[],
  leave = "Cancel",
): Promise<Choice | null> {
  const buttons = choices.map((choice, index) => {
    const element = make("button", index === 0 ? "primary" : "", choice);
    return Object.assign(element, { value: choice, formNoValidate: index > 0 });
  });
  const row = make("div", "row choices", ...buttons, button(leave, () => dialog.close()));
  const form = make("form", "", make("h2", "", title), ...body.map(asBlock), row);
  const dialog: HTMLDialogElement = make("dialog", "", Object.assign(form, { method: "dialog" }));
  dialog.ariaLabel = title;
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve((dialog.returnValue as Choice) || null);
    });
  });
}

/** Buttons for a dialog's body, each of which answers it. */
export function menu(choices: string[]): HTMLElement {
  return make("div", "menu", ...choices.map((choice) => Object.assign(make("button", "", choice), { value: choice })));
}

export function field(words: string, value: string): [HTMLElement, HTMLInputElement] {
  const input = Object.assign(make("input", ""), { value, required: true, autocomplete: "off", spellcheck: false });
  return [make("label", "", words, input), input];
}

/** Does `job`, and says so if it is refused. */
export async function attempt(title: string, job: () => Promise<unknown>): Promise<void> {
  try {
    await job();
  } catch (cause) {
    if (!(cause instanceof Stopped)) await ask(title, [explanation(problemOf(cause))], [], "Close");
  }
}

function asBlock(part: Node | string): Node {
  return typeof part === "string" ? make("p", "", part) : part;
}
