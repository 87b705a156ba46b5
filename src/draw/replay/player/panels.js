// The panels around the source: painters and variables.

/** @import { Timeline, Variable } from "./timeline.js" */
import { tintOf } from "./board.js";
import { find, make } from "./dom.js";

const MAX_LISTED_PAINTERS = 20;

/** @param {Timeline} timeline */
export function showPanels(timeline) {
  showPainters(timeline);
  showVariables(timeline);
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
function showVariables({ place, scope, variables, globals }) {
  const inside = scope && scope.name !== "<module>" ? `in ${scope.name}(), ` : "";
  find("scope", HTMLElement).textContent = scope ? inside + (place ? `before line ${place.line}` : "at the end") : "";
  const outer = globals.length > 0 ? [make("h3", "", "Globals"), listOf(globals)] : [];
  find("variables", HTMLElement).replaceChildren(listOf(variables), ...outer);
}

/** @param {Variable[]} variables */
function listOf(variables) {
  const rows = variables.map(({ name, value, isChanged }) => {
    const row = make("div", name.includes(".") ? "attribute" : "", make("dt", "", name), make("dd", "", value));
    row.classList.toggle("changed", isChanged);
    return row;
  });
  return make("dl", "", ...rows);
}
