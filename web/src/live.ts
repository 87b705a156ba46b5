// Keeps the painting up with the typing: after each change, the program runs again on every grid.

import { type Code, type Listed, MAIN } from "./code.js";
import type { Desk } from "./desk.js";
import { type Engine, Stopped, problemOf } from "./engine.js";
import { Thumbnails } from "./grids.js";
import { Player, type Timeline, find } from "./player.js";
import type { Art, Outcome, Problem, Program, Trial, Work } from "./protocol.js";
import { onClick } from "./widgets.js";

/** A run that is out of date may go on for this many milliseconds. Most end sooner than a new worker starts. */
const PATIENCE = 100;
/** After this many milliseconds, the page says that it is still running. */
const SLOW = 400;
const AS_CHECKED = { seed: 0, takesLessonInput: true, typed: "" };

export class Live {
  readonly player: Player;
  grids: string[] = [];
  grid: string | null = null;
  solutionFolder: string | null = null;
  /** Each hears when the board has a new run. */
  readonly listeners: (() => void)[] = [];
  #wanted: Program = "solution";
  #chance = AS_CHECKED;
  #thumbnails: Thumbnails;
  /** Counts the changes, so that a run can tell when it is out of date. */
  #turn = 0;
  #running: Promise<void> = Promise.resolve();
  #shown = "";
  /** The work that `grids` and `solutionFolder` were found in. */
  #surveyed: Work | null = null;

