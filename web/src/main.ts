// Starts the page as a teacher's or as a student's.

import { readContents } from "./contents.js";
import { attempt } from "./dialog.js";
import { Engine } from "./engine.js";
import { startForStudent } from "./student.js";
import { startForTeacher } from "./teacher.js";

// The tests and the benchmark put their own requests to the library.
Object.assign(globalThis, { Engine });

// This script is in the head, so that the library compiles while the browser reads the rest.
addEventListener("DOMContentLoaded", () => {
  const contents = readContents();
  document.body.className = "handout" in contents ? "for-student" : "for-teacher";
  void attempt("The page cannot start", () => {
    return "handout" in contents ? startForStudent(contents.handout) : startForTeacher(contents.examples);
  });
});
