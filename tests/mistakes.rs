//! Snapshots of the whole diagnostic for each program under `tests/mistakes/`.
//!
//! In those files, a line `=====` starts a program, and a line `----- NAME` starts another file of the same program.
//! To accept changed wording, run `INSTA_UPDATE=always cargo test --test mistakes`.

mod support;

use support::{Ran, Scratch, repository};

fn diagnose(program: &str) -> String {
    let files = format!("main.py\n{program}");
    let files = files.split("----- ").filter_map(|file| file.split_once('\n'));
    let folder = files.fold(Scratch::new(), |folder, (name, text)| folder.file(name, text));
    let Ran { code, stderr, .. } = folder.run(&["run", "--size", "8", "main.py"]);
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
kinds!(names, painters, values);
