//! `new`, `import` and `grid`.

mod support;

use std::fs;

use serde_json::json;
use support::Scratch;

const TYPED: &str = "3  . C\n# 12 .\nS  . F\n";

fn level(file_name: &str) -> String {
    let config = json!({
        "audit_log": "staff@example.com",
        "properties": {
            "long_instructions": "# Walk\r\nGo east.",
            "serialized_maze": [[{"tileType": 1}, {"tileType": 1}], [{"tileType": 0, "assetId": 48}, {"tileType": 1}]],
            "start_sources": {"files": {"0": {"name": file_name, "contents": "from neighborhood import *\nmove()"}}},
            "validation_file": {"name": "test.py", "contents": "# tests"},
        },
    });
    format!("<Pythonlab><config><![CDATA[{config}]]></config></Pythonlab>")
}

#[test]
fn a_new_assignment_works_at_once() {
    let scratch = Scratch::new();
    scratch.run(&["new", "unit/lesson"]).exits(0).shows("solution/main.py");
    scratch.run(&["run", "unit/lesson"]).exits(0);
    let golden = scratch.read("unit/lesson/solution/main.out");
    scratch.run(&["run", "unit/lesson", "--solution", "unit/lesson/solution"]).exits(0).prints(&golden);
    scratch.run(&["test", "unit/lesson"]).exits(0);
    scratch.run(&["validate", "unit/lesson"]).exits(1);
    scratch.run(&["validate", "unit/lesson", "--solution", "unit/lesson/solution"]).exits(0);
    let solution = scratch.read("unit/lesson/solution/main.py");
    scratch
        .file("class/ada.py", solution)
        .run(&["grade", "unit/lesson", "class", "--format", "csv"])
        .shows("ada,passed");
}

#[test]
fn new_and_import_overwrite_nothing() {
    let scratch = Scratch::new().file("a.level", level("main.py")).file("out/test.py", "mine");
    for command in [&["new", "out"][..], &["import", "a.level", "out"]] {
        scratch.run(command).exits(2).says("test.py already exists");
        assert_eq!(scratch.read("out/test.py"), "mine");
        assert_eq!(fs::read_dir(scratch.path("out")).unwrap().count(), 1);
    }
}

#[test]
fn an_imported_level_runs_like_the_level() {
    let scratch = Scratch::new().file("a b.LEVEL", level("main.py"));
    scratch.run(&["import", "a b.LEVEL", "out"]).exits(0);
    scratch.run(&["run", "out"]).exits(0).prints(&scratch.run(&["run", "a b.LEVEL"]).shows("MOVE").stdout);
    assert_eq!(scratch.read("out/instructions.md"), "# Walk\nGo east.\n");
    for file in fs::read_dir(scratch.path("out")).unwrap() {
        assert!(!fs::read_to_string(file.unwrap().path()).unwrap().contains("staff@"));
    }
}

#[test]
fn a_level_takes_its_files_and_grid_from_its_template() {
    let config = json!({"properties": {
        "project_template_level_name": "base + template",
        "start_sources": {"files": {"0": {"name": "main.py", "contents": "print('stale')"}}},
        "validation_file": {"name": "main_test.py", "contents": "# its own"},
    }});
    let scratch =
        Scratch::new().file("unit/a.level", format!("<Pythonlab><config><![CDATA[{config}]]></config></Pythonlab>"));
    for command in [&["run", "unit/a.level"][..], &["check", "unit/a.level"], &["import", "unit/a.level", "out"]] {
        scratch.run(command).exits(2).says("Fetch `base + template.level`");
    }
    let scratch = scratch
        .file("unit/base + template.level", level("main.py"))
        .file("far.py", "from neighborhood import *\nmove()\nmove()");
    scratch.run(&["run", "unit/a.level"]).exits(0).shows("MOVE");
    scratch.run(&["run", "far.py", "--grid", "unit/a.level"]).exits(1).says("INVALID_MOVE");
    scratch.run(&["import", "unit/a.level", "out"]).exits(0);
    assert_eq!(scratch.read("out/main_test.py"), "# its own");
    assert!(scratch.path("out/serialized_maze.txt").exists() && !scratch.path("out/test.py").exists());
}

#[test]
fn import_writes_nothing_outside_its_folder() {
    let scratch = Scratch::new().file("a.level", level("../escaped.py"));
    scratch.run(&["import", "a.level", "out"]).exits(2).says("../escaped.py");
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 1);
}

#[test]
fn grids_convert_both_ways() {
    let scratch = Scratch::new().file("a.grid", TYPED);
    let json = scratch.run(&["grid", "convert", "a.grid", "--to", "json"]).exits(0).stdout;
    let rows: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(rows[1][1], json!({"tileType": 1, "value": 12, "assetId": 303}));
    let back = scratch.run_with_input(&["grid", "convert", "-", "--to", "text"], json).exits(0).prints(TYPED);
    assert_eq!(back.stderr, "");
}

