// The teacher's page: opening and saving lessons, and the jobs in its header.

import { auditFindings } from "./audit.js";
import { fromBase64 } from "./base64.js";
import { MAIN } from "./code.js";
import { pageForStudents } from "./contents.js";
import { Desk } from "./desk.js";
import { ask, attempt, menu } from "./dialog.js";
import { type Picked, carry, onDrop, pick, save } from "./disk.js";
import { type Part, offerFileTools } from "./file_tools.js";
import { Grading } from "./grading.js";
import { GridTools } from "./grid_tools.js";
import { find, make } from "./player.js";
import type { Carried, Work } from "./protocol.js";
import { checkFindings } from "./report.js";
import { type Studio, mayReplace, onSaveKey, openStudio } from "./studio.js";
import { explanation, onClick } from "./widgets.js";
import TESTS from "../../src/cli/template/test.py";

const STARTER = "from neighborhood import Painter\n\npainter = Painter()\n";
const BLANK: Work = {
  name: "New lesson",
  files: [
    { path: "main.grid", text: ". . . . . . . .\n".repeat(8) },
    { path: MAIN, text: STARTER },
    { path: `solution/${MAIN}`, text: STARTER },
  ],
};

export async function startForTeacher(examples: Work[]): Promise<void> {
  const desk = new Desk("teacher", examples[0]);
  const studio = await openStudio(desk, (path) => !/^([^/]*\.grid|serialized_maze\.txt)$/i.test(path));
  new Teacher(desk, studio, [...examples, BLANK]);
}

class Teacher {
  #grading: Grading | null = null;

  constructor(
    private desk: Desk,
    private studio: Studio,
    private examples: Work[],
  ) {
    const { code, live, errands } = studio;
    new GridTools(errands, desk, live, code);
    const parts: Part[] = [
      ["A solution", `solution/${MAIN}`, () => desk.file(MAIN)?.text ?? STARTER],
      ["A starter", MAIN, () => STARTER],
      ["Instructions", "instructions.md", () => `# ${desk.work.name}\n\n`],
      ["Tests", "test.py", () => TESTS],
      ["Rules and points", "paintscript.toml", () => "version = 1\n"],
      ["Answers to input()", "main.in", () => ""],
    ];
    offerFileTools(desk, code, parts, () => false);

    const name = find("name", HTMLInputElement);
    const showName = () => {
      if (document.activeElement !== name) name.value = desk.work.name;
      document.title = `${desk.work.name} · paintscript`;
    };
    name.addEventListener("input", () => desk.rename(name.value.trim() || BLANK.name));
    name.addEventListener("blur", showName);
    desk.onChange(showName);
    showName();

    const saveZip = () => attempt("The lesson cannot be saved", () => this.#saveZip());
    onSaveKey(saveZip);
    onClick("save-zip", saveZip);
    onClick("examples", () => this.#openExample());
    onClick("open", () => this.#pick());
    onClick("check", () => this.#check());
    onClick("audit", () => this.#audit());
    onClick("grade", () => this.#grade());
    onClick("hand-out", () => this.#handOut());
    onDrop((picked) => (this.#grading ? this.#grading.take(picked) : this.#openPicked(picked)));
  }

  async #openExample(): Promise<void> {
    const name = await ask<string>("Examples", [menu(this.examples.map(({ name }) => name))], []);
    const example = this.examples.find((example) => example.name === name);
    if (example) await attempt("The example cannot be opened", () => this.#open(example.files, example.name));
  }

  async #pick(): Promise<void> {
    const words = "Open a .py file, a .level file, or an assignment as a zip or a folder. You can also drop it on the page.";
    const choice = await ask("Open", [words], ["Choose a file", "Choose a folder"]);
    if (choice) await this.#openPicked(await pick(choice === "Choose a file" ? "files" : "folder"));
  }

  async #openPicked(picked: Picked[]): Promise<void> {
    if (picked.length > 0) await attempt("That cannot be opened", async () => this.#open(await carry(picked)));
  }

  /** An example has a `name` of its own. */
  async #open(files: Carried[], name?: string): Promise<void> {
    const opened = await this.studio.errands.ask("open", { files });
    if (!(await mayReplace(this.desk, () => this.#saveZip()))) return;
    this.desk.replace({ ...opened, name: name ?? opened.name });
    if (name || opened.notes.length === 0) return;
    const body = opened.notes.map((note) => explanation(note));
    await this.studio.report.show("Opening", () => Promise.resolve({ title: `Opened ${opened.name}`, body }));
  }

  async #saveZip(): Promise<boolean> {
    const { work } = this.desk;
    save(`${work.name}.zip`, fromBase64(await this.studio.errands.ask("zip", work)));
    this.desk.noteSaved(work);
    return true;
  }

  #check(): Promise<void> {
    const { art, live, report, checker } = this.studio;
    return report.show("Checking", async () => {
      const { title, program } = live;
      const { marks, notes } = await checker.ask("check", { work: this.desk.work, program });
      return checkFindings(art, title, { marks, notes: notes.map((note) => live.located(note)) });
    });
  }

  #audit(): Promise<void> {
    const { art, report, checker } = this.studio;
    const add = (grids: Carried[]) => {
      this.desk.edit(grids.filter(({ path }) => !this.desk.file(path)));
      void this.#audit();
    };
    return report.show("Auditing", async () => auditFindings(art, await checker.ask("audit", { work: this.desk.work }), add));
  }

  async #grade(): Promise<void> {
    this.#grading = new Grading(this.desk);
    await this.#grading.open();
    this.#grading = null;
  }

  #handOut(): Promise<void> {
    const { report, checker } = this.studio;
    return report.show("Making the page", async () => {
      const { handout, contents, notes } = await checker.ask("handOut", { work: this.desk.work });
      const name = `${handout.work.name} for students.html`;
      save(name, pageForStudents(handout));
      const words = `Students can read all that it holds: the goal, and ${contents.join(", ")}.`;
      const body = [make("p", "", words), ...notes.map((note) => explanation(note))];
      return { title: `Saved ${name}`, body };
    });
  }
}
