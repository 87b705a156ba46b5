// Loads the recording, and ties the controls and the keyboard to the timeline.

/** @import { Square } from "./board.js" */
/** @import { Recording } from "./recording.js" */
import { Board, isOnGrid } from "./board.js";
import { find, withCode } from "./dom.js";
import { narrate } from "./narration.js";
import { showPanels } from "./panels.js";
import { SourceView } from "./source.js";
import { Timeline } from "./timeline.js";

/** @type {Record<string, Square>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const canvas = find("board", HTMLCanvasElement);
const narration = find("narration", HTMLElement);
const playButton = find("play", HTMLButtonElement);
const slider = find("slider", HTMLInputElement);
const speed = find("speed", HTMLSelectElement);

const embedded = JSON.parse(find("recording", HTMLScriptElement).text);
/** @type {Recording} */
const recording = typeof embedded === "string" ? await unpack(embedded) : embedded;
const timeline = new Timeline(recording);
const board = new Board(canvas, recording.art);
const source = new SourceView(recording.files);
/** The pending animation frame, while playing. */
let frame = 0;

/** @param {string} base64 */
function unpack(base64) {
  const gzip = new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
  return new Response(gzip.stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function render() {
  const { position, last } = timeline;
  const failure = position === last && !recording.isCut ? recording.error : null;
  const counter = `Step ${position.toLocaleString("en")} of ${last.toLocaleString("en")}`;
  slider.value = String(position);
  slider.setAttribute("aria-valuetext", counter);
  find("counter", HTMLElement).textContent = counter;
  narration.textContent = narrate(timeline);
  source.show(failure?.place ?? timeline.place, failure);
  showPanels(timeline);
  board.draw(timeline);
}

/** @param {number} position */
function goTo(position) {
  pause();
  timeline.seek(position);
  render();
}

function play() {
  if (timeline.position === timeline.last) timeline.seek(0);
  playButton.textContent = "Pause";
  // Speaking every step of a run in motion would drown a screen reader.
  narration.setAttribute("aria-live", "off");
  let [stepsDue, then] = [1, performance.now()];
  frame = requestAnimationFrame(function tick() {
    const now = performance.now();
    stepsDue += Math.min((now - then) / 1000, 0.25) * Number(speed.value);
    then = now;
    if (stepsDue >= 1) {
      timeline.seek(timeline.position + Math.floor(stepsDue));
      stepsDue %= 1;
      if (timeline.position === timeline.last) return goTo(timeline.last);
      render();
    }
    frame = requestAnimationFrame(tick);
  });
}

function pause() {
  cancelAnimationFrame(frame);
  frame = 0;
  playButton.textContent = "Play";
  narration.setAttribute("aria-live", "polite");
}

/** @param {number} change */
function changeSpeed(change) {
  speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + change));
}

/** @param {Square} square */
function goToPainting({ x, y }) {
  const step = timeline.stepThatPainted(x, y);
  if (step === undefined) narration.textContent = `No step paints (${x}, ${y}).`;
  else goTo(step);
}

/** @param {Square} offset */
function moveSelection(offset) {
  const { grid } = timeline.stage;
  const { selected } = board;
  const next = selected ? { x: selected.x + offset.x, y: selected.y + offset.y } : { x: 0, y: 0 };
  if (!grid || !isOnGrid(next, grid)) return;
  board.selected = next;
  canvas.focus();
  narration.textContent = `(${next.x}, ${next.y}) is ${grid.paint.get(next.y * grid.side + next.x) ?? "not painted"}.`;
  board.draw(timeline);
}

/** The buttons, by id. @type {Record<string, () => void>} */
const actions = {
  first: () => goTo(0),
  back: () => goTo(timeline.position - 1),
  play: () => (frame ? pause() : play()),
  forward: () => goTo(timeline.position + 1),
  last: () => goTo(timeline.last),
  "show-error": () => {
    goTo(timeline.last);
    source.show(recording.error?.place ?? timeline.place, recording.error);
  },
};

/** @type {Record<string, (() => void) | undefined>} */
const shortcuts = {
  " ": actions.play,
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  Home: actions.first,
  End: actions.last,
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

/** @param {KeyboardEvent} event */
function actionFor({ key, target, shiftKey, altKey, ctrlKey, metaKey }) {
  const isForControl = key === " " && target instanceof Element && target.matches("button, select, summary");
  if (altKey || ctrlKey || metaKey || isForControl) return undefined;
  if (shiftKey && key in ARROWS) return () => moveSelection(ARROWS[key]);
  const { selected } = board;
  if (key === "Enter" && target === canvas && selected) return () => goToPainting(selected);
  return shortcuts[key];
}

function showOutcome() {
  const { error, files } = recording;
  if (!error) return;
  const place = error.place ? ` at ${files[error.place.file].name}:${error.place.line}` : "";
  find("error-text", HTMLElement).append(`${error.title}${place}: `, ...withCode(error.message));
  find("error", HTMLElement).hidden = false;
}

function listen() {
  for (const [id, action] of Object.entries(actions)) find(id, HTMLButtonElement).addEventListener("click", action);
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  document.addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (action) event.preventDefault();
    action?.();
  });
  canvas.addEventListener("click", (event) => {
    const square = timeline.stage.grid && board.squareAt(event, timeline.stage.grid);
    if (square) goToPainting(square);
  });
  canvas.addEventListener("blur", () => {
    board.selected = null;
    board.draw(timeline);
  });
  new ResizeObserver(() => board.draw(timeline)).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => board.draw(timeline));
}

slider.max = String(timeline.last);
find("stage", HTMLElement).hidden = !timeline.stage.grid;
showOutcome();
listen();
goTo(0);