#[test]
fn converting_says_when_scenery_is_lost() {
    let scratch = Scratch::new().file("a.level", level("main.py"));
    scratch.run(&["grid", "convert", "a.level", "--to", "text", "-o", "a.grid"]).exits(0).says("is lost on 1 square");
    assert_eq!(scratch.read("a.grid"), ". .\n# .\n");
}

#[test]
fn a_grid_is_shown_however_it_was_saved() {
    let utf16: Vec<u8> =
        format!("\u{feff}\r\n{}", TYPED.replace('\n', " \r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let scratch = Scratch::new().file("a.grid", TYPED).file("b.txt", utf16);
    let shown = scratch.run(&["grid", "show", "a.grid"]).exits(0).shows("1 │ #  12 . │").stdout;
    scratch.run(&["grid", "show", "b.txt", "--picture", "b.svg"]).exits(0).prints(&shown);
    assert!(scratch.read("b.svg").contains("#art-cone"));
}

#[test]
fn a_bad_grid_is_named_with_its_place() {
    let scratch = Scratch::new().file("a.grid", ". .\n. ?\n");
    scratch.run(&["grid", "show", "a.grid"]).exits(2).says(r#"a.grid: row 2, column 2: "?" is not a cell"#);
}

#[test]
fn a_bare_run_means_main_py() {
    Scratch::new().file("main.py", "print(1)").run(&["run"]).exits(0).prints("1\n");
    Scratch::new().run(&["run"]).exits(2).says("main.py");
}

#[test]
fn the_concise_check_gives_one_line_for_each_mistake() {
    let ran = Scratch::new().file("a/b.py", "x = 1\nprint(y)").run(&["check", "a", "--format", "concise"]).exits(1);
    assert!(
        ran.stdout.replace('\\', "/").starts_with("a/b.py:2:7: error: ") && ran.stdout.lines().count() == 1,
        "{ran:?}"
    );
}

#[test]
fn updating_a_folder_records_its_solutions_and_no_other_program() {
    let unit = Scratch::new().file("unit/a/main.py", "").file("unit/a/solution/main.py", "print(input())");
    let unit = unit.file("unit/a/main.in", "1").file("unit/a/main.two.in", "2");
    unit.run(&["test", "--update", "unit"]).exits(0).shows("2 cases: 2 changed");
    assert_eq!([unit.read("unit/a/solution/main.out"), unit.read("unit/a/solution/main.two.out")], ["1\n", "2\n"]);
}

#[test]
fn another_try_is_validated_on_the_lessons_grid() {
    let scratch = Scratch::new();
    scratch.run(&["new", "lesson"]).exits(0);
    let solution = scratch.read("lesson/solution/main.py");
    scratch.file("lesson/try2.py", solution).run(&["validate", "lesson/try2.py"]).exits(0);
}

#[test]
fn each_commands_help_opens_with_its_own_summary() {
    let scratch = Scratch::new();
    let listing = scratch.run(&["--help"]).stdout;
    for command in ["run", "check", "test", "validate", "audit", "grade"] {
        let summary = listing.lines().find_map(|line| line.trim().strip_prefix(command)).unwrap().trim();
        assert_eq!(scratch.run(&[command, "--help"]).stdout.lines().next(), Some(summary));
    }
}

#[test]
fn help_says_that_a_lesson_may_be_a_zip_and_that_a_column_needs_no_format() {
    let help = |command| Scratch::new().run(&[command, "--help"]).exits(0).stdout;
    for command in ["run", "check", "validate", "audit", "grade"] {
        let help = help(command);
        let lesson = help.split_once("Arguments:").unwrap().1.split("<SUBMISSIONS>").next().unwrap();
        assert!(lesson.split_once("Options:").map_or(lesson, |it| it.0).contains("zip"), "{help}");
    }
    let grade = help("grade").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(grade.contains("default: gradebook with --column") && !grade.contains("--format gradebook"), "{grade}");
}

/// The first program never ends, so only the save can stop it.
#[test]
fn a_watched_program_runs_again_when_it_is_saved() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let scratch = Scratch::new().file("main.py", "print(input())\nfor i in range(10**12): pass");
    let scratch = scratch.file("answers.txt", "yes\n");
    let mut command = Command::new(env!("CARGO_BIN_EXE_paintscript"));
    command.current_dir(scratch.path("")).args(["run", "--watch", "--max-steps", "0"]).stderr(Stdio::null());
    let mut watcher =
        command.stdin(fs::File::open(scratch.path("answers.txt")).unwrap()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(watcher.stdout.take().unwrap()).lines().map(Result::unwrap);
    let first = lines.next();
    fs::write(scratch.path("main.py"), "print('again', input())").unwrap();
    let second = lines.next();
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert_eq!((first.as_deref(), second.as_deref()), (Some("yes"), Some("again yes")));
}
