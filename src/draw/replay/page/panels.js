// The panels around the source: painters, variables and console.

/** @import { Timeline } from "./timeline.js" */
import { tintOf } from "./board.js";
import { find, make } from "./dom.js";

const MAX_LISTED_PAINTERS = 20;
const MAX_CONSOLE_CHARACTERS = 10_000;

/** @param {Timeline} timeline */
export function showPanels(timeline) {
  showPainters(timeline);
  showVariables(timeline);
  showConsole(timeline);
}

/** @param {Timeline} timeline */
function showPainters({ painters, recording }) {
  const items = [...painters.values()].slice(0, MAX_LISTED_PAINTERS).map((painter) => {
    const { number, x, y, direction, paint, isVisible } = painter;
    const dot = make("span", "dot");
    dot.style.background = tintOf(painter, recording.art);
    const facts = ` at (${x}, ${y}), facing ${direction}, ${paint ?? "unlimited"} paint${isVisible ? "" : ", hidden"}`;
    return make("li", "", dot, make("strong", "", `Painter ${number}`), facts);
  });
  if (painters.size > items.length) items.push(make("li", "", `and ${painters.size - items.length} more`));
  find("painters", HTMLElement).replaceChildren(...items);
}

/** @param {Timeline} timeline */
function showVariables({ place, variables }) {
  const inside = place && place.name !== "<module>" ? `in ${place.name}(), ` : "";
  find("scope", HTMLElement).textContent = place ? `${inside}before line ${place.line}` : "";
  const rows = variables.map(({ name, value, isChanged }) =>
    make("div", isChanged ? "changed" : "", make("dt", "", name), make("dd", "", value)),
  );
  find("variables", HTMLElement).replaceChildren(...rows);
}

/** @param {Timeline} timeline */
function showConsole({ output }) {
  const pane = find("console", HTMLElement);
  const text = output.length > MAX_CONSOLE_CHARACTERS ? `…${output.slice(-MAX_CONSOLE_CHARACTERS)}` : output;
  if (pane.textContent === text) return;
  pane.textContent = text;
  pane.scrollTop = pane.scrollHeight;
}
