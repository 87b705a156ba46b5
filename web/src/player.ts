// What this page shares with the replay page.

export { ARROWS, Board } from "../../src/draw/replay/player/board.js";
export { find, make, withCode } from "../../src/draw/replay/player/dom.js";
export { Player } from "../../src/draw/replay/player/player.js";
export { details, headline } from "../../src/draw/replay/player/problem.js";
export { type Timeline, viewOf } from "../../src/draw/replay/player/timeline.js";
