//! `paintscript audit`

use serde_json::Value;

use crate::fixtures::{TESTS, assert_rows};
use crate::support::{Ran, Scratch};

const PRELUDE: &str =
    "from neighborhood import Painter\np = Painter(paint=99)\ndef right(): [p.turn_left() for _ in 'abc']\n";
const PAINT_ON: &str = "while p.can_move():\n  p.move()\n  p.paint('red')\n";

/// `rows` have `/` between them, and walls fill the grid up to a square.
fn grid(rows: &str) -> String {
    let side = rows.split('/').map(str::len).chain([rows.split('/').count()]).max().unwrap();
    rows.split('/').chain(std::iter::repeat("")).take(side).map(|row| format!("{row:#<side$}\n")).collect()
}

/// The prelude is the starter's own file, so that no slip is made in it.
fn lesson(rows: &str, solution: &str) -> Scratch {
    let lesson = Scratch::new().file("lesson/main.grid", grid(rows)).file("lesson/given.py", PRELUDE);
    lesson.file("lesson/solution/main.py", program(solution))
}

fn program(body: &str) -> String {
    format!("from given import *\n{body}")
}

fn comparing(lesson: Scratch, aspects: &str) -> Scratch {
    lesson.file("lesson/paintscript.toml", format!("version = 1\ncompare = [{aspects}]"))
}

fn audit(lesson: &Scratch, more: &[&str]) -> Ran {
    lesson.run(&[&["audit", "lesson", "--format", "json"], more].concat())
}

fn kinds(report: &Value, list: &str) -> Vec<String> {
    report[list].as_array().unwrap().iter().map(|it| it["kind"].as_str().unwrap().to_owned()).collect()
}

fn fix_for<'a>(report: &'a Value, kind: &str) -> &'a str {
    let hole = report["holes"].as_array().unwrap().iter().find(|hole| hole["kind"] == kind);
    hole.unwrap_or_else(|| panic!("no {kind} in {report:#}"))["fix"]["text"].as_str().unwrap()
}

/// Both programs get full marks until the grids are written. Then only the right one does.
#[track_caller]
fn assert_closed_fairly(rows: &str, solution: &str, right: &str, wrong: &str) {
    let lesson = lesson(rows, solution).file("class/right.py", program(right)).file("class/wrong.py", program(wrong));
    assert_rows(lesson.grade(&[]).rows(), &["right passed", "wrong passed"]);
    audit(&lesson, &["--write-grids"]).exits(0);
    let rows = lesson.grade(&[]).rows();
    assert!(rows[0].starts_with("right passed") && !rows[1].starts_with("wrong passed"), "{rows:#?}");
}

#[test]
fn a_lone_grid_lets_fixed_routes_through() {
    let lesson = lesson(".....", PAINT_ON);
    assert_eq!(kinds(&audit(&lesson, &[]).exits(1).json(), "holes"), ["hard-coded", "teleport", "hard-coded"]);
    let diff = "- while p.can_move():\n      + for _ in range(4):\n";
    lesson.run(&["audit", "lesson"]).exits(1).shows("main.py:2: A loop has a fixed count").shows(diff);
    assert!(!lesson.path("lesson/main.short.grid").exists());
}

#[test]
fn grids_are_the_same_each_time_and_take_no_files_name() {
    let written = || {
        let lesson = lesson(".....", PAINT_ON).file("lesson/main.short.in", "");
        lesson.run(&["audit", "lesson", "--write-grids"]).exits(0).shows("main.short2.grid").shows("│");
        assert_eq!(audit(&lesson, &["--write-grids"]).exits(0).json()["lessons"][0]["written"], Value::Array(vec![]));
        assert_eq!(lesson.read("lesson/main.grid"), grid("....."));
        lesson.read("lesson/main.short2.grid")
    };
    assert_eq!([written(), written()], [". . .\n# # #\n# # #\n"; 2]);
}

#[test]
fn a_wall_that_the_solution_counts_its_way_to_stays_put() {
    let [sensed, counted] = ["while p.can_move()", "for _ in range(3)"];
    let route = |first, second| format!("{first}: p.move()\nright()\n{second}:\n  p.move()\n  p.paint('red')\n");
    let solution = route(sensed, counted).replace(": p.move()\nright", ":\n  p.move()\nright");
    assert_closed_fairly("..../###./###./###.", &solution, &route(sensed, sensed), &route(counted, sensed));
}

