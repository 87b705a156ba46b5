// What the audit found, with the grids that it offers.

import { withoutFlags } from "./flags.js";
import { make, withCode } from "./player.js";
import type { Art, Audit, Carried, Finding, Hole } from "./protocol.js";
import { type Findings, verdict } from "./report.js";
import { button, counted, figure } from "./widgets.js";

export function auditFindings(art: Art, audit: Audit, add: (grids: Carried[]) => void): Findings {
  const { solution, summary, holes, warnings, grids } = audit;
  const body: Node[] = [make("p", "problem", summary)];
  if (grids.length > 0) {
    const words = `Add ${counted(grids.length, "grid")} to the lesson`;
    const offer = button(words, () => add(grids.map(({ file }) => file)), "primary");
    body.push(make("div", "row", ...grids.map(({ file, scene }) => figure(art, file.path, scene)), offer));
  }
  const notes = warnings.map((note) => make("div", "", make("p", "", ...headline(note)), ...advice(withoutFlags(note.help), note.text)));
  body.push(make("ul", "results", ...holes.map((it) => hole(it, audit))), ...notes);
  const found = holes.length > 0 ? counted(holes.length, "hole") : "no hole";
  return { title: solution === "fails" ? "The solution does not pass yet" : `The audit found ${found}`, body };
}

function hole(found: Hole, { grids }: Audit): HTMLElement {
  const { diff, fix } = found;
  const lines = diff.split(/^/m).map((line) => make("span", { "+": "good", "-": "bad" }[line[0]] ?? "", line));
  const grid = grids.find(({ file }) => fix.kind === "grid" && file.text === fix.text);
  return make(
    "li",
    "",
    make("p", "", verdict(false, "Hole:"), make("strong", "", ...headline(found))),
    ...(diff ? [make("pre", "", ...lines)] : []),
    ...(grid ? advice(`The grid \`${grid.file.path}\` catches it.`, null) : advice(fix.message, fix.text)),
  );
}

function headline({ file, line, message }: Finding): (Node | string)[] {
  return [file && line ? `${file}:${line}: ` : "", ...withCode(message)];
}

function advice(words: string | null, toPaste: string | null): Node[] {
  return [...(words ? [make("p", "", ...withCode(words))] : []), ...(toPaste ? [make("pre", "", toPaste)] : [])];
}
