// The card under the code, in which Check and Audit answer.

import { type Engine, Stopped, problemOf } from "./engine.js";
import { find, make, withCode } from "./player.js";
import type { Art, Check, Checked } from "./protocol.js";
import { counted, explanation, figure, onClick } from "./widgets.js";

export interface Findings {
  title: string;
  body: Node[];
}

export class Report {
  #card = find("report", HTMLElement);
  #title = find("report-title", HTMLElement);
  #caveat = make("span", "quiet", " (before the latest change)");
  #opener: HTMLElement | null = null;
  #isOutdated = false;

  constructor(private engine: Engine) {
    const close = () => {
      this.hide();
      this.#opener?.focus();
    };
    onClick("close-report", close);
    this.#card.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  }

  /** Closing the card, or asking for another report, stops `job`. */
  async show(doing: string, job: () => Promise<Findings>): Promise<void> {
    this.engine.stop();
    if (!this.#card.contains(document.activeElement)) this.#opener = document.activeElement as HTMLElement | null;
    this.#isOutdated = false;
    this.#fill({ title: `${doing}…`, body: [make("div", "row", make("progress", ""))] });
    this.#card.ariaBusy = "true";
    try {
      this.#fill(await job());
    } catch (cause) {
      if (cause instanceof Stopped) return;
      this.#fill({ title: `${doing} could not start`, body: [explanation(problemOf(cause))] });
    }
    this.#card.ariaBusy = "false";
    if (!find("editor", HTMLElement).matches(":focus-within")) this.#title.focus();
  }

  /** The work has changed, so the report must not pass for a verdict on it. */
  outdate(): void {
    if (!this.#isOutdated) this.#title.append(this.#caveat);
    this.#isOutdated = true;
  }

  hide(): void {
    this.engine.stop();
    this.#card.hidden = true;
  }

  #fill({ title, body }: Findings): void {
    this.#title.replaceChildren(title, this.#isOutdated ? this.#caveat : "");
    find("report-body", HTMLElement).replaceChildren(...body);
    this.#card.hidden = false;
  }
}

export function checkFindings(art: Art, subject: string, { marks, notes }: Checked): Findings {
  const list = make("ul", "results", ...(marks?.checks ?? []).map((check) => result(art, check)));
  const isPassed = marks?.checks.every(({ passes }) => passes) && !notes.some(({ isError }) => isError);
  const score = marks ? `: ${marks.score} of ${counted(marks.points, "point")}` : "";
  const title = `${subject} ${isPassed ? "passes every check" : "does not pass yet"}${score}`;
  return { title, body: [...notes.map((note) => explanation(note)), list] };
}

export function verdict(isGood: boolean, words: string): HTMLElement {
  const mark = make("span", `verdict ${isGood ? "good" : "bad"}`, isGood ? "✓" : "✗");
  return Object.assign(mark, { role: "img", ariaLabel: words });
}

function result(art: Art, { name, passes, isHidden, score, points, message, detail, pictures }: Check): HTMLElement {
  const heading = make("p", "", verdict(passes, passes ? "Passed:" : "Failed:"), make("strong", "", name));
  heading.append(isHidden ? " (hidden from students)" : "", make("span", "points", `${score} / ${points}`));
  const item = make("li", "", heading);
  if (!passes && message) item.append(make("p", "", ...withCode(message)));
  if (!passes && detail) item.append(make("pre", "", detail));
  if (pictures) {
    const expected = pictures.expected ? [figure(art, "The goal", pictures.expected, pictures.marked)] : [];
    item.append(make("div", "row", ...expected, figure(art, "This program", pictures.actual, pictures.marked)));
  }
  return item;
}
