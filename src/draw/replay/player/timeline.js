// The state of the run after any step. Every change is kept with what it replaced, so it can be undone.

/** @import { Direction, Entry, PainterEntry, Place, Recording, Run, Scene } from "./recording.js" */

/**
 * @typedef {object} Grid
 * @property {number} side
 * @property {Run[]} runs
 * @property {Map<number, number>} buckets Units by square, where a square is `y * side + x`.
 * @property {Map<number, string>} paint
 * @property {Map<number, number[]>} paintedAt Every step of the whole run that painted each square.
 *
 * @typedef {object} Painter
 * @property {number} number
 * @property {number} index Its place in the order that painters were made.
 * @property {number} x
 * @property {number} y
 * @property {Direction} direction
 * @property {number | null} paint
 * @property {boolean} isVisible
 *
 * @typedef {{ grid: Grid | null, showsBuckets: boolean }} Stage
 * @typedef {{ stage: Stage, painters: Map<number, Painter> }} View What a board draws.
 * @typedef {{ name: string, value: string, isChanged: boolean }} Variable
 * @typedef {{ map: Map<unknown, unknown>, key: unknown, before: unknown, after: unknown }} Change
 * @typedef {{ scope: number, line: number, entriesEnd: number, changesEnd: number, outputEnd: number }} Step
 */

export class Timeline {
  /** Step 0 is the moment before the first line, and the last is the end. Their `line` is 0. @type {Step[]} */
  #steps = [{ scope: -1, line: 0, entriesEnd: 0, changesEnd: 0, outputEnd: 0 }];
  /** @type {Change[]} */
  #changes = [];
  #applied = 0;
  /** All that the run printed and read. */
  output = "";
  /** One value, kept in a map so that it changes as everything else does. @type {Map<"now", Stage>} */
  #stage = new Map();
  /** @type {Map<number, number>[]} */
  #variables;
  /** By file. @type {Map<number, number>[]} */
  #globals;
  /** @type {Map<number, Painter>} */
  painters = new Map();
  position = 0;

  /**
   * @param {Recording} recording
   * @param {Scene | null} backdrop What to show if the run loads no grid.
   */
  constructor(recording, backdrop) {
    this.recording = recording;
    this.#variables = recording.scopes.map(() => new Map());
    this.#globals = recording.files.map(() => new Map());
    // The first grid is on show from the start, although a run loads it only with its first painter.
    const firstGrid = recording.entries.find((entry) => entry[0] === "grid");
    const grid = firstGrid ? makeGrid(firstGrid[1], firstGrid[2]) : backdrop && makeGrid(backdrop.side, backdrop.runs);
    this.#stage.set("now", { grid, showsBuckets: true });

    recording.entries.forEach((entry, index) => {
      if (entry !== firstGrid) this.#record(entry);
      const step = this.#steps[this.last];
      step.entriesEnd = index + 1;
      step.changesEnd = this.#changes.length;
      step.outputEnd = this.output.length;
    });
    this.#applied = this.#changes.length;
    this.position = this.last;
  }

  get last() {
    return this.#steps.length - 1;
  }

