// Ties the controls and the keyboard to a timeline, and shows each step on the board and in the panels.

/** @import { Square } from "./board.js" */
/** @import { Art, Recording, Scene } from "./recording.js" */
import { ARROWS, Board } from "./board.js";
import { ConsoleView } from "./console.js";
import { find } from "./dom.js";
import { narrate } from "./narration.js";
import { showPanels } from "./panels.js";
import { Timeline } from "./timeline.js";

export class Player {
  canvas = find("board", HTMLCanvasElement);
  narration = find("narration", HTMLElement);
  #playButton = find("play", HTMLButtonElement);
  #slider = find("slider", HTMLInputElement);
  #speed = find("speed", HTMLSelectElement);
  #console = new ConsoleView(find("console", HTMLElement));
  #onStep;
  /** The pending animation frame, while playing. */
  #frame = 0;

  /** The buttons, by id. @type {Record<string, () => void>} */
  #actions = {
    first: () => this.goTo(0),
    back: () => this.goTo(this.timeline.position - 1),
    play: () => (this.#frame ? this.#pause() : this.play()),
    forward: () => this.goTo(this.timeline.position + 1),
    last: () => this.goTo(this.timeline.last),
  };

  /** @type {Record<string, (() => void) | undefined>} */
  #shortcuts = {
    " ": this.#actions.play,
    ArrowLeft: this.#actions.back,
    ArrowRight: this.#actions.forward,
    Home: this.#actions.first,
    End: this.#actions.last,
    "+": () => this.#changeSpeed(1),
    "=": () => this.#changeSpeed(1),
    "-": () => this.#changeSpeed(-1),
  };

  /**
   * @param {Art} art
   * @param {HTMLElement} area Where its keys work.
   * @param {(timeline: Timeline) => void} onStep Shows the line of a step that someone has gone to.
   */
  constructor(art, area, onStep) {
    this.board = new Board(this.canvas, art);
    const nothing = { files: [], scopes: [], texts: [], entries: [], cutNotice: null, error: null, warnings: [], art };
    this.timeline = new Timeline(nothing, null);
    this.#onStep = onStep;
    this.#listen(area);
  }

  /**
   * Takes another run, and stands at its end. It is shown by the next `goTo`, `play` or `render`.
   * @param {Recording} recording
   * @param {Scene | null} backdrop What to show if the run loads no grid.
   */
  load(recording, backdrop = null) {
    this.#pause();
    this.timeline = new Timeline(recording, backdrop);
    this.#console.load(this.timeline.output);
    this.#slider.max = String(this.timeline.last);
    find("stage", HTMLElement).hidden = !this.timeline.stage.grid;
  }

  render() {
    const { position, last, outputLength } = this.timeline;
    const counter = `Step ${withCommas(position)} of ${withCommas(last)}`;
    this.#slider.value = String(position);
    this.#slider.setAttribute("aria-valuetext", counter);
    find("counter", HTMLElement).textContent = counter;
    // A screen reader would repeat the same words, were they set again.
    const words = narrate(this.timeline);
    if (this.narration.textContent !== words) this.narration.textContent = words;
    showPanels(this.timeline);
    this.#console.show(outputLength);
    this.draw();
  }

  draw() {
    this.board.draw(this.timeline);
  }

  /** @param {number} position */
  goTo(position) {
    this.#pause();
    this.#step(position);
  }

  /** @param {(timeline: Timeline) => void} onStep Takes the place of the usual one until it pauses. */
  play(onStep = this.#onStep) {
    this.#pause();
    if (this.timeline.position === this.timeline.last) this.timeline.seek(0);
    this.#playButton.textContent = "Pause";
    // Speaking every step of a run in motion would drown a screen reader.
    this.narration.setAttribute("aria-live", "off");
    let [stepsDue, then] = [1, performance.now()];
    const tick = () => {
      const now = performance.now();
      stepsDue += Math.min((now - then) / 1000, 0.25) * Number(this.#speed.value);
      then = now;
      const position = this.timeline.position + Math.floor(stepsDue);
      if (position >= this.timeline.last) this.#pause();
      else this.#frame = requestAnimationFrame(tick);
      if (stepsDue >= 1) this.#step(position, onStep);
      stepsDue %= 1;
    };
    this.#frame = requestAnimationFrame(tick);
  }

  /** @param {number} position */
  #step(position, onStep = this.#onStep) {
    this.timeline.seek(position);
    this.render();
    onStep(this.timeline);
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#playButton.textContent = "Play";
    this.narration.setAttribute("aria-live", "polite");
  }

  /** @param {number} change */
  #changeSpeed(change) {
    this.#speed.selectedIndex = Math.max(0, Math.min(this.#speed.length - 1, this.#speed.selectedIndex + change));
  }

  /** @param {Square} square */
  #goToPainting({ x, y }) {
    const step = this.timeline.stepThatPainted(x, y);
    if (step === undefined) this.narration.textContent = `No step paints (${x}, ${y}).`;
    else this.goTo(step);
  }

  /** @param {string} arrow */
  #moveSelection(arrow) {
    const { grid } = this.timeline.stage;
    if (grid) this.board.moveSelection(arrow, grid);
    if (!grid || !this.board.selected) return;
    const { x, y } = this.board.selected;
    this.canvas.focus();
    this.narration.textContent = `(${x}, ${y}) is ${grid.paint.get(y * grid.side + x) ?? "not painted"}.`;
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  #actionFor({ key, target, shiftKey, altKey, ctrlKey, metaKey, defaultPrevented }) {
    const users = key === " " ? "button, summary, input:not([type=range])" : "input:not([type=range])";
    const isForControl = target instanceof Element && target.matches(users);
    if (altKey || ctrlKey || metaKey || isForControl || defaultPrevented) return undefined;
    if (shiftKey && key in ARROWS) return () => this.#moveSelection(key);
    const { selected } = this.board;
    if (key === "Enter" && target === this.canvas && selected) return () => this.#goToPainting(selected);
    return this.#shortcuts[key];
  }

  /** @param {HTMLElement} area */
  #listen(area) {
    for (const [id, action] of Object.entries(this.#actions)) find(id, HTMLElement).addEventListener("click", action);
    this.#slider.addEventListener("input", () => this.goTo(this.#slider.valueAsNumber));
    area.addEventListener("keydown", (event) => {
      const action = this.#actionFor(event);
      if (action) event.preventDefault();
      action?.();
    });
    // Space would otherwise press again whichever button the mouse last pressed.
    area.addEventListener("click", ({ target, detail }) => {
      const isByMouse = detail > 0 && target instanceof Element && target.closest("button") === document.activeElement;
      if (isByMouse) this.#playButton.focus({ preventScroll: true });
    });
    this.canvas.addEventListener("click", (event) => {
      const { grid } = this.timeline.stage;
      const square = grid && !event.defaultPrevented && this.board.squareAt(event, grid);
      if (square) this.#goToPainting(square);
    });
    this.canvas.addEventListener("blur", () => {
      this.board.selected = null;
      this.draw();
    });
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
  }
}

/**
 * The first `toLocaleString` takes longer than all the rest of drawing the first step.
 * @param {number} count
 */
function withCommas(count) {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
