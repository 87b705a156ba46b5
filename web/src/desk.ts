// The work that is open, which the browser keeps from one visit to the next.

import { find } from "./player.js";
import type { Carried, Work } from "./protocol.js";

interface Kept extends Work {
  /** Whether it differs from what was last opened or saved. */
  hasChanges: boolean;
  /** Differs each time that work is opened. */
  opening?: number;
}

/** `replace` is for other work altogether, and `edit` for a change to this one. */
export type Change = "replace" | "edit";

export class Desk {
  #key: string;
  #kept: Kept;
  #listeners: ((change: Change) => void)[] = [];
  #isAtRisk = false;

  constructor(key: string, first: Work) {
    this.#key = `paintscript 1 ${key}`;
    this.#kept = this.#recall() ?? { ...first, hasChanges: false };
    // Another tab shows the same work, so neither can write over what the other has.
    addEventListener("storage", ({ key }) => {
      const kept = key === this.#key && this.#recall();
      // What the browser would not keep is in this tab alone.
      if (!kept || (this.#isAtRisk && this.hasChanges)) return;
      const isSame = kept.opening === this.#kept.opening;
      this.#kept = kept;
      this.#tell(isSame ? "edit" : "replace");
    });
    addEventListener("beforeunload", (event) => this.#isAtRisk && this.hasChanges && event.preventDefault());
  }

  get work(): Work {
    return { name: this.#kept.name, files: this.#kept.files };
  }

  get hasChanges(): boolean {
    return this.#kept.hasChanges;
  }

  file(path: string): Carried | undefined {
    return this.#kept.files.find((file) => file.path === path);
  }

  onChange(listener: (change: Change) => void): void {
    this.#listeners.push(listener);
  }

  replace({ name, files }: Work): void {
    this.#keep({ name, files, hasChanges: false, opening: Math.random() });
    this.#tell("replace");
  }

  /** Adds `files`, or puts them in place of those with their paths. */
  edit(files: Carried[], removed: string[] = []): void {
    const gone = new Set([...removed, ...files.map(({ path }) => path)]);
    const all = [...this.#kept.files.filter(({ path }) => !gone.has(path)), ...files];
    this.#keep({ ...this.#kept, files: all.sort((a, b) => (a.path < b.path ? -1 : 1)), hasChanges: true });
    this.#tell("edit");
  }

  rename(name: string): void {
    this.#keep({ ...this.#kept, name });
  }

  /** `work` is what was saved, which may no longer be all that there is. */
  noteSaved(work: Work): void {
    if (work.files === this.#kept.files) this.#keep({ ...this.#kept, hasChanges: false });
  }

  #tell(change: Change): void {
    for (const listener of this.#listeners) listener(change);
  }

  #recall(): Kept | null {
    try {
      const kept = JSON.parse(localStorage.getItem(this.#key) ?? "null") as Kept | null;
      return Array.isArray(kept?.files) ? kept : null;
    } catch {
      return null;
    }
  }

  #keep(kept: Kept): void {
    this.#kept = kept;
    try {
      localStorage.setItem(this.#key, JSON.stringify(kept));
      this.#isAtRisk = false;
    } catch {
      this.#isAtRisk = true;
    }
    const warning = "This browser will not keep this work after a reload. Save it before you leave.";
    const banner = find("unkept", HTMLElement);
    if (Boolean(banner.textContent) !== this.#isAtRisk) banner.textContent = this.#isAtRisk ? warning : "";
  }
}