  get stage() {
    return /** @type {Stage} */ (this.#stage.get("now"));
  }

  /** How much of the output there is so far. */
  get outputLength() {
    return this.#steps[this.position].outputEnd;
  }

  /** The function or top level whose variables are on show. */
  get scope() {
    const { scope } = this.#steps[this.position];
    return scope < 0 ? null : this.recording.scopes[scope];
  }

  /** The current line and its function. @returns {(Place & { name: string }) | null} */
  get place() {
    const { line } = this.#steps[this.position];
    return this.scope && line > 0 ? { ...this.scope, line } : null;
  }

  /** What happened during the current step. */
  get entries() {
    const start = this.#steps[this.position - 1]?.entriesEnd ?? 0;
    return this.recording.entries.slice(start, this.#steps[this.position].entriesEnd);
  }

  /** As the current line begins. */
  get variables() {
    return this.#list("variable", this.#variables[this.#steps[this.position].scope]);
  }

  /** Those that the current function can see beside its own variables. */
  get globals() {
    const own = new Set(this.variables.map(({ name }) => name));
    const all = this.scope && this.scope.name !== "<module>" ? this.#list("global", this.#globals[this.scope.file]) : [];
    return all.filter(({ name }) => !own.has(name.split(".")[0]));
  }

  /**
   * In a steady order, with an object's attributes under it.
   * @param {"variable" | "global"} kind
   * @param {Map<number, number> | undefined} values
   * @returns {Variable[]}
   */
  #list(kind, values) {
    const { texts } = this.recording;
    const changed = new Set(this.entries.flatMap((entry) => (entry[0] === kind ? [entry[1]] : [])));
    const all = [...(values ?? [])]
      .sort(([a], [b]) => a - b)
      .map(([name, value]) => ({ name: texts[name], value: texts[value], isChanged: changed.has(name) }));
    const owners = all.filter(({ name }) => !name.includes("."));
    return owners.flatMap((owner) => [owner, ...all.filter(({ name }) => name.startsWith(`${owner.name}.`))]);
  }

  /** @param {number} position */
  seek(position) {
    this.position = Math.max(0, Math.min(this.last, position));
    const target = this.#steps[this.position].changesEnd;
    while (this.#applied < target) {
      const { map, key, after } = this.#changes[this.#applied++];
      put(map, key, after);
    }
    while (this.#applied > target) {
      const { map, key, before } = this.#changes[--this.#applied];
      put(map, key, before);
    }
  }

  /**
   * The step that gave a square the paint it has. For a bare square, the next step to paint it, or else the last.
   * @param {number} x
   * @param {number} y
   */
  stepThatPainted(x, y) {
    const { grid } = this.stage;
    if (!grid) return undefined;
    const square = y * grid.side + x;
    const steps = grid.paintedAt.get(square) ?? [];
    if (grid.paint.has(square)) return steps.findLast((step) => step <= this.position);
    return steps.find((step) => step > this.position) ?? steps.at(-1);
  }

  /** @param {Entry} entry */
  #record(entry) {
    switch (entry[0]) {
      case "line":
        this.#steps.push({ ...this.#steps[this.last], scope: entry[1], line: entry[2] });
        break;
      case "end":
        this.#steps.push({ ...this.#steps[this.last], scope: entry[1] ?? -1, line: 0 });
        break;
      case "global":
        this.#change(this.#globals[this.recording.scopes[this.#steps[this.last].scope].file], entry[1], entry[2] ?? undefined);
        break;
      case "scene": {
        const { stage, painters } = viewOf(entry[1]);
        if (stage.grid && this.stage.grid?.side === stage.grid.side) stage.grid.paintedAt = this.stage.grid.paintedAt;
        this.#change(this.#stage, "now", stage);
        for (const [number, painter] of painters) this.#change(this.painters, number, painter);
        break;
      }
      case "variable":
        this.#change(this.#variables[this.#steps[this.last].scope], entry[1], entry[2] ?? undefined);
        break;
      case "printed":
      case "typed":
        this.output += this.recording.texts[entry[1]];
        break;
      case "grid":
        this.#change(this.#stage, "now", { ...this.stage, grid: makeGrid(entry[1], entry[2]) });
        break;
      case "painter":
        this.#recordPainter(entry);
        this.#recordSquare(entry);
    }
  }

  /** @param {PainterEntry} entry */
  #recordPainter([, number, x, y, direction, paint, key]) {
    const { index, isVisible: wasVisible } = this.painters.get(number) ?? { index: this.painters.size, isVisible: true };
    const isVisible = key === "SHOW_PAINTER" || (wasVisible && key !== "HIDE_PAINTER");
    this.#change(this.painters, number, { number, index, x, y, direction, paint, isVisible });
    if (key === "HIDE_BUCKETS" || key === "SHOW_BUCKETS") {
      this.#change(this.#stage, "now", { ...this.stage, showsBuckets: key === "SHOW_BUCKETS" });
    }
  }

  /** @param {PainterEntry} entry */
  #recordSquare([, , x, y, , , key, detail]) {
    const { grid } = this.stage;
    if (!grid) return;
    const square = y * grid.side + x;
    if (key === "PAINT") {
      this.#change(grid.paint, square, String(detail));
      if (!grid.paintedAt.has(square)) grid.paintedAt.set(square, []);
      grid.paintedAt.get(square)?.push(this.last);
    } else if (key === "REMOVE_PAINT") {
      this.#change(grid.paint, square, undefined);
    } else if (key === "TAKE_PAINT") {
      this.#change(grid.buckets, square, (grid.buckets.get(square) ?? 1) - 1 || undefined);
    }
  }

  /**
   * @template K, V
   * @param {Map<K, V>} map
   * @param {K} key
   * @param {V | undefined} after
   */
  #change(map, key, after) {
    this.#changes.push({ map, key, before: map.get(key), after });
    put(map, key, after);
  }
}

/**
 * @param {Scene} scene
 * @returns {View}
 */
export function viewOf({ side, runs, painters, showsBuckets }) {
  const figures = painters.map(([, number, x, y, direction, paint, key], index) => {
    return { number, index, x, y, direction, paint, isVisible: key !== "HIDE_PAINTER" };
  });
  const stage = { grid: makeGrid(side, runs), showsBuckets };
  return { stage, painters: new Map(figures.map((figure) => [figure.number, figure])) };
}

/**
 * Sets a key, or removes it for `undefined`.
 * @param {Map<unknown, unknown>} map
 * @param {unknown} key
 * @param {unknown} value
 */
function put(map, key, value) {
  if (value === undefined) map.delete(key);
  else map.set(key, value);
}

/**
 * @param {number} side
 * @param {Run[]} runs
 * @returns {Grid}
 */
function makeGrid(side, runs) {
  const [buckets, paint] = [new Map(), new Map()];
  let start = 0;
  for (const [length, , , bucket, color] of runs) {
    for (let offset = 0; bucket > 0 && offset < length; offset++) buckets.set(start + offset, bucket);
    for (let offset = 0; color && offset < length; offset++) paint.set(start + offset, color);
    start += length;
  }
  return { side, runs, buckets, paint, paintedAt: new Map() };
}
