// A small picture of the painting on each of the lesson's grids, by which one is picked.

import { find, make } from "./player.js";
import type { Art, Outcome } from "./protocol.js";
import { Still, button } from "./widgets.js";

interface Thumbnail {
  button: HTMLButtonElement;
  still: Still;
  ending: HTMLElement;
}

export class Thumbnails {
  #art: Art;
  #onPick: (grid: string) => void;
  #all = new Map<string, Thumbnail>();

  constructor(art: Art, onPick: (grid: string) => void) {
    this.#art = art;
    this.#onPick = onPick;
  }

  list(grids: string[], picked: string | null): void {
    if (grids.join("\n") !== [...this.#all.keys()].join("\n")) {
      this.#all = new Map(grids.map((grid) => [grid, this.#all.get(grid) ?? this.#make(grid)]));
      find("grids", HTMLElement).replaceChildren(...[...this.#all.values()].map(({ button }) => button));
    }
    for (const [grid, { button }] of this.#all) button.ariaPressed = String(grid === picked);
  }

  show(grid: string, { scene, error }: Pick<Outcome, "scene" | "error">): void {
    const thumbnail = this.#all.get(grid);
    if (scene) thumbnail?.still.show(scene);
    thumbnail?.ending.replaceChildren(error ? "✗ stops" : "");
  }

  #make(grid: string): Thumbnail {
    const [still, ending] = [new Still(this.#art, "The painting on"), make("strong", "")];
    const element = button(grid, () => this.#onPick(grid));
    element.prepend(still.canvas);
    element.append(ending);
    return { button: element, still, ending };
  }
}
