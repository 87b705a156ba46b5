//! `paintscript validate`

use serde_json::json;

use crate::fixtures::{SHORT, TESTS, WALK, level, painter, tested_lesson, zip};
use crate::support::{Ran, Scratch};

fn validate(program: &str, more: &[&str]) -> Ran {
    tested_lesson().file("lesson/main.py", program).run(&[&["validate", "lesson"], more].concat())
}

#[test]
fn a_pass_is_short() {
    let report =
        "PASS  Reaches the cone\nPASS  test_loop (test.Route.test_loop)\n\n2 tests: 2 passed\nThe level is passed.\n";
    validate(&painter(WALK), &[]).exits(0).prints(report);
}

#[test]
fn a_failure_shows_the_hint_and_the_final_grid() {
    let ran = validate(&painter("p.move()"), &[]).exits(1);
    ran.shows("FAIL  Reaches the cone\n      Keep going.\n      1 != 2\n").shows("0 │ 9  >  .  C │");
}

#[test]
fn a_swallowed_exception_is_shown_even_on_a_pass() {
    validate(&painter(&format!("{WALK}p.move()")), &[]).exits(0).shows("INVALID_MOVE").shows("main.py:5");
}

#[test]
fn a_main_guard_that_did_not_run_is_pointed_out() {
    validate(&painter("if __name__ == '__main__':\n  p.move()"), &[]).exits(1).shows("did not run");
}

#[test]
fn skips_and_no_tests_do_not_pass() {
    let skipped = "import unittest\nclass A(unittest.TestCase):\n  def test_a(self): self.skipTest('later')";
    Scratch::new().file("a_test.py", skipped).run(&["validate"]).exits(1).shows("1 skipped");
    let empty = Scratch::new().file("main.py", "");
    empty.run(&["validate"]).exits(1).shows("no test was found");
    empty.run(&["validate", "--format", "junit"]).exits(1).shows("errors=\"1\"");
}

#[test]
fn a_limit_and_unsupported_python_keep_their_codes() {
    validate("while True: pass", &["--max-steps", "999"]).exits(3).says("main.py:1");
    assert_eq!(validate("import os; os.getcwd()", &["--format", "json"]).exits(4).json()["passed"], false);
}

#[test]
fn json_is_all_that_is_printed() {
    let report = validate(&painter("print('hello')"), &["--format", "json"]).exits(1).json();
    let test = json!({
        "name": "Reaches the cone", "result": "FAIL", "message": "0 != 2 : Keep going.",
        "summary": "Keep going.", "detail": "0 != 2",
    });
    assert_eq!(report["tests"][0], test);
    assert_eq!(report["output"], "hello\n");

    let graded = tested_lesson().file("class/a.py", painter("")).grade(&[]).json();
    for (field, value) in test.as_object().unwrap() {
        assert_eq!(&graded["students"][0]["checks"][0][field], value, "{field}");
    }
}

#[test]
fn json_gives_notes_and_stops_as_data() {
    for (program, pointer, expected) in [
        ("\n1 / 0", "/notes/0", json!(["exception", "ZeroDivisionError", "main.py", 2])),
        ("if __name__ == '__main__': pass", "/notes/0", json!(["main-guard", null, "main.py", 1])),
        ("while True: pass", "/stopped", json!(["limit", "steps", "main.py", 1])),
        ("import os; os.getcwd()", "/stopped", json!(["unsupported", null, "main.py", 1])),
    ] {
        let report = validate(program, &["--format", "json", "--max-steps", "999"]).json();
        let remark = report.pointer(pointer).unwrap();
        assert_eq!(json!(["kind", "name", "file", "line"].map(|field| &remark[field])), expected);
    }
    let report = Scratch::new().file("main.py", "").run(&["validate", "--format", "json"]).json();
    assert_eq!((&report["notes"][0]["kind"], &report["stopped"]), (&json!("no-test"), &json!(null)));
}

#[test]
fn a_level_fails_as_it_is_and_passes_with_a_solution() {
    let folder = Scratch::new().file("a.level", level("")).file("good/main.py", painter(WALK)).file("bad.py", "\noops");
    folder.run(&["validate", "a.level"]).exits(1);
    folder.run(&["validate", "a.level", "--solution", "good"]).exits(0);
    folder.run(&["validate", "a.level", "--solution", "bad.py"]).exits(1).shows("bad.py:2");
}

#[test]
fn the_program_and_the_tests_may_have_any_name() {
    let folder = Scratch::new().file("a/walk.py", painter(WALK)).file("a/walk.grid", SHORT).file("a/test.py", "oops");
    folder.file("my checks.py", TESTS).run(&["validate", "a/walk.py", "--tests", "my checks.py"]).exits(0);
    tested_lesson().file("lesson/main.py", painter(WALK)).run(&["validate", "lesson/test.py"]).exits(0);
    tested_lesson().file("lesson/solution/main.py", painter(WALK)).run(&["validate", "lesson/solution"]).exits(0);
}

