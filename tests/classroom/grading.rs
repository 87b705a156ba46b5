//! What `paintscript grade` checks, and the status and message that come of it.

use crate::fixtures::{LONG, PAINT, TESTS, WALK, assert_rows, level, painter, solved_lesson, tested_lesson};
use crate::support::Scratch;

#[test]
fn each_student_gets_the_first_status_that_applies() {
    let class = tested_lesson()
        .file("class/a.py", painter(WALK))
        .file("class/b.py", painter("p.can_move()\np.can_move()"))
        .file("class/c.py", "print(")
        .file("class/d.py", painter("p.mvoe()"))
        .file("class/e.py", "while True: pass")
        .file("class/f.py", "import os\nos.getcwd()")
        .file("class/g.py", b"\0\0\0\x01")
        .file("class/h.py", painter(&format!("{WALK}p.move()")))
        .file("class/i.py", "hog = [0] * 10 ** 12");
    assert_rows(
        class.grade(&["--max-steps", "9999"]).rows(),
        &[
            "a passed 2/2 passed every check",
            "b failed 1/2 Reaches the cone: Keep going.",
            "c error 0/2 c.py:1: SyntaxError",
            "d error 0/2 d.py:3: AttributeError",
            "e limit 0/2 e.py:1:",
            "f unsupported 0/2 f.py:2:",
            "g unreadable 0/2",
            "h passed 2/2 passed every check, but stopped with NeighborhoodRuntimeException at h.py:5",
            "i limit 0/2",
        ],
    );
}

#[test]
fn a_fixed_route_fails_and_any_correct_route_passes() {
    let backwards = format!(
        "p.set_paint(9)\n{WALK}p.turn_left()\np.turn_left()\nwhile p.can_move():\n  p.paint('#F00')\n  p.move()"
    );
    let class = solved_lesson(&painter(PAINT))
        .file("lesson/long.grid", LONG)
        .file("class/a.py", painter(&backwards))
        .file("class/b.py", painter("p.set_paint(9)\nfor i in 1, 2:\n  p.move()\n  p.paint('red')"));
    let rows = ["a passed 2/2", "b failed 1/2 long.grid: (3, 0) should be red but is unpainted"];
    assert_rows(class.grade(&[]).rows(), &rows);
}

#[test]
fn without_paint_the_final_square_counts() {
    let class = solved_lesson(&painter(WALK))
        .file("class/a.py", painter(&format!("{WALK}p.turn_left()\nprint('done')")))
        .file("class/b.py", painter("p.move()"))
        .file("class/c.py", painter("for i in range(9): p.move()"))
        .file("class/d.py", "");
    let rows = [
        "a passed",
        "b failed 0/1 the painter should end at (2, 0) but ends at (1, 0)",
        "c error 0/1",
        "d failed 0/1 the program never makes a painter",
    ];
    assert_rows(class.grade(&[]).rows(), &rows);
}

#[test]
fn without_a_painter_the_printed_text_counts() {
    let class = Scratch::new()
        .file("lesson/solution/main.py", "print(int(input()) * 2)")
        .file("lesson/main.in", "4\n")
        .file("class/a.py", "print(8, '\\n')")
        .file("class/b.py", "print(input() * 2)");
    assert_rows(class.grade(&[]).rows(), &["a passed", "b failed 0/1 line 1 of the output should be `8` but is `44`"]);
}

#[test]
fn a_level_is_an_assignment() {
    let class = Scratch::new().file("a.level", level("")).file("class/a.py", painter(WALK)).file("s.py", painter(WALK));
    assert_rows(class.run(&["grade", "a.level", "class", "--format=json"]).rows(), &["a passed 2/2"]);
    assert_rows(
        class.run(&["grade", "a.level", "class", "--format=json", "--solution=s.py"]).rows(),
        &["a passed 3/3"],
    );
}

