// Loads the recording into the player, and shows its error and warnings.

/** @import { Problem, Recording } from "../player/recording.js" */
import { find, make } from "../player/dom.js";
import { Player } from "../player/player.js";
import { headline } from "../player/problem.js";
import { SourceView } from "./source.js";

const embedded = JSON.parse(find("recording", HTMLScriptElement).text);
/** @type {Recording} */
const recording = typeof embedded === "string" ? await unpack(embedded) : embedded;
const source = new SourceView(recording.files, recording.warnings);
const player = new Player(recording.art, document.documentElement, ({ place, position, last }) => {
  if (position === last && recording.error) source.showProblem(recording.error);
  else source.show(place);
});

/** @param {string} base64 */
function unpack(base64) {
  const gzip = new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
  return new Response(gzip.stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/**
 * @param {Problem} problem
 * @param {() => void} show
 */
function banner(problem, show) {
  const button = make("button", "", "Show me");
  button.addEventListener("click", show);
  button.hidden = problem.labels.length === 0;
  return make("p", "banner", make("span", "", ...headline(problem)), button);
}

const { error, warnings } = recording;
find("warnings", HTMLElement).append(...warnings.map((warning) => banner(warning, () => source.showProblem(warning))));
if (error) find("error", HTMLElement).append(banner(error, () => player.goTo(player.timeline.last)));
player.load(recording);
player.goTo(0);
