//! `paintscript test`

use crate::fixtures::{LONG, PAINT, SHORT, WALK, level, painter};
use crate::support::Scratch;

fn case(program: &str, golden: impl AsRef<[u8]>) -> Scratch {
    Scratch::new().file("a.py", program).file("a.out", golden)
}

#[test]
fn folders_are_searched_and_cases_reported_in_order() {
    let folder = case("for i in range(99999): pass\nprint(1)", "1\n").file("b/c.py", "").file("b/c.out", "");
    let ran = folder.file("stray.out", "").run(&["test"]).exits(0).says("no program belongs to stray.out");
    assert_eq!(ran.stdout.replace('\\', "/"), "PASS  a.out\nPASS  b/c.out\n2 cases: 2 passed\n");
}

#[test]
fn finding_no_case_is_an_error() {
    let folder = Scratch::new().file("a.py", "");
    folder.run(&["test"]).exits(2).says("no test case was found in .");
    folder.run(&["test", "a.py"]).exits(2).says("`paintscript test --update a.py`");
    folder.run(&["test", "b.py"]).exits(2).says("cannot read b.py");
}

#[test]
fn a_variant_has_its_own_grid_and_input_or_else_the_programs() {
    let folder = Scratch::new().file("a.py", painter(&format!("{WALK}print(input(), p.get_x())")));
    let folder = folder.file("a.grid", SHORT).file("a.in", "one").file("a.long.grid", LONG).file("a.two.in", "two\r\n");
    folder.run(&["test", "--update", "a.py"]).exits(0).shows("created a.long.out").shows("3 cases: 3 changed");
    for (golden, end) in [("a.out", "one 2\n"), ("a.long.out", "one 3\n"), ("a.two.out", "two 2\n")] {
        assert!(folder.read(golden).ends_with(end), "{golden}");
    }
    folder.run(&["test", "a.two.out"]).exits(0).shows("1 case: 1 passed");
}

#[test]
fn a_variant_with_no_grid_or_input_says_so_when_it_fails_or_changes() {
    let note = "no `main.long.grid` or `main.long.in` was found";
    let folder = Scratch::new().file("solution/main.py", "print(1)").file("solution/main.long.out", "2\n");
    folder.run(&["test"]).exits(1).shows(note);
    folder.run(&["test", "--format", "json"]).exits(1).shows(note);
    folder.run(&["test", "--update"]).exits(0).shows("main.long.out, from line 1 on").shows(note);
    folder.run(&["test", "--update"]).exits(0).prints("2 cases: 0 changed\n");
    assert!(!folder.run(&["test"]).exits(0).stdout.contains(note));

    for (name, text) in [("main.long.grid", LONG), ("main.long.in", ""), ("solution/main.long.GRID", LONG)] {
        let folder = Scratch::new().file("solution/main.py", "").file("solution/main.long.out", "2\n");
        assert!(!folder.file(name, text).run(&["test"]).exits(1).stdout.contains(note), "{name}");
    }
}

#[test]
fn a_case_runs_in_its_own_folder() {
    let folder =
        Scratch::new().file("in/a.py", "print(open('data').read())").file("in/data", "x").file("in/a.out", "x\n");
    folder.file("data", "y").run(&["test", "in"]).exits(0);
}

#[test]
fn a_solution_lies_over_its_assignment() {
    let solution = painter(&format!("import custom\n{WALK}print(custom.WORD, p.get_x())"));
    let folder = Scratch::new().file("custom.py", "WORD = 'at'").file("serialized_maze.txt", SHORT);
    let folder = folder.file("main.long.grid", LONG).file("solution/main.py", solution);
    folder.run(&["test", "--update", "solution/main.py"]).exits(0);
    assert!(folder.read("solution/main.out").ends_with("at 2\n"));
    assert!(folder.read("solution/main.long.out").ends_with("at 3\n"));
    folder.file("other.py", "").run(&["test", "--solution", "other.py"]).exits(1).shows("2 failed");
}

#[test]
fn a_level_can_have_a_golden() {
    let folder = Scratch::new().file("a b.level", level("")).file("answer.py", painter(WALK));
    folder.run(&["test", "--update", "a b.level", "--solution", "answer.py"]).exits(0);
    assert_eq!(folder.read("a b.out").matches("MOVE").count(), 2);
}

#[test]
fn an_err_holds_only_the_place_and_the_kind() {
    for (program, ending) in [
        ("\n1 / 0".to_owned(), "a.py:2: ZeroDivisionError\n"),
        (painter("p.turn_left()\np.move()"), "a.py:4: INVALID_MOVE\n"),
        ("if".to_owned(), "a.py:1: SyntaxError\n"),
        ("while True: pass".to_owned(), "limit\n"),
        ("import os; os.getcwd()".to_owned(), "unsupported\n"),
    ] {
        let folder = Scratch::new().file("a.py", program);
        folder.run(&["test", "--update", "a.py", "--max-steps", "99"]).exits(0).shows("created a.err");
        assert_eq!(folder.read("a.err"), ending);
        folder.run(&["test", "--max-steps", "99"]).exits(0);
    }
}

#[test]
fn ending_otherwise_than_expected_fails() {
    case("1 / 0", "").run(&["test"]).exits(1).shows("should finish but stops with `a.py:1: ZeroDivisionError`");
    case("", "").file("a.err", "limit").run(&["test"]).exits(1).shows("should stop with `limit` but finishes");
    case(&painter(""), "").file("a.grid", ". .").run(&["test"]).exits(2).shows("ERROR a.out");
}