#[test]
fn everyone_is_marked_out_of_the_same_tests() {
    let tests = "import unittest\nfrom main import double\nclass A(unittest.TestCase):\n  def test_one(self): self.assertEqual(double(1), 2)\n  def test_two(self): self.assertEqual(double(2), 4)";
    let class = Scratch::new()
        .file("lesson/test.py", tests)
        .file("class/a.py", "def double(n): return 2")
        .file("class/b.py", "")
        .file("class/c.py", "def double(n): return m");
    assert_rows(class.grade(&[]).rows(), &["a failed 1/2", "b failed 0/2", "c error 0/2 c.py:1: NameError"]);
}

#[test]
fn a_broken_assignment_stops_the_grading() {
    let stops = |lesson: Scratch, words| lesson.file("class/a.py", "").grade(&[]).exits(2).prints("").says(words);
    stops(
        tested_lesson().file("lesson/solution/main.py", painter("")),
        "the solution fails the test `Reaches the cone`",
    );
    stops(solved_lesson(&painter("for i in range(3): p.move()")), "the solution fails the check `serialized_maze.txt`");
    stops(solved_lesson(""), "its solution makes no painter and prints nothing");
    stops(tested_lesson().file("lesson/test.py", "class ("), "the validation file cannot be run");
    stops(tested_lesson().file("lesson/test.py", "import os\nos.getcwd()"), "the validation file cannot be run");
    stops(solved_lesson(&painter(WALK)).file("lesson/bad.grid", ". ?\n. ."), "bad.grid");
    stops(Scratch::new().file("lesson/main.py", ""), "no test to grade by");
}

#[test]
fn the_number_of_jobs_changes_nothing() {
    let program = |number: usize| painter(&"p.move()\n".repeat(number % 4));
    let class =
        (0..40).fold(tested_lesson(), |class, number| class.file(&format!("class/{number}.py"), program(number)));
    assert_eq!(class.grade(&["--jobs", "1"]).exits(0).stdout, class.grade(&["--jobs", "8"]).stdout);
}

#[test]
fn a_grid_that_is_missing_or_unused_is_pointed_out() {
    let class = Scratch::new().file("lesson/test.py", TESTS).file("lesson/long.grid", LONG).file("class/a.py", "");
    class.grade(&[]).exits(0).says("nobody is graded on long.grid").says("no grid was found");
}

#[test]
fn a_teachers_file_that_plays_no_part_is_pointed_out() {
    for (name, text, words) in [
        ("test.py", "", "nobody is graded by test.py"),
        ("Test.py", TESTS, "nobody is graded by Test.py"),
        ("paintscript.toml.txt", "version = 1", "not used for grading: paintscript.toml.txt"),
        ("main.long.grid.txt", LONG, "not used for grading: main.long.grid.txt"),
    ] {
        let class = solved_lesson(&painter(WALK)).file(&format!("lesson/{name}"), text).file("class/a.py", "");
        class.grade(&[]).exits(0).says(words);
    }
}

#[test]
fn tests_are_counted_even_if_an_empty_program_skips_their_file() {
    let tests = "import unittest, main\nif not hasattr(main, 'f'): raise unittest.SkipTest('Write f.')\n\
                 class A(unittest.TestCase):\n  def test_a(self): pass\n  def test_b(self): pass";
    let class = tested_lesson().file("lesson/test.py", tests).file("class/a.py", "f = 1").file("class/b.py", "");
    assert_rows(class.grade(&[]).rows(), &["a passed 2/2", "b failed 0/2"]);
}

#[test]
fn a_known_cause_comes_before_a_tests_hint() {
    let class = tested_lesson()
        .file("class/a.py", painter("if p.can_move():\n  p.move"))
        .file("class/b.py", painter("if __name__ == '__main__':\n  p.move()"))
        .file("class/c.py", painter("input()"));
    let rows = [
        "a failed 0/2 a.py:4: `p.move` is named but not called",
        "b failed 0/2 b.py:3: the code under",
        "c error 0/2 c.py:3: EOFError: the input ran out",
    ];
    assert_rows(class.grade(&[]).shows("Then: Reaches the cone: Keep going.").rows(), &rows);
}

