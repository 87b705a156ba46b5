// The run's output up to the current step. It is kept in blocks, so that megabytes of it stay quick to scrub.

import { make } from "./dom.js";

const BLOCK_CHARACTERS = 4096;

export class ConsoleView {
  #pane;
  #output = "";
  /** Where each block on show starts. @type {number[]} */
  #starts = [];
  #length = 0;

  /** @param {HTMLElement} pane */
  constructor(pane) {
    this.#pane = pane;
  }

  /** @param {string} output */
  load(output) {
    this.show(0);
    this.#output = output;
  }

  /** @param {number} length */
  show(length) {
    if (length === this.#length) return;
    // The block in which the change begins is made again.
    let start = Math.min(length, this.#length);
    for (let last = Infinity; this.#starts.length > 0 && last > Math.min(length, this.#length); ) {
      start = last = this.#starts.pop() ?? 0;
      this.#pane.lastChild?.remove();
    }
    while (start < length) {
      const end = Math.min(length, this.#output.indexOf("\n", start + BLOCK_CHARACTERS) + 1 || length);
      this.#pane.append(make("span", "", this.#output.slice(start, end)));
      this.#starts.push(start);
      start = end;
    }
    this.#length = length;
    this.#pane.scrollTop = this.#pane.scrollHeight;
  }
}
