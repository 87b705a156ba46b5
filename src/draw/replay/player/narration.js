// Each step in words, which everyone sees and screen readers speak.

/** @import { Entry, PainterEntry, Recording } from "./recording.js" */
/** @import { Timeline } from "./timeline.js" */
import { lineOf } from "./problem.js";

const MAX_SENTENCES = 6;
const MAX_QUOTED_CHARACTERS = 80;

/** @param {Timeline} timeline */
export function narrate(timeline) {
  const { place, recording } = timeline;
  if (!place) return timeline.position < timeline.last ? "Ready. Press Play, or step forward." : describeEnd(timeline);
  const inside = place.name === "<module>" ? "" : `, in ${place.name}()`;
  const sentences = [`Line ${place.line} of ${recording.files[place.file].name}${inside}.`];

  const { entries } = timeline;
  const events = entries.filter((entry) => entry[0] === "painter" || entry[0] === "answer");
  sentences.push(...events.slice(0, MAX_SENTENCES).map((event) => describeEvent(event, recording)));
  if (events.length > MAX_SENTENCES) sentences.push(`And ${events.length - MAX_SENTENCES} more.`);

  const [printed, typed] = ["printed", "typed"].map((kind) =>
    entries.map((entry) => (entry[0] === kind ? recording.texts[Number(entry[1])] : "")).join(""),
  );
  if (printed) sentences.push(printed.trim() ? `Prints ${quote(printed)}` : "Prints a blank line.");
  if (typed) sentences.push(typed.trim() ? `Reads ${quote(typed)}` : "Reads a blank line.");
  if (sentences.length === 1) sentences.push(`Runs ${quote(lineOf(recording.files[place.file], place.line))}`);
  if (recording.cutNotice && timeline.position === timeline.last - 1) sentences.push("The next step jumps to the end.");
  return sentences.join(" ");
}

/**
 * @param {Extract<Entry, { 0: "painter" | "answer" }>} event
 * @param {Recording} recording
 */
function describeEvent(event, { texts }) {
  return event[0] === "answer" ? `${event[1]}() answers ${texts[event[2]]}.` : describeSignal(event);
}

/** @param {PainterEntry} entry */
function describeSignal([, number, x, y, direction, paint, key, detail]) {
  const [who, square] = [`Painter ${number}`, `(${x}, ${y})`];
  switch (key) {
    case "INITIALIZE_PAINTER":
      return `${who} starts at ${square}, facing ${direction}.`;
    case "MOVE":
      return `${who} moves ${direction} to ${square}.`;
    case "TURN_LEFT":
      return `${who} turns left to face ${direction}.`;
    case "PAINT":
      return `${who} paints ${square} ${detail}.`;
    case "REMOVE_PAINT":
      return `${who} scrapes ${square}.`;
    case "TAKE_PAINT":
      return `${who} takes paint from the bucket.`;
    case "HIDE_PAINTER":
      return `${who} hides.`;
    case "SHOW_PAINTER":
      return `${who} shows again.`;
    case "HIDE_BUCKETS":
      return "The buckets are hidden.";
    case "SHOW_BUCKETS":
      return "The buckets are shown.";
    case null:
      return `${who} is now at ${square} with ${paint ?? "unlimited"} paint.`;
    default:
      return `${key.toLowerCase()}() answers ${detail ? "True" : "False"}.`;
  }
}

/** @param {string} text */
function quote(text) {
  const trimmed = text.trim();
  return `“${trimmed.slice(0, MAX_QUOTED_CHARACTERS)}${trimmed.length > MAX_QUOTED_CHARACTERS ? "…" : ""}”.`;
}

/** @param {Timeline} timeline */
function describeEnd({ last, recording: { cutNotice, error } }) {
  const start = last === 0 ? "No line ran. " : cutNotice ? "Many steps later: " : "";
  if (!error) return `${start}The program has finished.`;
  return start + (error.isError ? `The program stops: ${error.title}.` : error.message);
}