#[test]
fn input_comes_from_main_in_or_a_pipe() {
    let lesson = tested_lesson().file("lesson/main.py", painter("while p.can_move() and input():\n  p.move()"));
    lesson.run_with_input(&["validate", "lesson"], "a\nb\n").exits(0);
    lesson.file("lesson/main.in", "a\n").run(&["validate", "lesson"]).exits(1).shows("EOFError");
}

#[test]
fn every_pass_reads_the_input_from_its_start() {
    let tests = "import unittest\nfrom unittest_runner import ValidationProtocol\nclass A(unittest.TestCase):\n  \
                 def test_a(self): self.assertEqual(ValidationProtocol().get_stdout_logs(), ['[INPUT_PROMPT]', 'one t'])\n  \
                 def test_b(self): self.test_a()\n  \
                 def test_c(self): self.assertEqual([input(), input(), input()], ['one', 'two', 'three'])";
    let (program, input) = ("import sys\nprint(input(), sys.stdin.read(1))", "one\ntwo\nthree");
    let lesson = Scratch::new().file("lesson/test.py", tests).file("lesson/main.py", program);
    lesson.run_with_input(&["validate", "lesson"], input).exits(0);
    let lesson = lesson.file("lesson/main.in", input).file("class/a.py", program);
    lesson.run(&["validate", "lesson"]).exits(0);
    assert_eq!(lesson.grade(&[]).rows(), ["a passed 3/3 passed every check"]);
}

#[test]
fn a_painters_error_is_drawn_even_on_a_pass() {
    validate(&painter(&format!("{WALK}p.move()")), &[]).exits(0).shows("> painter");
}

#[test]
fn a_program_may_run_its_own_doctests() {
    validate(&painter(&format!("{WALK}import doctest\ndoctest.testmod()")), &[]).exits(0);
}

#[test]
fn a_name_that_is_missing_after_exec_is_a_plain_failure() {
    let tests = "import unittest\nclass A(unittest.TestCase):\n  def test_a(self):\n    names = {}\n    \
                 exec(open('main.py').read(), names)\n    self.assertIn('add', names)";
    let lesson = Scratch::new().file("main.py", "x = 1").file("test.py", tests);
    lesson.run(&["validate"]).exits(1).shows("'add' not found in {'x': 1}");
}

#[test]
fn importing_says_if_the_tests_will_not_be_found_by_name() {
    let lesson = Scratch::new().file("a.level", level(""));
    lesson.run(&["import", "a.level", "a"]).exits(0).says("checks.py is not known by its name");
}

#[test]
fn each_command_says_once_that_a_level_is_not_unicode() {
    let latin1: Vec<u8> = level("print('un café')").chars().map(|letter| letter as u8).collect();
    let folder = Scratch::new().file("a.level", latin1).file("a.out", "un café\n").file("class/ada.py", "");
    for command in ["run", "check", "test", "validate", "audit", "grade class", "import unpacked"] {
        let mut words: Vec<&str> = command.split(' ').collect();
        words.insert(1, "a.level");
        let ran = folder.run(&words);
        assert_eq!([&*ran.stdout, &*ran.stderr].concat().matches("a.level is not in Unicode").count(), 1, "{ran:#?}");
    }
}

/// Runs a starter that imports a module and a package, with these files as the solution.
fn run_solution(files: &[(&str, &str)]) -> Ran {
    let lesson = Scratch::new().file("lesson/main.py", "import custom, shapes.square\nprint('starter')");
    let lesson = lesson.file("lesson/custom.py", "import extra").file("lesson/extra.py", "");
    let lesson = lesson.file("lesson/shapes/square.py", "").file("lesson/test.py", "");
    let folder = files.iter().fold(lesson, |folder, (path, text)| folder.file(&format!("answer/{path}"), text));
    folder.run(&["run", "lesson", "--solution", "answer"])
}

#[test]
fn a_solution_folder_runs_its_evident_program() {
    for path in ["solution/main.py", "unit/Solution/walk.py", "Main.py", "walk.py", "shapes/main.py"] {
        run_solution(&[(path, "print('answer')")]).exits(0).prints("answer\n");
    }
    run_solution(&[("custom.py", ""), ("solution/main.py", "print('answer')")]).exits(0).prints("answer\n");
    let takes_its_own_name = "from custom import walk\nprint('answer')";
    run_solution(&[("custom.py", "walk = 1"), ("walk.py", takes_its_own_name)]).exits(0).prints("answer\n");
}

#[test]
fn a_solution_may_only_serve_the_starter() {
    for path in ["custom.py", "solution/custom.py", "custom/custom.py", "extra.py", "shapes/square.py"] {
        run_solution(&[(path, "print('answer')")]).exits(0).prints("answer\nstarter\n");
    }
}