  constructor(
    private engine: Engine,
    /** It is free while a run goes on. */
    private linter: Engine,
    private desk: Desk,
    private code: Code,
    art: Art,
  ) {
    this.player = new Player(art, find("view", HTMLElement), (timeline) => this.#followStep(timeline));
    this.#thumbnails = new Thumbnails(art, (grid) => this.pickGrid(grid));
    desk.onChange((change) => {
      if (change === "replace") [this.grid, this.#wanted, this.#chance, this.#shown] = [null, "solution", AS_CHECKED, ""];
      void this.refresh();
    });
    code.onPick = (path) => {
      const before = this.program;
      this.#wanted = /^solution\//i.test(path) ? "solution" : path === MAIN ? "main" : this.#wanted;
      if (this.program !== before) void this.refresh();
    };
    code.onNeedGrid = (grid) => this.pickGrid(grid);
    onClick("run", () => this.run());
    onClick("stop", () => engine.stop());
    addEventListener("keydown", ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && void this.run());
    find("input", HTMLFormElement).addEventListener("submit", (event) => void this.#answer(event));
  }

  get program(): Program {
    return this.solutionFolder ? this.#wanted : "main";
  }

  /** What the running program is called. */
  get title(): string {
    return this.solutionFolder ? (this.program === "solution" ? "The solution" : "The starter") : MAIN;
  }

  pickGrid(grid: string): void {
    [this.grid, this.#chance] = [grid, AS_CHECKED];
    void this.refresh();
  }

  /** A run as a student would make it: with fresh chance, every `input()` asked, and played from the start. */
  async run(): Promise<void> {
    this.#chance = { seed: Math.floor(Math.random() * 2 ** 32), takesLessonInput: false, typed: "" };
    if (!(await this.refresh()) || this.#focusInput()) return;
    // They asked to see the painting, and will go on with the file that they were writing.
    if (this.player.timeline.stage.grid) this.player.play((timeline) => this.#markStep(timeline));
  }

  /** Resolves with whether its runs are still the latest. */
  async refresh(): Promise<boolean> {
    const turn = ++this.#turn;
    const impatience = setTimeout(() => turn === this.#turn && this.engine.stop(), PATIENCE);
    await Promise.allSettled([this.#running]);
    clearTimeout(impatience);
    if (turn === this.#turn) await (this.#running = this.#runWatched(turn));
    return turn === this.#turn;
  }

  /** Finds the grids and the solution's folder, unless they are known. */
  async survey(work: Work, isLatest = () => true): Promise<void> {
    if (differInCodeAlone(work, this.#surveyed)) return;
    const { grids, solutionFolder } = await this.engine.ask("survey", { work });
    if (isLatest()) [this.grids, this.solutionFolder, this.#surveyed] = [grids ?? this.grids, solutionFolder, work];
  }

  /** A problem from a run, with its places by path. The solution's files run under the names that they have there. */
  located(problem: Problem): Problem {
    return { ...problem, labels: problem.labels.map((label) => ({ ...label, file: this.#pathOf(label.file) })) };
  }

  #pathOf(name: string): string {
    const path = `${this.solutionFolder}/${name}`;
    return this.program === "solution" && this.desk.file(path) ? path : name;
  }

  async #runWatched(turn: number): Promise<void> {
    const [painting, stop] = [find("painting", HTMLElement), find("stop", HTMLElement)];
    painting.ariaBusy = "true";
    const slow = setTimeout(() => {
      stop.hidden = false;
      this.#say("Still running…");
    }, SLOW);
    const ending = await this.#runAll(this.desk.work, () => turn === this.#turn).then(
      () => this.player.timeline.recording.cutNotice,
      (cause) => {
        markStale(true);
        if (!(cause instanceof Stopped)) this.code.showProblems([problemOf(cause)]);
        return cause instanceof Stopped ? "Stopped." : null;
      },
    );
    clearTimeout(slow);
    if (turn !== this.#turn) return;
    if (stop === document.activeElement) this.code.editor?.focus();
    stop.hidden = true;
    painting.ariaBusy = "false";
    this.#say(ending);
  }

  #say(remark: string | null): void {
    const subject = this.grid ? `${this.title} on ${this.grid}` : this.title;
    const status = find("status", HTMLElement);
    status.textContent = status.title = remark ? `${subject}: ${remark}` : subject;
  }

  async #runAll(work: Work, isLatest: () => boolean): Promise<void> {
    const start = performance.now();
    await this.survey(work, isLatest);
    if (!isLatest()) return;
    this.grid = this.grids.find((grid) => grid === this.grid) ?? this.grids[0] ?? null;

    // All are asked for at once, so that the worker never waits while the page draws.
    const trial: Trial = { work, program: this.program, grid: this.grid, wants: "recording", ...this.#chance };
    const ran = this.engine.ask("run", trial);
    const others = new Map(this.grids.filter((grid) => grid !== trial.grid).map((grid) => [grid, this.#runAside(trial, grid)]));
    const ended = Promise.allSettled([ran, ...others.values()]);
    // The painting comes first. But what `check` finds may be the reason for an endless loop, so it does not wait long.
    const linted = Promise.race([ended, new Promise((resolve) => setTimeout(resolve, SLOW))])
      .then(() => (isLatest() ? this.linter.ask("lint", work) : []))
      .catch((cause) => [problemOf(cause)]);
    try {
      this.#thumbnails.list(this.grids, this.grid);
      const early = await Promise.race([ran.then(() => null), linted]);
      if (early && isLatest()) this.code.showProblems(early);
      const outcome = await ran;
      if (!isLatest()) return;
      const isFresh = this.#show(outcome, trial);
      const warnings = (outcome.recording?.warnings ?? []).map((it) => this.located(it));
      const found = outcome.error ? [this.located(outcome.error), ...warnings] : warnings;
      const list = (problems: Listed[]) => isLatest() && this.code.showProblems(inOrder(problems, warnings), outcome.recording?.files);
      const listed = linted.then((checked) => withoutRepeats([...found, ...checked]));
      void listed.then(list);
      if (!isFresh) return;

      let hasFailedElsewhere = false;
      for (const [grid, running] of others) {
        const other = await running;
        if (!isLatest()) return;
        this.#thumbnails.show(grid, other);
        if (other.error && !hasFailedElsewhere) {
          hasFailedElsewhere = true;
          const error = this.located({ ...other.error, message: `On ${grid}: ${other.error.message}` });
          void listed.then((problems) => problems.some(({ isError }) => isError) || list([{ ...error, grid }, ...problems]));
        }
      }
      performance.clearMeasures("repaint");
      performance.measure("repaint", { start });
    } finally {
      // The next change stops the worker only if it finds these still going.
      await Promise.all([ended, linted]);
    }
  }

  #runAside(trial: Trial, grid: string): Promise<Pick<Outcome, "scene" | "error">> {
    const request: Trial = { ...trial, ...AS_CHECKED, grid, wants: "scene" };
    return this.engine.ask("run", request).catch((cause) => ({ scene: null, error: problemOf(cause) }));
  }

  /** Returns whether it did. Halfway through a line, the last painting stays, faded, so that it does not flicker. */
  #show(outcome: Outcome, { program, grid }: Trial): boolean {
    const { recording, scene, error, awaitsInput } = outcome;
    const subject = JSON.stringify([program, grid, grid && this.desk.file(grid)]);
    const isStale = !recording || (error !== null && recording.entries.length === 0 && subject === this.#shown);
    markStale(isStale);
    if (isStale) return false;
    this.#shown = subject;
    this.player.load(recording, scene);
    this.player.render();
    this.code.editor?.showStep(null);
    if (grid) this.#thumbnails.show(grid, outcome);
    find("input", HTMLElement).hidden = !awaitsInput;
    for (const listener of this.listeners) listener();
    return true;
  }

  #placeOf({ place, recording, position, last }: Timeline): { path: string; line: number | null } {
    const stop = position === last ? recording.error?.labels[0] : undefined;
    const path = this.#pathOf(stop?.file ?? (place ? recording.files[place.file].name : ""));
    return { path, line: stop?.start[0] ?? place?.line ?? null };
  }

  /** Goes to the step's file, though someone who is typing keeps theirs. */
  #followStep(timeline: Timeline): void {
    const { path } = this.#placeOf(timeline);
    if (this.desk.file(path) && !find("editor", HTMLElement).matches(":focus-within")) this.code.show(path);
    this.#markStep(timeline);
  }

  #markStep(timeline: Timeline): void {
    const { path, line } = this.#placeOf(timeline);
    this.code.editor?.showStep(this.code.path === path ? line : null);
  }

  async #answer(event: Event): Promise<void> {
    event.preventDefault();
    const answer = find("answer", HTMLInputElement);
    this.#chance = { ...this.#chance, typed: `${this.#chance.typed}${answer.value}\n` };
    answer.value = "";
    if ((await this.refresh()) && !this.#focusInput()) find("console", HTMLElement).focus();
  }

  #focusInput(): boolean {
    const isWaiting = !find("input", HTMLElement).hidden;
    if (isWaiting) find("answer", HTMLElement).focus();
    return isWaiting;
  }
}

/** If so, they have the same grids and the same solution's folder. */
function differInCodeAlone({ files }: Work, other: Work | null): boolean {
  if (files.length !== other?.files.length) return false;
  return other.files.every((file, at) => file === files[at] || (file.path === files[at].path && file.path.endsWith(".py")));
}

/** A stale painting and its output are faded, and what was said of its run goes. */
function markStale(isStale: boolean): void {
  find("painting", HTMLElement).classList.toggle("stale", isStale);
  if (isStale) find("narration", HTMLElement).textContent = "There is no painting of the latest code.";
}

/** A run and `check` often find the same mistake. */
function withoutRepeats(problems: Problem[]): Problem[] {
  const seen = new Set<string>();
  const isNew = ({ labels: [label], message }: Problem) => {
    const keys = [`${label?.file} ${label?.start[0]} ${message}`, label ? JSON.stringify(label.start) + label.file : message];
    const isSeen = keys.some((key) => seen.has(key));
    for (const key of keys) seen.add(key);
    return !isSeen;
  };
  return problems.filter(isNew);
}

/** Errors come before warnings, but after a run's own `warnings` about a line: missing brackets are often their cause. */
function inOrder(problems: Listed[], warnings: Problem[]): Listed[] {
  const rank = (problem: Problem) => (warnings.includes(problem) && problem.labels.length > 0 ? 0 : problem.isError ? 1 : 2);
  return [...problems].sort((a, b) => rank(a) - rank(b));
}
