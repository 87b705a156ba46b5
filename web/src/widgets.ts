// The small pieces that several parts of the page are made of.

import { withoutFlags } from "./flags.js";
import { Board, details, find, headline, make, viewOf } from "./player.js";
import type { Art, Problem, Scene, SourceFile } from "./protocol.js";

export function button(words: string, onClick: () => unknown, className = ""): HTMLButtonElement {
  const element = make("button", className, words);
  element.type = "button";
  element.addEventListener("click", onClick);
  return element;
}

export function onClick(id: string, action: () => unknown): void {
  find(id, HTMLButtonElement).addEventListener("click", action);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function explanation(problem: Problem, files: SourceFile[] = []): HTMLElement {
  const className = problem.isError ? "problem error" : "problem";
  return make("div", className, make("p", "", ...headline(problem)), ...details({ ...problem, help: withoutFlags(problem.help) }, files));
}

/** A picture of one moment, which is drawn at whatever size the page gives it. */
export class Still {
  readonly canvas = make("canvas", "still");
  #draw = () => {};
  #board: Board;

  constructor(art: Art, description: string) {
    this.#board = new Board(this.canvas, art, { hasCoordinates: false });
    this.canvas.role = "img";
    this.canvas.ariaLabel = description;
    new ResizeObserver(() => this.#draw()).observe(this.canvas);
  }

  show(scene: Scene, marked: [number, number][] = []): this {
    const view = viewOf(scene);
    this.#board.marked = marked.map(([x, y]) => ({ x, y }));
    this.#draw = () => this.#board.draw(view);
    this.#draw();
    return this;
  }
}

export function figure(art: Art, caption: string, scene: Scene, marked?: [number, number][]): HTMLElement {
  return make("figure", "", new Still(art, caption).show(scene, marked).canvas, make("figcaption", "", caption));
}
