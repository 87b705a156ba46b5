// The dialog that takes a class's download and a gradebook, and gives back the reports.

import { fromBase64 } from "./base64.js";
import type { Desk } from "./desk.js";
import { ask } from "./dialog.js";
import { type Picked, carry, pick, save } from "./disk.js";
import { Engine, Stopped, problemOf } from "./engine.js";
import { make } from "./player.js";
import type { Carried, Reports } from "./protocol.js";
import { button, counted, explanation } from "./widgets.js";

/** Students' work is kept only while the dialog is open. */
export class Grading {
  #engine = new Engine();
  #download: Carried[] = [];
  #gradebook: Carried[] = [];
  #downloadName = make("span", "quiet", "Drop it here, or choose it.");
  #gradebookName = make("span", "quiet", "Optional. With it, missing work is listed and a column can be filled.");
  #column = make("select", "");
  #overwrites = Object.assign(make("input", ""), { type: "checkbox" });
  #columnFields = make(
    "div",
    "fields",
    make("label", "", "Column to fill", this.#column),
    make("label", "", this.#overwrites, " Replace marks that are already there"),
  );
  #start = button("Grade", () => this.#report(() => this.#grade()), "primary");
  #status = make("div", "fields");
  #inputs = make("div", "fields");
  #results = make("div", "fields");
  /** Whether there are marks, made or on their way, that are in no file. */
  #hasUnsavedMarks = false;

  constructor(private desk: Desk) {}

  async open(): Promise<void> {
    const choose = (words: string, kind: "files" | "folder", accept: string, take: (picked: Picked[]) => Promise<void>) => {
      return button(words, () => this.#report(async () => take(await pick(kind, accept))));
    };
    const zone = (title: string, name: HTMLElement, ...buttons: HTMLElement[]) => {
      return make("div", "fields drop", make("p", "", make("strong", "", title), " ", name), make("div", "row", ...buttons));
    };
    const [download, gradebook] = [this.#takeDownload.bind(this), this.#takeGradebook.bind(this)];
    this.#inputs.append(
      make("p", "", "The class is graded in this tab. Students' work never leaves this computer."),
      zone("The class's download:", this.#downloadName, choose("Choose a zip or files", "files", "", download), choose("Choose a folder", "folder", "", download)),
      zone("Your gradebook:", this.#gradebookName, choose("Choose a CSV file", "files", ".csv,.txt", gradebook)),
      this.#columnFields,
      make("div", "row", this.#start),
    );
    this.#start.disabled = this.#columnFields.hidden = true;
    this.#status.role = "status";
    // A browser does not always let a page refuse Escape, so the box closes and may open again.
    do await ask(`Grade ${this.desk.work.name}`, [this.#inputs, this.#status, this.#results], [], "Close");
    while (this.#hasUnsavedMarks && !(await ask("Discard the marks?", ["They are not saved in a file."], ["Discard them"], "Go back")));
    this.#engine.close();
  }

  /** A lone spreadsheet is the gradebook, and all else is the download. */
  take(picked: Picked[]): Promise<void> {
    const isSheet = ({ path }: Picked) => /^[^/]*\.(csv|xlsx?)$/i.test(path);
    const sheets = picked.filter(isSheet);
    const hasGradebook = sheets.length === 1 && !picked.some(({ path }) => /^[^/]*\.py$/i.test(path));
    return this.#report(async () => {
      await this.#takeDownload(hasGradebook ? picked.filter((it) => !isSheet(it)) : picked);
      if (hasGradebook) await this.#takeGradebook(sheets);
    });
  }

  async #report(job: () => Promise<void>): Promise<void> {
    this.#status.replaceChildren();
    this.#showInputs();
    await job().catch((cause) => {
      this.#showInputs();
      this.#status.replaceChildren(cause instanceof Stopped ? "" : explanation(problemOf(cause)));
    });
    this.#start.disabled = this.#download.length === 0;
  }

  #showInputs(): void {
    this.#inputs.hidden = this.#hasUnsavedMarks = false;
    this.#results.replaceChildren();
  }

  async #takeDownload(picked: Picked[]): Promise<void> {
    if (picked.length === 0) return;
    this.#download = await carry(picked);
    const tops = [...new Set(picked.map(({ path }) => path.split("/")[0]))];
    this.#downloadName.textContent = tops.length > 3 ? counted(picked.length, "file") : tops.join(", ");
  }

  async #takeGradebook(picked: Picked[]): Promise<void> {
    if (picked.length === 0) return;
    const files = await carry(picked.slice(0, 1));
    const titles = await this.#engine.ask("columns", { files });
    [this.#gradebook, this.#gradebookName.textContent] = [files, files[0].path];
    this.#column.replaceChildren(new Option("None", ""), ...titles.map((title) => new Option(title, title)));
    this.#columnFields.hidden = false;
  }

  async #grade(): Promise<void> {
    const [bar, count] = [make("progress", ""), make("span", "", "Starting…")];
    bar.ariaLabel = "Students graded";
    count.ariaLive = "off";
    this.#status.append(make("div", "row", bar, count, button("Stop", () => this.#engine.stop())));
    this.#start.disabled = this.#hasUnsavedMarks = true;
    const request = {
      work: this.desk.work,
      download: this.#download,
      gradebook: this.#gradebook,
      column: this.#column.value || null,
      overwrites: this.#overwrites.checked,
    };
    const reports = await this.#engine.ask("grade", request, (done, total) => {
      Object.assign(bar, { max: total, value: done });
      count.textContent = `${done} of ${total}`;
    });
    this.#show(reports);
  }

  #show({ page, csv, gradebook, feedback, notes }: Reports): void {
    const { name } = this.desk.work;
    const saving = (words: string, file: string, contents: () => BlobPart) => {
      return button(words, () => {
        save(file, contents());
        this.#hasUnsavedMarks = false;
      });
    };
    const buttons = [
      saving("Save the class page", `${name} class.html`, () => page),
      saving("Save the marks (CSV)", `${name} marks.csv`, () => fromBase64(csv)),
      ...(gradebook ? [saving("Save the filled gradebook", `filled ${this.#gradebook[0].path}`, () => fromBase64(gradebook))] : []),
      saving("Save the feedback pages", `${name} feedback.zip`, () => fromBase64(feedback)),
      button("Back", () => this.#report(() => Promise.resolve(this.#start.focus()))),
    ];
    const frame = Object.assign(make("iframe", ""), { title: "The class page" });
    frame.setAttribute("sandbox", "");
    frame.srcdoc = forFrame(page);
    this.#inputs.hidden = true;
    this.#status.replaceChildren(make("p", "", "The class is graded."), ...notes.map((note) => explanation(note)));
    this.#results.replaceChildren(make("div", "row", ...buttons), frame);
    buttons[0].focus();
  }
}

/** In a frame, a link to one of the page's own parts would lead to the page around it. */
function forFrame(html: string): string {
  return html.replaceAll(/(<a [^<>]*href=")#/g, "$1about:srcdoc#");
}