#[test]
fn input_that_ran_out_is_named_even_if_it_is_caught() {
    let class = solved_lesson("print(input())")
        .file("lesson/main.in", "a\n")
        .file("class/a.py", "print(input())\nwhile True:\n  try: input()\n  except: pass")
        .file("class/b.py", "print(input())\ntry: input()\nexcept EOFError: print('bad')")
        .file("class/c.py", "print(input())\ntry: input()\nexcept EOFError: pass")
        .file("class/d.py", "print(input())\ninput()");
    let rows =
        ["a limit 0/1 a.py:2: The input ran out", "b failed 0/1 The input ran out", "c passed 1/1", "d error 0/1"];
    assert_rows(class.grade(&[]).rows(), &rows);
    class.run(&["grade", "lesson", "class"]).shows("more answers than this assignment gives");
    let reads_all = class.file("lesson/solution/main.py", "try:\n  while True: print(input())\nexcept EOFError: pass");
    assert!(!reads_all.grade(&[]).rows()[1].contains("ran out"));
}

#[test]
fn the_teacher_hears_if_doing_nothing_earns_full_marks() {
    let class = solved_lesson(&painter(WALK)).file("class/ada.py", "");
    assert!(!class.grade(&[]).stderr.contains("full marks"));
    let class = class.file("lesson/main.py", painter(WALK));
    class.grade(&[]).exits(0).says("the untouched starter earns full marks");
    for flag in ["--list", "--format=gradescope"] {
        let ran = class.run(&["grade", "lesson", "class/ada.py", "--single", flag]).exits(0);
        assert!(!ran.stderr.contains("full marks"), "{flag}");
    }
    let class = class.file("lesson/main.py", painter("while p.can_move():\n  print(id(p))"));
    assert!(!class.grade(&[]).stderr.contains("full marks"));
}

#[test]
fn the_class_does_not_wait_for_a_slow_starter() {
    let warns = |class: &Scratch| class.grade(&[]).exits(0).stderr.contains("full marks");
    let class = solved_lesson("print(1)").file("class/ada.py", "");
    assert!(!warns(&class.file(
        "lesson/main.py",
        "import time\nend = time.time() + 3\nx = [0] * 300000\nwhile time.time() < end: x.reverse()\nprint(1)"
    )));

    // Only the rule runs the program.
    let rule = "version = 1\n[rules.Moves]\ncount = 'action MOVE'\nat-least = 1";
    let class = Scratch::new().file("lesson/paintscript.toml", rule).file("class/ada.py", "");
    let class = class.file("lesson/test.py", "import unittest\nclass T(unittest.TestCase):\n  def test_a(self): pass");
    let class = class.file("lesson/main.py", painter("p.move()"));
    assert!(warns(&class));
    let class = class.file("lesson/main.py", painter("for i in range(300000): pass\np.move()"));
    assert!(!warns(&class));
    // The part that is run keeps this rule, and the rest breaks it.
    assert!(!warns(&class.file("lesson/paintscript.toml", rule.replace("at-least = 1", "at-most = 0"))));
}

#[test]
fn the_teacher_hears_if_the_picture_to_match_is_blank() {
    let class = solved_lesson(&painter(WALK)).file("class/ada.py", "");
    assert!(!class.grade(&[]).stderr.contains("paints nothing"));
    let class = class.file("lesson/paintscript.toml", "version = 1\ncompare = ['picture']");
    class.grade(&[]).exits(0).says("the solution paints nothing");
    assert!(!class.file("lesson/solution/main.py", painter(PAINT)).grade(&[]).stderr.contains("paints nothing"));
}

fn notes(class: &Scratch) -> Vec<String> {
    let report = class.grade(&[]).exits(0).json();
    report["students"].as_array().unwrap().iter().map(|student| student["note"].as_str().unwrap().into()).collect()
}

