// Starts the page as a teacher's or as a student's. web/page.html calls each step as soon as the browser has read enough.

import { readContents } from "./contents.js";
import { attempt } from "./dialog.js";
import { Engine } from "./engine.js";
import { startForStudent } from "./student.js";
import { runner } from "./studio.js";
import { startForTeacher } from "./teacher.js";

// The tests and the benchmark put their own requests to the library.
Object.assign(globalThis, { Engine });

runner.prepare();

export function loadCore(): void {
  runner.giveCore();
}

export function start(): void {
  const contents = readContents();
  document.body.classList.add("handout" in contents ? "for-student" : "for-teacher");
  void attempt("The page cannot start", () => {
    return "handout" in contents ? startForStudent(contents.handout) : startForTeacher(contents.examples);
  });
}
