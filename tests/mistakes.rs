//! Snapshots of the whole diagnostic for each program under `tests/mistakes/`.
//!
//! In those files, a line `=====` starts a program, and a line `----- NAME` starts another file of the same program.
//! To accept changed wording, run `INSTA_UPDATE=always cargo test --test mistakes`.

mod support;

use support::cases::check_diagnostics;
use support::{Ran, Scratch, repository};

fn diagnose(program: &str) -> String {
    let files = format!("main.py\n{program}");
    let files = files.split("----- ").filter_map(|file| file.split_once('\n'));
    let folder = files.fold(Scratch::new(), |folder, (name, text)| folder.file(name, text));
    let Ran { code, stderr, .. } =
        folder.run(&["run", "--size", "8", "--max-steps", "50000", "--max-output", "1", "main.py"]);
    assert!(stderr.contains("help:"), "no advice for\n{program}\n{stderr}");
    format!("===== exit {code}\n{stderr}\n")
}

#[test]
fn an_error_keeps_its_text_when_a_later_test_uses_up_the_steps() {
    let tests = "import unittest\nclass Tests(unittest.TestCase):\n  def test_a(self): {}['key']\n  \
        def test_b(self): int('five')\n  def test_c(self):\n    while True: pass\n";
    let folder = Scratch::new().file("main.py", "").file("test.py", tests);
    let Ran { stdout, stderr, .. } = folder.run(&["validate", ".", "--max-steps", "9999"]);
    let report = stdout + &stderr;
    assert!(report.contains("KeyError: 'key'") && !report.contains("str() failed"), "{report}");
}

#[test]
fn required_words() {
    check_diagnostics("tests/mistakes/required.toml");
}

#[test]
fn correct_programs_get_no_warning() {
    for program in [
        "def double(n):\n  return 2 * n",
        "def greet():\n  '''\n  >>> greet()\n  hi\n  '''\n  print('hi')",
        "def main():\n  print('hi')\nif __name__ == '__main__':\n  main()",
        "from neighborhood import Painter\ndef make():\n  print('hi')\n  return 1\np = Painter(make())",
        "from neighborhood import Painter\np = Painter()\ndef spare():\n  p.turn_left()\np.move()",
        "import custom\ncustom.go()",
    ] {
        let folder = Scratch::new().file("main.py", program).file("custom.py", "def go():\n  print('hi')");
        assert_eq!(folder.run(&["run", "--size", "8", "main.py"]).exits(0).stderr, "", "{program}");
    }
}

#[test]
fn a_program_may_have_the_name_of_a_built_in_module_that_it_imports() {
    let ran = Scratch::new().file("time.py", "import time\ntime.sleep(1)\nprint('slept')").run(&["run", "time.py"]);
    assert_eq!(ran.exits(0).prints("slept\n").stderr, "");
}

#[test]
fn a_drawing_folds_repeated_messages_but_not_the_rows_of_a_picture() {
    let program = "from neighborhood import *\nfor _ in range(9): take_paint()\nfor _ in range(20): print('**')\n\
        for _ in range(500): print('a', end=''); print('b'); print('c')\ninput('Name? ')";
    let ran =
        Scratch::new().file("main.py", program).run_with_input(&["run", "main.py", "--size", "2", "--show"], "Ada\n");
    let complaints = "There is no paint to collect here.\n".repeat(3) + "... and 6 more lines of the same\n";
    let rounds = "ab\nc\n".repeat(51) + "... and 898 more lines of the same\nName? ";
    ran.exits(0).shows(&(complaints + &"**\n".repeat(20) + &rounds));
}

/// What `validate` says of a test whose body is `test`, on a grid with a bucket of three units.
fn validate(program: &str, test: &str) -> String {
    let test = format!(
        "import unittest\nfrom unittest_runner import ValidationProtocol\nlog = ValidationProtocol().get_neighborhood_log\n\
         class Tests(unittest.TestCase):\n  def test_it(self): {test}\n"
    );
    let folder = Scratch::new().file("main.py", format!("from neighborhood import *\n{program}")).file("test.py", test);
    let Ran { stdout, stderr, .. } =
        folder.file("main.grid", "3 .\n. .\n").run(&["validate", ".", "--max-memory", "4"]);
    stdout + &stderr
}

#[test]
fn validation_remarks_on_an_action_that_does_not_exist() {
    let report = validate("turn_left()", "log().painter_logs[0].action_count('TURNLEFT')");
    assert!(report.contains("Did you mean `TURN_LEFT`?") && report.contains("test.py:5"), "{report}");
    assert!(validate("", "log().action_happened('JUMP', 0)").contains("no action called `JUMP`"));
    assert!(!validate("turn_left()", "log().action_happened('MOVE', 0)").contains("warning"));
}

#[test]
fn validation_remarks_on_a_bucket_that_an_earlier_log_emptied() {
    let empties = "while is_on_bucket(): take_paint()";
    assert!(validate(empties, "log(); log()").contains("met the bucket at (0, 0) empty"));
    assert!(!validate(empties, "log()").contains("warning"));
    assert!(!validate("take_paint()", "log(); log()").contains("warning"));
}

#[test]
fn validation_calls_an_endless_loop_endless() {
    let report = validate("while can_move(): take_paint()", "log()");
    assert!(report.contains("the painter never moves") && !report.contains("MiB"), "{report}");
}

#[test]
fn a_failed_doctest_shows_trailing_spaces() {
    let program = "def row():\n  '''\n  >>> row()\n  * *\n  '''\n  print('* * ')\n";
    Scratch::new().file("main.py", program).run(&["test", "--doctest", "main.py"]).exits(1).shows("* *·");
}

#[test]
fn a_misspelt_main_test_is_pointed_out() {
    let warning = diagnose("if __name__ == 'main':\n  print('hi')\n");
    assert!(warning.contains("exit 0") && warning.contains("two underscores"), "{warning}");
}

#[test]
fn asking_for_an_item_after_the_last_is_explained() {
    for program in ["next(iter([]))", "next(n for n in [1] if n > 1)"] {
        assert!(diagnose(program).contains("no items left"));
    }
}

macro_rules! kinds {
    ($($kind:ident),*) => {$(
        #[test]
        fn $kind() {
            let fixture = repository("tests/mistakes").join(stringify!($kind));
            let programs = std::fs::read_to_string(fixture.with_extension("txt")).unwrap();
            let diagnostics: String = programs.split("=====\n").skip(1).map(diagnose).collect();
            insta::with_settings!({ snapshot_path => "mistakes", prepend_module_to_snapshot => false }, {
                insta::assert_snapshot!(diagnostics);
            });
        }
    )*};
}

kinds!(brackets_and_quotes, indentation, keywords, other_languages, pasted, punctuation, rules, left_out);
kinds!(names, painters, values, causes, loops);