#[test]
fn the_teacher_hears_of_a_module_that_students_are_not_given() {
    let (program, module) = ("import custom\nprint(custom.X)", "X = 1");
    let class = solved_lesson(program).file("lesson/solution/custom.py", module).file("class/ada.py", program);
    let class = class.file("class/bob/main.py", program).file("class/bob/custom.py", module);
    let class = class.file("class/cy.py", "print(1)");
    let lack = "not found, and not given to students: custom.py";
    assert_eq!(notes(&class), [lack, "", ""]);
    class.run(&["audit", "lesson"]).shows("no student is given custom.py");

    let class = class.file("lesson/main.py", "# Write a module named custom.");
    assert!(!class.run(&["audit", "lesson"]).stdout.contains("no student is given"));
    let class = class.file("lesson/starter/tools.py", "").file("class/cy.py", "import tools");
    assert!(notes(&class)[2].ends_with("students: tools.py"));
    assert_eq!(notes(&class.file("lesson/custom.py", module))[0], "");
}

#[test]
fn only_a_run_that_fails_for_lack_of_a_file_gets_the_note() {
    let program = "print(open('data.txt').read())";
    let class = solved_lesson(program).file("lesson/solution/data.txt", "1").file("lesson/solution/util.py", "");
    let class = class.file("class/ada.py", program).file("class/bob.py", "open('data.txt', 'w')\nprint(1)");
    let class = class.file("class/cy/main.py", "import util\nprint(2)").file("class/cy/util/__init__.py", "");
    let class = class.file("class/di.py", "open('mydata.txt')");
    assert_eq!(notes(&class), ["not found, and not given to students: data.txt", "", "", ""]);

    let class = class.file("lesson/solution/maps/town.txt", "").file("lesson/solution/shapes/box.py", "");
    let class = class.file("class/ada.py", "open('./data.txt')").file("class/bob.py", "open('maps/town.txt')");
    let class = class.file("class/di.py", "import shapes.box");
    let lack = |name| format!("not found, and not given to students: {name}");
    assert_eq!(notes(&class), [lack("data.txt"), lack("maps"), String::new(), lack("shapes")]);
}

#[test]
fn gradescope_shows_no_note_on_the_teachers_files() {
    let class = solved_lesson("print(1)").file("lesson/solution/oracle.py", "").file("lesson/secret.txt", "");
    let class = class.file("lesson/paintscript.toml", "version = 1\nprivate = ['secret.txt']");
    let class = class.file("ada/main.py", "import oracle").file("ada/secret.txt", "1").file("ada/essay.pdf", "1");
    let ran = class.run(&["grade", "lesson", "ada", "--single", "--format", "gradescope", "-o", "results.json"]);
    ran.exits(0).says("own: secret.txt").says("not given to students: oracle.py");
    let results = class.read("results.json");
    assert!(results.contains("not marked: essay.pdf"), "{results}");
    assert!(!results.contains("secret") && !results.contains("not given"), "{results}");
}

#[test]
fn a_file_to_finish_that_was_not_handed_in_gets_a_note() {
    let program = "import custom, tools\nprint(custom.SIZE)";
    let class = solved_lesson(program).file("lesson/custom.py", "SIZE = 0").file("lesson/tools.py", "");
    let class = class.file("lesson/solution/custom.py", "SIZE = 3").file("class/ada/main.py", program);
    let class = class.file("class/bob/main.py", program).file("class/bob/custom.py", "SIZE = 3");
    assert_eq!(notes(&class), ["there is no custom.py, so the starter's was used", ""]);
}

#[test]
fn data_that_replaces_the_lessons_gets_a_note() {
    let program = "print(open('nums.txt').read())";
    let class = solved_lesson(program).file("lesson/nums.txt", "1\n");
    let class = class.file("class/ada/main.py", program).file("class/ada/nums.txt", "2");
    let class = class.file("class/bob/main.py", program).file("class/bob/nums.txt", "1\r\n");
    assert_eq!(notes(&class), ["used in place of the assignment's own: nums.txt", ""]);
}
