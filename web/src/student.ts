// The student's page: one lesson, with its instructions and its goal, and work to hand in.

import { fromBase64 } from "./base64.js";
import { MAIN } from "./code.js";
import { Desk } from "./desk.js";
import { ask, attempt, field } from "./dialog.js";
import { type Picked, carry, onDrop, pick, save } from "./disk.js";
import { offerFileTools } from "./file_tools.js";
import { load } from "./parts.js";
import { find } from "./player.js";
import type { Carried, Handout } from "./protocol.js";
import { checkFindings } from "./report.js";
import { type Studio, mayReplace, onSaveKey, openStudio } from "./studio.js";
import { Still, onClick } from "./widgets.js";

export async function startForStudent(handout: Handout): Promise<void> {
  find("title", HTMLElement).textContent = handout.work.name;
  await showInstructions(handout.instructions);
  // Two lessons may share a name, and every page on a disk shares one storage.
  const desk = new Desk(`student ${handout.work.name} ${fingerprint(JSON.stringify([handout.work, handout.goals]))}`, handout.work);
  new Student(handout, desk, await openStudio(desk, (path) => !handout.fixed.includes(path)));
}

async function showInstructions(markdown: string | null): Promise<void> {
  const card = find("instructions", HTMLElement);
  card.hidden = !markdown;
  if (markdown) card.lastElementChild!.innerHTML = (await load("markdown")).toHtml(markdown);
  for (const link of card.querySelectorAll("a")) Object.assign(link, { target: "_blank", rel: "noreferrer" });
}

function fingerprint(text: string): number {
  return [...text].reduce((hash, character) => (Math.imul(hash, 31) + character.charCodeAt(0)) >>> 0, 0);
}

class Student {
  #name = "";

  constructor(
    private handout: Handout,
    private desk: Desk,
    private studio: Studio,
  ) {
    const { art, code, live, report, checker } = studio;
    offerFileTools(desk, code, [], (path) => handout.work.files.some((file) => file.path === path));

    const [card, still] = [find("goal", HTMLElement), new Still(art, "The goal")];
    card.prepend(still.canvas);
    live.listeners.push(() => {
      const [, goal] = handout.goals.find(([grid]) => grid === live.grid) ?? [];
      card.hidden = !goal;
      if (goal) still.show(goal);
    });

    const check = async () => {
      const checked = await checker.ask("checkHandedOut", { files: this.#ownFiles(), key: handout.key });
      return checkFindings(art, "Your program", checked);
    };
    const saveWork = () => attempt("Your work cannot be saved", () => this.#save());
    onSaveKey(saveWork);
    onClick("save-work", saveWork);
    onClick("check", () => report.show("Checking", check));
    onClick("start-over", async () => (await mayReplace(desk, () => this.#save())) && desk.replace(handout.work));
    onClick("open", async () => this.#open(await pick("files", ".py,.zip")));
    onDrop((picked) => this.#open(picked));
  }

  /** The program, and any other file that they have changed or added. */
  #ownFiles(): Carried[] {
    const given = new Map(this.handout.work.files.map(({ path, text }) => [path, text]));
    return this.desk.work.files.filter(({ path, text }) => path === MAIN || !given.has(path) || given.get(path) !== text);
  }

  /** One file, named after the student: their program, or a zip if they have more. */
  async #save(): Promise<boolean> {
    const [label, name] = field("Your name, which the file gets", this.#name);
    name.pattern = ".*\\S.*";
    if (!(await ask("Save my work", [label, "Hand this file in to your teacher."], ["Save"]))) return false;
    this.#name = name.value.trim();
    const [work, files] = [this.desk.work, this.#ownFiles()];
    if (files.length === 1 && files[0].path === MAIN) save(`${this.#name}.py`, files[0].text ?? "");
    else save(`${this.#name}.zip`, fromBase64(await this.studio.errands.ask("zip", { files })));
    this.desk.noteSaved(work);
    return true;
  }

  /** Takes back what was saved, as on another computer. */
  async #open(picked: Picked[]): Promise<void> {
    if (picked.length === 0) return;
    await attempt("That cannot be opened", async () => {
      const opened = await this.studio.errands.ask("open", { files: await carry(picked) });
      if (!(await mayReplace(this.desk, () => this.#save()))) return;
      const own = opened.files.filter(({ path }) => !this.handout.fixed.includes(path));
      const given = this.handout.work.files.filter(({ path }) => !own.some((file) => file.path === path));
      this.desk.replace({ ...this.handout.work, files: [...given, ...own] });
    });
  }
}
