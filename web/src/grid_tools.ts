// Drawing a grid on the board itself, with the mouse, a finger or the keyboard.

import type { Code } from "./code.js";
import type { Desk } from "./desk.js";
import { ask, attempt, field } from "./dialog.js";
import type { Engine } from "./engine.js";
import type { Live } from "./live.js";
import { ARROWS, find } from "./player.js";
import type { Carried, Jobs } from "./protocol.js";
import { onClick } from "./widgets.js";

const NEW_SIDE = 8;
const KEYS: Record<string, string> = { w: "#", "#": "#", c: "C", ".": ".", Delete: ".", Backspace: "." };
const HELP = "Click or drag. Or use the arrows, and press W for a wall, C for a cone, 1 to 9 for a bucket or Delete.";

export class GridTools {
  #tools = find("grid-tools", HTMLElement);
  #toggle = find("edit-grid", HTMLButtonElement);
  #side = find("side", HTMLInputElement);
  /** Grids as they were before each change. */
  #history: Carried[] = [];
  /** Each change starts from the one before. */
  #queue = Promise.resolve();

  constructor(
    private engine: Engine,
    private desk: Desk,
    private live: Live,
    code: Code,
  ) {
    onClick("edit-grid", () => this.#setEditing(!this.#isEditing));
    onClick("add-grid", () => attempt("The grid cannot be added", () => this.#add()));
    onClick("undo-grid", () => this.#undo());
    onClick("grid-text", () => {
      if (live.grid) code.show(live.grid);
      code.editor?.focus();
    });
    onClick("delete-grid", () => this.#delete());
    this.#side.addEventListener("change", () => {
      if (this.#side.reportValidity()) this.#change({ side: this.#side.valueAsNumber, squares: [] });
    });
    desk.onChange((change) => {
      if (change !== "replace") return;
      this.#history = [];
      if (this.#isEditing) this.#setEditing(false);
    });
    live.listeners.push(() => this.#update());
    this.#listenToBoard(live.player.canvas);
  }

  get #isEditing(): boolean {
    return !this.#tools.hidden;
  }

  /** What the picked tool puts down, as the text form of a grid writes it. */
  get #cell(): string {
    const tool = this.#tools.querySelector<HTMLInputElement>(":checked")?.value;
    const units = find("units", HTMLInputElement);
    return tool === "bucket" ? String(units.checkValidity() ? units.valueAsNumber : 1) : (tool ?? ".");
  }

  #setEditing(isEditing: boolean): void {
    const { player } = this.live;
    this.#tools.hidden = !isEditing;
    this.#toggle.ariaExpanded = String(isEditing);
    find("painting", HTMLElement).classList.toggle("editing", isEditing);
    // An image gets no arrow keys from a screen reader.
    player.canvas.role = isEditing ? "application" : "img";
    player.goTo(isEditing ? 0 : player.timeline.last);
    if (!isEditing) return;
    player.narration.textContent = HELP;
    player.canvas.focus();
  }

  #update(): void {
    this.#toggle.disabled = this.live.grid === null;
    if (this.#isEditing && this.#toggle.disabled) this.#setEditing(false);
    if (document.activeElement !== this.#side) this.#side.value = String(this.live.player.timeline.stage.grid?.side ?? "");
    if (!this.#isEditing) return;
    // The run may empty a bucket or paint over a square, so the board shows its start.
    this.live.player.goTo(0);
    this.#describeSquare();
  }

  #describeSquare(): void {
    const { board, narration, timeline } = this.live.player;
    const { grid } = timeline.stage;
    if (!grid || !board.selected) return void (narration.textContent = HELP);
    const { x, y } = board.selected;
    let before = y * grid.side + x;
    const [, , sprite, bucket] = grid.runs.find(([length]) => (before -= length) < 0) ?? [];
    narration.textContent = `(${x}, ${y}): ${bucket ? `a bucket of ${bucket}` : (sprite ?? "street")}. ${HELP}`;
  }

  #listenToBoard(canvas: HTMLCanvasElement): void {
    const { player } = this.live;
    let last = "";
    const stroke = (event: PointerEvent) => {
      const { grid } = player.timeline.stage;
      const square = this.#isEditing && event.buttons === 1 && grid && player.board.squareAt(event, grid);
      if (!square || (event.type === "pointermove" && last === JSON.stringify(square))) return;
      last = JSON.stringify(square);
      this.#change({ side: null, squares: [[square.x, square.y, this.#cell]] });
    };
    canvas.addEventListener("pointerdown", stroke);
    canvas.addEventListener("pointermove", stroke);
    // The player leaves alone what has been handled.
    canvas.addEventListener("click", (event) => this.#isEditing && event.preventDefault(), { capture: true });
    canvas.addEventListener("keydown", (event) => this.#isEditing && this.#press(event) && event.preventDefault());
  }

  /** Returns whether the key means something here. */
  #press({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    const { player } = this.live;
    const { board, timeline } = player;
    if (ctrlKey || metaKey || altKey) {
      if (key === "z") this.#undo();
      return key === "z";
    }
    if (key in ARROWS && timeline.stage.grid) {
      board.moveSelection(key, timeline.stage.grid);
      player.draw();
      this.#describeSquare();
      return true;
    }
    const cell = key === "Enter" || key === " " ? this.#cell : /^\d$/.test(key) ? key : (KEYS[key] ?? KEYS[key.toLowerCase()]);
    if (cell && board.selected) this.#change({ side: null, squares: [[board.selected.x, board.selected.y, cell]] });
    return Boolean(cell);
  }

  #change(edit: Omit<Jobs["draw"][0], "files">): void {
    const path = this.live.grid;
    const apply = async () => {
      const file = path && this.desk.file(path);
      if (!file) return;
      const text = await this.engine.ask("draw", { files: [file], ...edit });
      if (text === file.text || this.desk.file(path) !== file) return;
      this.#history.push(file);
      this.desk.edit([{ path, text }]);
    };
    this.#queue = this.#queue.then(() => attempt("The grid cannot be changed", apply));
  }

  #undo(): void {
    const file = this.#history.pop();
    if (!file) return;
    this.live.grid = file.path;
    this.desk.edit([file]);
  }

  /** A further grid starts as a copy of the one on show. */
  async #add(): Promise<void> {
    const shown = this.live.grid && this.desk.file(this.live.grid);
    let path = "main.grid";
    if (shown) {
      const [label, name] = field("A word for it, such as long or narrow", "");
      name.pattern = "[\\p{L}\\d_\\-]+";
      name.oninput = () => name.setCustomValidity(this.desk.file(`main.${name.value}.grid`) ? "That name is taken." : "");
      if (!(await ask("New grid", [`It starts as a copy of ${shown.path}.`, label], ["Add"]))) return;
      path = `main.${name.value}.grid`;
    }
    const text = await this.engine.ask("draw", { files: shown ? [shown] : [], side: shown ? null : NEW_SIDE, squares: [] });
    this.live.grid = path;
    this.desk.edit([{ path, text }]);
    this.#setEditing(true);
  }

  #delete(): void {
    const file = this.live.grid && this.desk.file(this.live.grid);
    if (!file) return;
    void ask(`Delete ${file.path}?`, [], ["Delete"]).then((choice) => {
      if (!choice) return;
      this.#history.push(file);
      this.desk.edit([], [file.path]);
    });
  }
}
