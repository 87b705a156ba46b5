// What sets one copy of the page apart from another: the examples, or one lesson for students.

import { find } from "./player.js";
import type { Handout, Work } from "./protocol.js";

export type Contents = { examples: Work[] } | { handout: Handout };

/** The page as far as it was read when it started, before any work is shown in it. */
let blank: Node;

/** This comes before any change to the page. */
export function readContents(): Contents {
  blank = document.documentElement.cloneNode(true);
  return JSON.parse(find("contents", HTMLScriptElement).text) as Contents;
}

/** The examples go, since a lesson may have started as one of them, solution and all. */
export function pageForStudents(handout: Handout): string {
  const page = blank.cloneNode(true) as HTMLElement;
  page.querySelector("body")!.append("\n", find("later", HTMLElement).cloneNode(true));
  page.querySelector("#contents")!.textContent = JSON.stringify({ handout }).replaceAll("<", "\\u003c");
  page.querySelector("title")!.textContent = handout.work.name;
  return `<!doctype html>\n${page.outerHTML}\n`;
}