#[test]
fn an_update_says_what_changed_and_touches_nothing_else() {
    let folder = case("print(1)", "1\r\n").file("b.py", "print(2)").file("b.out", "3\n").file("b.err", "limit");
    let folder = folder.file("c.py", "");
    let changes = "updated b.out, from line 1 on\nremoved b.err, since the program finishes\n2 cases: 1 changed\n";
    folder.run(&["test", "--update"]).exits(0).prints(changes);
    assert_eq!((folder.read("a.out"), folder.read("b.out")), ("1\r\n".into(), "2\n".into()));
    assert!(!folder.path("b.err").exists() && !folder.path("c.out").exists());
}

#[test]
fn a_failure_shows_the_difference_and_the_line_that_printed_it() {
    let program = "import sys\nprint('a')\nprint('noise', file=sys.stderr)\nprint('b ')\nprint('c', file=sys.stderr)";
    case(program, "a\nb\n").run(&["test"]).exits(1).prints(
        "\
FAIL  a.out
      the output differs only in spaces at the ends of lines or blank lines at the end, from line 2 on
      - expected, + printed
         1 │ a
      -  2 │ b
      +  2 │ b·
      printed by a.py:4: print('b ')

1 case: 1 failed
",
    );
}

#[test]
fn stderr_has_no_bearing_on_which_line_is_blamed() {
    let program =
        "import sys\nprint('noise' * 999, file=sys.stderr)\nprint('a')\nprint('b')\nprint('c', file=sys.stderr)";
    case(program, "a\nx\n").run(&["test"]).exits(1).shows("printed by a.py:4");
}

#[test]
fn a_failure_draws_expected_beside_actual() {
    let folder = Scratch::new().file("a.py", painter(PAINT)).file("a.grid", SHORT);
    folder.run(&["test", "--update", "a.py"]).exits(0);
    let ran = folder.file("a.py", painter(&PAINT.replace("red", "blue"))).run(&["test"]).exits(1);
    ran.shows("printed by a.py:6").shows("0 │ 9 [r][r] C │  0 │ 9 [b][b] C │");
}

#[test]
fn goldens_and_input_work_as_people_save_them() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let forms = ["é\nb\n", "\u{feff}é\r\nb\r\n", "é\rb\r", "é\nb"].map(|text| text.as_bytes().to_vec());
    for form in forms.into_iter().chain([utf16("\u{feff}é\r\nb\r\n"), b"\xe9\nb\n".to_vec()]) {
        let folder = Scratch::new().file("é a.PY", "print(input())\nprint(input())\n");
        folder.file("é a.OUT", &form).file("é a.IN", &form).run(&["test"]).exits(0).shows("1 passed");
    }
    case("print('a', end='')", "a\n").run(&["test"]).exits(1).shows("a (no newline)");
    case("print('a\\r')", "a\n").run(&["test"]).exits(1).shows("a␍");
}

#[test]
fn the_seed_and_libraries_apply() {
    let folder = case("import random, shared\nprint(random.randint(0, 99))", "49\n").file("lib/shared.py", "");
    folder.run(&["test", "--lib", "lib"]).exits(0);
    folder.run(&["test", "--lib", "lib", "--seed", "1"]).exits(1);
}

#[test]
fn docstrings_run_on_request() {
    let source = "def good():\n  '''\n  >>> 1 + 1\n  2\n  '''\ndef bad():\n  '''\n  >>> 2 + 2\n  5\n  '''";
    let folder = case(source, "");
    folder.run(&["test"]).exits(0);
    folder.run(&["test", "--doctest"]).exits(1).shows("PASS  a.py (a.good)").shows("a.py:8: >>> 2 + 2");
}

#[test]
fn reports_come_as_json_and_junit() {
    let folder = case("print('<')", "x\n");
    let report = folder.run(&["test", "--format", "json"]).exits(1).json();
    assert_eq!((&report["passed"], &report["tests"][0]["result"]), (&false.into(), &"FAIL".into()));
    let ran = folder.run(&["test", "--format", "junit"]).exits(1);
    assert_eq!(roxmltree::Document::parse(&ran.stdout).unwrap().root_element().attribute("failures"), Some("1"));
}

#[test]
fn a_painters_error_is_drawn_even_if_the_output_is_right() {
    let lesson = Scratch::new().file("a.grid", SHORT).file("a.py", painter(WALK));
    lesson.run(&["test", "--update", "a.py"]).exits(0);
    lesson.file("a.py", painter(&format!("{WALK}p.move()"))).run(&["test"]).exits(1).shows("> painter");
}

#[test]
fn a_program_may_call_testmod_without_a_guard() {
    let program = "'>>> 1\\n1'\nimport doctest\ndoctest.testmod()";
    Scratch::new().file("a.py", program).run(&["test", "--doctest"]).exits(0);
}

#[test]
fn every_command_takes_an_extension_in_any_letter_case() {
    let folder = Scratch::new()
        .file("main.Py", painter("import aid\nprint(input(), p.world.grid.size)"))
        .file("aid.pY", "")
        .file("main.Grid", SHORT)
        .file("main.In", "side")
        .file("main.Out", "");
    folder.run_with_input(&["run", "."], "side").exits(0).shows("side 4");
    folder.run(&["test", "--update"]).exits(0);
    assert!(folder.read("main.Out").ends_with("side 4\n"));
}