#[test]
fn a_bucket_that_just_suffices_grows_with_its_street() {
    let route =
        |take, walk| format!("p.set_paint(0)\n{take}:\n  p.take_paint()\n{walk}:\n  p.move()\n  p.paint('red')\n");
    let [all, to_wall] = ["while p.is_on_bucket()", "while p.can_move()"];
    let (right, wrong) = (route(all, "while p.has_paint()"), route("for _ in range(3)", to_wall));
    assert_closed_fairly("3...C", &route(all, to_wall), &right, &wrong);
}

#[test]
fn no_wall_is_dropped_on_the_way_to_an_edge() {
    let route = |east, north| {
        format!(
            "p = Painter(0, 3, 'east', 9)\n{east}:\n  p.move()\np.turn_left()\n{north}:\n  p.paint('red')\n  p.move()\n"
        )
    };
    let sensed = "while p.can_move()";
    let (right, wrong) = (route(sensed, "while p.get_y() > 0"), route("for _ in range(3)", sensed));
    assert_closed_fairly("..../..../..../....", &route(sensed, sensed), &right, &wrong);
}

#[test]
fn a_square_stays_a_square() {
    let side = "  p.paint('red')\n    p.move()\n  right()\n";
    let solution = format!("for _ in range(4):\n  while p.can_move():\n  {side}");
    let measure = "n = 0\nwhile Painter(n, 0).can_move(): n += 1\n";
    let right = format!("{measure}for _ in range(4):\n  for _ in range(n):\n  {side}");
    let wrong = format!("for _ in range(4):\n  for _ in range(3):\n  {side}");
    assert_closed_fairly("..../..../..../....", &solution, &right, &wrong);
}

#[test]
fn a_branch_that_no_grid_takes_is_named_and_gets_a_grid() {
    let solution = "p.move()\nif p.can_move('south'):\n  p.paint('green')\nelse:\n  p.paint('red')\n";
    let report = audit(&lesson(".../#.#", solution), &[]).json();
    assert_eq!((&report["warnings"][0]["kind"], &report["warnings"][0]["line"]), (&"never-run".into(), &6.into()));
    let right = "p.move()\nright()\np.paint('green' if p.can_move() else 'red')\n";
    assert_closed_fairly(".../#.#", solution, right, "p.move()\np.paint('green')\n");
}

#[test]
fn a_fixed_route_gets_an_aspect_and_no_grid() {
    let lesson = lesson(".....", "for _ in range(4):\n  p.move()\n  p.paint('red')\n");
    let report = audit(&lesson, &["--write-grids"]).exits(1).json();
    assert_eq!(
        (kinds(&report, "holes"), kinds(&report, "warnings")),
        (vec!["teleport".into()], vec!["no-rule".into()])
    );
    assert_eq!(report["lessons"][0]["written"], Value::Array(vec![]));

    let lesson = lesson.file("lesson/paintscript.toml", fix_for(&report, "teleport"));
    let rule = audit(&lesson, &[]).exits(0).json()["warnings"][0]["text"].as_str().unwrap().to_owned();
    let settings = lesson.read("lesson/paintscript.toml") + &rule;
    assert!(
        kinds(&audit(&lesson.file("lesson/paintscript.toml", settings), &[]).exits(0).json(), "warnings").is_empty()
    );
}

#[test]
fn a_change_that_makes_no_difference_is_no_hole() {
    let solution = "unused = 3\nprint('Here we go')\nwhile p.can_move() and p.has_paint():\n  p.move()\n  \
                    p.paint('tan')\n  if p.has_paint():\n    p.paint('red')\n";
    let lesson = comparing(lesson(".....", solution), "'shape'").file("lesson/main.b.grid", grid("......."));
    assert!(audit(&lesson, &[]).exits(0).json()["lessons"][0]["tried"].as_u64().unwrap() > 20);
}

