// What the teacher's page and the student's page have in common.

import { Code } from "./code.js";
import type { Desk } from "./desk.js";
import { ask } from "./dialog.js";
import { Engine } from "./engine.js";
import { Live } from "./live.js";
import type { Art } from "./protocol.js";
import { Report } from "./report.js";

/** In milliseconds. A slow first run must not keep anyone from the code. */
const EDITOR_WAITS = 1000;

export const runner = new Engine();

export interface Studio {
  art: Art;
  code: Code;
  live: Live;
  report: Report;
  /** For the short jobs, which a slow run or report must not hold up. */
  errands: Engine;
  /** For the jobs that `report` shows. */
  checker: Engine;
}

export async function openStudio(desk: Desk, hasTab: (path: string) => boolean): Promise<Studio> {
  const [checker, errands] = [new Engine(), new Engine()];
  const started = runner.ask("start", {});
  // The browser compiles each function as it is first called, and this keeps the worker at that while the page is built.
  void runner.ask("survey", { work: desk.work }).catch(() => {});
  const code = new Code(desk, hasTab);
  const { art, ...vocabulary } = await started;
  const [live, report] = [new Live(runner, errands, desk, code, art), new Report(checker)];
  desk.onChange((change) => (change === "replace" ? report.hide() : report.outdate()));
  // Laying out the page would slow the worker's start, so that waits until the worker can get on with the first run.
  await live.survey(desk.work).catch(() => {});
  document.body.classList.remove("starting");
  // The editor takes about as long to build as the first painting, which it would hold up.
  const overdue = new Promise((resolve) => setTimeout(resolve, EDITOR_WAITS));
  void Promise.race([live.refresh().then(afterFrame), overdue]).then(() => code.addEditor(vocabulary));
  return { art, code, live, report, errands, checker };
}

function afterFrame(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** Resolves with whether the work may be replaced. `save` resolves with whether it saved. */
export async function mayReplace(desk: Desk, save: () => Promise<boolean>): Promise<boolean> {
  if (!desk.hasChanges) return true;
  const question = `${desk.work.name} has changes that are not saved in a file.`;
  const choice = await ask("Save your work first?", [question], ["Save first", "Discard it"]);
  return choice === "Save first" ? save() : choice !== null;
}

export function onSaveKey(save: () => unknown): void {
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (!document.querySelector("dialog")) save();
  });
}
