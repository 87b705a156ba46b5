//! What Windows does differently: separators, drives, letter case and files that are open.
#![cfg(windows)]

mod support;

use std::fs;
use std::os::windows::fs::OpenOptionsExt;

use support::Scratch;

fn lesson() -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&["new", r"unité 1\leçon"]).exits(0);
    let solution = scratch.read("unité 1/leçon/solution/main.py");
    scratch.file("class/Zoë/main.py", solution.replace('\n', "\r\n")).file("class/Ömer.PY", "print(")
}

#[test]
fn a_lesson_goes_from_new_to_marks_by_backslashes_and_drive_letters() {
    let scratch = lesson();
    let with_drive = scratch.path(r"unité 1\leçon").display().to_string();
    assert_eq!(&with_drive[1..3], r":\");
    for lesson in [r"unité 1\leçon", r".\UNITÉ 1\leçon\", &with_drive] {
        scratch.run(&["test", lesson]).exits(0);
        scratch.run(&["audit", lesson]).exits(0);
        scratch.run(&["grade", lesson, r".\class", "-o", "marks.csv"]).exits(0);
        let marks = scratch.read("marks.csv");
        assert!(marks.contains("Zoë,passed") && marks.contains("Ömer,error"), "{marks}");
    }
}

#[test]
fn a_golden_has_the_same_bytes_as_elsewhere() {
    let scratch = Scratch::new().file("a/main.py", "print('é')\r\nprint(2)\r\n");
    scratch.run(&["test", "--update", r"a\main.py"]).exits(0);
    assert_eq!(scratch.read("a/main.out"), "é\n2\n");
}

#[test]
fn letter_case_counts_as_it_does_in_python_lab() {
    let scratch = Scratch::new().file("Tools.py", "").file("Data.txt", "");
    let scratch = scratch.file("a.py", "import tools").file("b.py", "open('data.txt')").file("c.py", "import Tools");
    scratch.run(&["run", "a.py"]).exits(1).says("ModuleNotFoundError");
    scratch.run(&["run", "b.py"]).exits(1).says("FileNotFoundError");
    scratch.run(&["run", "C.PY"]).exits(0);
}

#[test]
fn a_program_reaches_nothing_by_a_windows_path() {
    let scratch = Scratch::new().file("secret.txt", "secret");
    let absolute = scratch.path("secret.txt").display().to_string();
    for path in [r"..\secret.txt", &absolute, "main.py::$DATA", "main.py."] {
        fs::create_dir_all(scratch.path("a")).unwrap();
        fs::write(scratch.path("a/main.py"), format!("print(open(r'{path}').read())")).unwrap();
        scratch.run(&["run", "a"]).exits(1).prints("");
    }
}

#[test]
fn the_teachers_files_have_no_other_spelling() {
    let scratch =
        lesson().file("class/a.py", r"open('SOLUTION/main.py')").file("class/b.py", r"open('solution\\main.py')");
    let marks = scratch.run(&["grade", r"unité 1\leçon", "class", "--format", "csv"]).exits(0).stdout;
    assert!(marks.contains("\na,error") && marks.contains("\nb,error"), "{marks}");
}

#[test]
fn a_report_that_a_spreadsheet_has_open_is_kept_whole() {
    const FILE_SHARE_READ: u32 = 1;
    let scratch = lesson().file("marks.csv", "old");
    let held = fs::OpenOptions::new().read(true).share_mode(FILE_SHARE_READ).open(scratch.path("marks.csv")).unwrap();
    scratch.run(&["grade", r"unité 1\leçon", "class", "-o", "marks.csv"]).exits(2).says("another program has it open");
    drop(held);
    assert_eq!(scratch.read("marks.csv"), "old");
    let names = fs::read_dir(scratch.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(!names.into_iter().any(|name| name.to_string_lossy().starts_with(".paintscript-")));
}