#[test]
fn a_goal_that_is_not_compared_is_a_hole_but_a_last_turn_is_a_note() {
    let walks_on = comparing(lesson(".....", "p.paint('red')\np.move()\np.move()\n"), "'picture', 'start'");
    assert!(fix_for(&audit(&walks_on, &[]).exits(1).json(), "line-dropped").contains(r#""start", "position"]"#));
    walks_on.run(&["audit", "lesson"]).shows("in place of any `compare`");
    let turns = comparing(lesson(".....", "p.paint('red')\np.turn_left()\n"), "'picture', 'start'");
    assert_eq!(kinds(&audit(&turns, &[]).exits(0).json(), "warnings"), ["not-compared"]);
}

#[test]
fn a_console_lesson_gets_inputs() {
    let solution = "print('Adult' if int(input()) >= 18 else 'Child')";
    let lesson = Scratch::new().file("lesson/solution/main.py", solution).file("lesson/main.in", "30\n");
    let report = audit(&lesson, &[]).exits(1).json();
    assert_eq!((fix_for(&report, "hard-coded"), fix_for(&report, "condition")), ("17\n", "18\n"));
    audit(&lesson.file("lesson/main.a.in", "17\n").file("lesson/main.b.in", "18\n"), &[]).exits(0);
}

#[test]
fn a_lesson_of_functions_gets_tests() {
    let tests =
        "import unittest, main\nclass T(unittest.TestCase):\n def test(self):\n  self.assertEqual(main.f(2), 4)\n";
    let lesson = Scratch::new().file("lesson/solution/main.py", "def f(n): return n * 2").file("lesson/test.py", tests);
    let report = audit(&lesson, &[]).exits(1).json();
    assert_eq!(fix_for(&report, "operator"), "self.assertEqual(main.f(3), 6)\n");
    audit(&lesson.file("lesson/test.py", format!("{tests}  {}", fix_for(&report, "operator"))), &[]).exits(0);
}

#[test]
fn tests_alone_are_tried_with_a_painter_on_each_square() {
    let tests = TESTS
        .replace(r#"Greater(self.walker.action_count("CAN_MOVE")"#, r#"Less(self.walker.action_count("TURNLEFT")"#);
    let lesson = Scratch::new().file("lesson/main.grid", grid("...C")).file("lesson/test.py", tests);
    let report = audit(&lesson, &[]).exits(1).json();
    assert_eq!(kinds(&report, "holes"), ["teleport"]);
    assert_eq!(kinds(&report, "warnings"), ["no-solution", "action-name"]);
}

#[test]
fn a_starter_that_earns_points_is_reported() {
    let finished =
        comparing(lesson("..", "p.move()"), "'position', 'start'").file("lesson/main.py", program("p.move()\n#"));
    assert_eq!(kinds(&audit(&finished, &[]).exits(1).json(), "holes"), ["starter"]);
    let lesson = lesson("..", "p.move()")
        .file("lesson/paintscript.toml", "version = 1\nrules.Short = { count = 'line', at-most = 3 }");
    lesson.run(&["audit", "lesson"]).shows("an empty program earns 1").shows("earns points for `Short`");
}

#[test]
fn chance_is_warned_of_here_and_in_grading() {
    let lesson = lesson("..", "import random\np.paint(random.choice(['red', 'tan']))").file("class/a.py", "");
    assert!(kinds(&audit(&lesson, &[]).json(), "warnings").contains(&"seed".into()));
    lesson.grade(&[]).exits(0).says("depends on the seed");
    assert!(!comparing(lesson, "'shape'").grade(&[]).exits(0).stderr.contains("seed"));
}

#[test]
fn each_lesson_of_a_folder_is_audited_whatever_the_others_do() {
    let unit = Scratch::new().file("unit/a/solution/main.py", "print(1)").file("unit/b/solution/main.py", "1 / 0");
    unit.run(&["audit", "unit"]).exits(1).shows("ZeroDivisionError").shows("2 lessons: 1 to mend (b)");
    let unit = unit.file("unit/b/paintscript.toml", "version = 7");
    unit.run(&["audit", "unit"]).exits(2).says("not version 7").shows("1 lesson: no hole found");
    unit.run(&["audit", "absent"]).exits(2).says("no such file or folder");
}
