// The library's advice names flags of the command line. The page has none, so it says what to do here instead.

const LIMITS = ["max-steps", "timeout", "max-memory", "max-output"];

/** By the last flag that a sentence names. */
const FOR_STUDENTS: Record<string, string> = { lib: "If it is your own module, press New file to add it." };
const FOR_TEACHERS: Record<string, string> = {
  ...FOR_STUDENTS,
  ...Object.fromEntries(LIMITS.map((limit) => [limit, `To allow more, raise \`${limit}\` under \`[limits]\` in \`paintscript.toml\`.`])),
  overwrite: 'To replace them, press Back and tick "Replace marks that are already there".',
  single: "If these files are all one student's, put them in a folder with that student's name, inside the class's folder.",
  size: "Press New grid to draw one.",
  solution: "Press New file to add a solution or tests.",
  tests: "Tests are the `test` methods of a `TestCase` in `test*.py` or `*_test.py`.",
};

/** A sentence goes if the page has nothing in the place of its flag, such as the `--max-steps 0` of an endless loop. */
export function withoutFlags(help: string | null): string | null {
  const advice = document.body.classList.contains("for-teacher") ? FOR_TEACHERS : FOR_STUDENTS;
  const reworded = help?.split(/(?<=\.) (?=[A-Z])/).map((sentence) => {
    const [, flag] = /^.*`--([a-z-]{3,}( 0)?)/s.exec(sentence) ?? [];
    return flag ? advice[flag] : sentence;
  });
  return reworded?.filter(Boolean).join(" ") || null;
}
