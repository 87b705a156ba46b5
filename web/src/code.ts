// The code card: a tab for each file, the editor, and the list of what is wrong.

import type { Desk } from "./desk.js";
import type { Editor } from "./editor.js";
import { load } from "./parts.js";
import { find, make } from "./player.js";
import type { Label, Problem, SourceFile, Vocabulary } from "./protocol.js";
import { button, explanation } from "./widgets.js";

export const MAIN = "main.py";
const MAX_LISTED_PROBLEMS = 20;

/** With the grid that it was found on, if that is not the one on the board. */
export type Listed = Problem & { grid?: string };

export class Code {
  /** Absent until `addEditor`. */
  editor?: Editor;
  path = "";
  /** Hears of a tab that someone has picked. */
  onPick: (path: string) => void = () => {};
  /** Hears of a grid that a problem is to be shown on. */
  onNeedGrid: (grid: string) => void = () => {};
  #desk: Desk;
  #hasTab: (path: string) => boolean;
  #problems: Problem[] = [];
  #tabs = new Map<string, HTMLButtonElement>();

  constructor(desk: Desk, hasTab: (path: string) => boolean) {
    this.#desk = desk;
    this.#hasTab = hasTab;
    desk.onChange((change) => {
      if (change === "replace") {
        this.editor?.forget();
        this.showProblems([]);
      }
      this.show(change === "replace" ? "" : this.path);
    });
    this.show("");
  }

  async addEditor(vocabulary: Vocabulary): Promise<void> {
    const { Editor } = await load("editor");
    this.editor = new Editor(vocabulary, (path, text) => this.#desk.edit([{ path, text }]));
    this.show(this.path);
    this.editor.mark(this.#problems);
    performance.mark("editor");
  }

  /** Shows the first file if there is none at `path`. */
  show(path: string): void {
    const paths = this.#desk.work.files.map((file) => file.path).filter((it) => it === path || this.#hasTab(it));
    paths.sort((a, b) => rank(a) - rank(b));
    const before = this.path;
    this.path = paths.includes(path) ? path : (paths[0] ?? MAIN);
    this.editor?.show(this.path, (this.#desk.file(this.path) ?? { text: "" }).text);
    if (this.path !== before) this.editor?.mark(this.#problems);

    if (paths.join("\n") !== [...this.#tabs.keys()].join("\n")) {
      this.#tabs = new Map(paths.map((it) => [it, this.#tabs.get(it) ?? button(it, () => this.pick(it))]));
      const focused = document.activeElement as HTMLElement | null;
      find("files", HTMLElement).replaceChildren(...this.#tabs.values());
      focused?.focus();
    }
    for (const [it, tab] of this.#tabs) tab.ariaPressed = String(it === this.path);
  }

  pick(path: string): void {
    this.show(path);
    this.onPick(path);
  }

  /** `ran` are the files of a run, under the names that its errors know them by. */
  showProblems(problems: Listed[], ran: SourceFile[] = []): void {
    this.#problems = problems;
    this.editor?.mark(problems);
    const faulty = new Set(problems.filter(({ isError }) => isError).map(({ labels }) => labels[0]?.file));
    for (const [path, tab] of this.#tabs) tab.classList.toggle("faulty", faulty.has(path));

    const items = problems.slice(0, MAX_LISTED_PROBLEMS).map((problem) => {
      const [label] = problem.labels;
      const link = label && this.#desk.file(label.file) ? [button("Show me", () => this.#goTo(label, problem.grid), "small")] : [];
      return make("li", "", explanation(problem, ran), ...link);
    });
    if (problems.length > items.length) items.push(make("li", "", `and ${problems.length - items.length} more`));
    find("problems", HTMLElement).replaceChildren(...items);
  }

  #goTo({ file, start }: Label, grid?: string): void {
    if (grid) this.onNeedGrid(grid);
    this.show(file);
    this.editor?.focus(start);
  }
}

/** The solution comes first, then the program, its helpers, and all else. */
function rank(path: string): number {
  const kinds = [/^solution\/main\.py$/i, /^solution\/.*\.py$/i, /^main\.py$/, /^(?!test).*\.py$/i, /\.py$/i, /\.md$/i, /^[^/]*$/, /./];
  return kinds.findIndex((kind) => kind.test(path));
}
