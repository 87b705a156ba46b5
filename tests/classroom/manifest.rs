//! `paintscript.toml`

use crate::fixtures::{LONG, WALK, assert_rows, painter, solved_lesson, tested_lesson};
use crate::support::Scratch;

fn with_manifest(lesson: Scratch, settings: &str) -> Scratch {
    lesson.file("lesson/paintscript.toml", format!("version = 1\n{settings}"))
}

#[test]
fn it_sets_what_to_compare() {
    let solution = painter(&format!("p.take_paint()\n{WALK}p.turn_left()\nprint('hi')"));
    for (aspect, row) in [
        ("picture", "a passed"),
        ("position", "a passed"),
        ("direction", "a failed 0/1 the painter should end facing north but faces east"),
        ("buckets", "a failed 0/1 the bucket at (0, 0) should hold 8 units of paint but holds 9"),
        ("output", "a failed 0/1 line 1 of the output should be `hi` but is missing"),
    ] {
        let lesson = with_manifest(solved_lesson(&solution), &format!("compare = ['{aspect}']"));
        assert_rows(lesson.file("class/a.py", painter(WALK)).grade(&[]).rows(), &[row]);
    }
}

#[test]
fn it_sets_points() {
    let lesson = tested_lesson().file("lesson/solution/main.py", painter(WALK)).file("lesson/long.grid", LONG);
    let lesson = with_manifest(lesson, "points = 2\nchecks.test_loop.points = 0.5\nchecks.'long.grid'.points = 10");
    assert_rows(lesson.file("class/a.py", painter("p.move()\np.move()")).grade(&[]).rows(), &["a failed 4/14.5"]);
}

#[test]
fn each_input_is_a_check() {
    let lesson = Scratch::new().file("lesson/solution/main.py", "print(input())").file("class/a.py", "print(1)");
    assert_rows(
        with_manifest(lesson, "checks.one.stdin = '1'\nchecks.two.stdin = '2'").grade(&[]).rows(),
        &["a failed 1/2 two: "],
    );
}

#[test]
fn its_limits_give_way_to_flags() {
    let class = tested_lesson().file("class/a.py", painter(&format!("for i in range(5000): pass\n{WALK}")));
    let class = with_manifest(class, "[limits]\nmax-steps = 1000\ntimeout = 60");
    assert_rows(class.grade(&[]).rows(), &["a limit"]);
    assert_rows(class.grade(&["--max-steps", "0"]).rows(), &["a passed"]);
}

#[test]
fn validate_and_test_take_its_input_and_limits() {
    let solution = painter(&format!("print(input())\nfor i in range(5000): pass\n{WALK}"));
    let lesson = tested_lesson().file("lesson/solution/main.py", solution).file("lesson/main.long.grid", LONG);
    let lesson = with_manifest(lesson, "stdin = 'usual'\nchecks.'main.long.grid'.stdin = 'own'");
    lesson.run(&["validate", "lesson/solution"]).exits(0);
    lesson.run(&["test", "--update", "lesson/solution/main.py"]).exits(0);
    assert!(lesson.read("lesson/solution/main.out").contains("usual\n"));
    assert!(lesson.read("lesson/solution/main.long.out").contains("own\n"));

    let lesson = with_manifest(lesson, "stdin = 'usual'\nlimits.max-steps = 1000");
    lesson.run(&["validate", "lesson", "--solution", "lesson/solution"]).exits(3);
    lesson.run(&["validate", "lesson/solution", "--max-steps", "0"]).exits(0);
    lesson.run(&["test", "lesson/solution/main.out"]).exits(1).shows("stops with `limit`");
}

#[test]
fn it_works_as_notepad_saves_it() {
    let bytes: Vec<u8> = "\u{feff}version = 1\r\npoints = 3".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let class = tested_lesson().file("lesson/Paintscript.TOML", bytes).file("class/a.py", painter(WALK));
    assert_rows(class.grade(&[]).rows(), &["a passed 6/6"]);
}

#[test]
fn no_mistake_in_it_is_passed_over() {
    for (text, words) in [
        ("points = 2", "no version is given"),
        ("version = 2\nnew = 1", "reads version 1, not version 2"),
        ("version = 1\npoint = 2", "paintscript.toml:2"),
        ("version = 1\npoints = -1", "points must be a number from 0"),
        ("version = 1\ncompare = []", "every program would pass"),
        ("version = 1\ncompare = ['picture']", "needs a solution"),
        ("version = 1\nprivate = ['absent.py']", "absent.py does not exist"),
        ("version = 1\nchecks.'Reaches the con'.points = 2", "Did you mean `Reaches the cone`?"),
        ("version = 1\ncompare = 'picture'", "square brackets"),
        ("version = 1\npartial = True", "small letters"),
        ("version = 1\npoints = 1\npoints = 2", "Keep one of the two"),
        ("version = 1\n[rules.Uses a loop]", "Put a name in quotation marks"),
        ("version = 1\n[checks.main.long.grid]", "Put a name in quotation marks"),
        ("version =\u{a0}1", "a special space"),
        ("version = '1'", "a whole number"),
        ("version = 1\n[rules.“Loops”]", "straight quotation marks"),
        ("version = 1\n[rules.a]\ncount = 'if'\nat-least = '1'", "a whole number"),
        ("version = 1\n[rules.a]\ncount = 'if'\npartial = true", "Move this line up"),
        ("version = 1\nchecks.test_loop.stdin = ''", "only its `points` can be set"),
    ] {
        tested_lesson().file("lesson/paintscript.toml", text).file("class/a.py", "").grade(&[]).exits(2).says(words);
    }
}