#[test]
fn a_solution_may_hold_only_what_the_starter_reads() {
    let lesson = Scratch::new().file("lesson/main.py", "print(open('data/old.txt').read(), open('new.txt').read())");
    let lesson = lesson.file("lesson/data/old.txt", "starter").file("added/new.txt", "answer");
    lesson.run(&["run", "lesson", "--solution", "added"]).exits(0).prints("starter answer\n");
    let lesson = lesson.file("lesson/new.txt", "starter").file("replaced/data/old.txt", "answer");
    lesson.run(&["run", "lesson", "--solution", "replaced"]).exits(0).prints("answer starter\n");
    let lesson = lesson.file("wrapped/unit/new.txt", "answer");
    lesson.run(&["run", "lesson", "--solution", "wrapped"]).exits(0).prints("starter answer\n");
    let lesson = lesson.file("lesson/main.py", "print(open(f'day{1}.txt').read())").file("days/day1.txt", "answer");
    lesson.run(&["run", "lesson", "--solution", "days"]).exits(0).prints("answer\n");
    let text = Scratch::new().file("lesson/main.py", "print('domain.txt')").file("answer/main.txt", "print(1)");
    text.run(&["run", "lesson", "--solution", "answer"]).exits(2).says("holds no Python file");
    let lesson = lesson.file("days/unit/src/main.py", "");
    lesson.run(&["run", "lesson", "--solution", "days"]).exits(2).says("holds no Python file");
}

#[test]
fn a_solution_with_no_program_is_refused() {
    run_solution(&[("notes.txt", "")]).exits(2).says("holds no Python file");
    run_solution(&[("ada/main.py", ""), ("bob/main.py", "")]).exits(2).says("no Python file at its top, only ada, bob");
    run_solution(&[("test.py", "")]).exits(2).says("no main.py to run");
    run_solution(&[("one.py", ""), ("two.py", "")]).exits(2).says("only one.py, two.py");
}

#[test]
fn a_note_says_what_a_solution_runs_unless_that_is_plain() {
    let says = |files: &[(&str, &str)], note: &str| {
        let mut ran = run_solution(files).exits(0);
        ran.stderr = ran.stderr.replace('\\', "/");
        ran.says(note);
    };
    says(&[("custom.py", "")], "the program is lesson/main.py");
    says(&[("main.py", ""), ("main (1).py", "")], "is answer/main.py; it does not use answer/main (1).py");
    says(&[("walk.py", ""), ("solution/main.py", "")], "is answer/solution/main.py; it does not use answer/walk.py");
    let plain = [("main.py", "import a"), ("a.py", "import b"), ("b.py", ""), ("custom.py", "import extra")];
    let guarded = [("main.py", "try: import a\nexcept ImportError: pass"), ("a.py", "")];
    let nested = [("main.py", "import pkg.sub.b"), ("pkg/sub/b.py", "import a"), ("a.py", "")];
    for files in [&plain[..], &guarded, &nested] {
        assert_eq!(run_solution(files).exits(0).stderr, "");
    }

    let lesson = tested_lesson().file("answer/main.py", painter(WALK)).file("answer/old.py", "");
    lesson.run(&["validate", "lesson", "--solution", "answer"]).exits(0).says("it does not use");
}

/// The starter and the solution each have a `custom.py`, and `ada.py` has none.
fn lesson_with_a_stub() -> Scratch {
    let lesson = Scratch::new().file("lesson/custom.py", "print(0)").file("lesson/solution/custom.py", "print(1)");
    let lesson = lesson.file("lesson/solution/main.py", "import custom").file("lesson/solution/main.out", "1\n");
    lesson.file("ada.py", "import custom")
}

#[test]
fn test_says_which_of_the_teachers_answers_filled_in() {
    let lesson = lesson_with_a_stub().file("lesson/solution/main.b.out", "1\n");
    let ran = lesson.run(&["test", "lesson", "--solution", "ada.py"]).exits(0);
    assert_eq!(ran.stderr.replace('\\', "/").matches("ada.py, with lesson/solution/custom.py").count(), 1, "{ran:#?}");
    assert_eq!(lesson.run(&["run", "lesson", "--solution", "ada.py"]).prints("0\n").stderr, "");
}

#[test]
fn the_teacher_hears_that_a_chosen_solution_runs_with_the_starters_stub() {
    let lesson = lesson_with_a_stub();
    let grade = |solution| lesson.run(&["grade", "lesson", "ada.py", "--single", "--solution", solution]).exits(0);
    grade("lesson/solution/main.py").says("custom.py, and not the `solution` folder's");
    assert_eq!(grade("lesson/solution").stderr, "");
    let lesson = lesson.file("guarded.py", "try: import custom\nexcept ImportError: pass\nprint(1)");
    lesson.run(&["grade", "lesson", "ada.py", "--single", "--solution", "guarded.py"]).says("custom.py, and not the");
}

#[test]
fn a_missing_program_is_reported_with_its_path() {
    let lesson = tested_lesson().file("data/nums.txt", "").file("a.zip", zip(&[("a/main.grid", SHORT.as_bytes())]));
    lesson.run(&["audit", "lesson", "--solution", "data"]).exits(2).says("the solution data cannot be run");
    lesson.run(&["run", "a.zip"]).exits(2).says("there is no main.py in a.zip").says("--solution FILE");
}
