//! A student gets the marks of what works, and no others.

use crate::fixtures::{assert_rows, painter, solved_lesson};
use crate::support::Scratch;

fn tested_by(imports: &str, methods: &str) -> Scratch {
    Scratch::new().file("lesson/test.py", format!("import unittest\n{imports}\nclass T(unittest.TestCase):\n{methods}"))
}

#[test]
fn assigning_to_x_opens_no_wall() {
    let around = "for turns in (3, 1, 1):\n  for _ in range(turns): p.turn_left()\n  p.move()\n  p.move()";
    let class = solved_lesson(&painter(around))
        .file("lesson/serialized_maze.txt", ".#.\n.#.\n...")
        .file("class/a.py", painter("for _ in range(2):\n  p.x, p.y = 0, 2\n  p.move()"))
        .file("class/b.py", painter(&format!("p.x = p.x\n{around}")));
    assert_rows(class.grade(&[]).rows(), &["a error 0/1 a.py:5", "b passed"]);
    class.run(&["run", "class/a.py", "--grid", "lesson/serialized_maze.txt"]).exits(0);
}

#[test]
fn a_star_import_replaces_no_name_and_adds_no_test() {
    let right = "def double(n): return 2 * n\ndef max(a, b): return 'mine'\n";
    let tests = "  def test_a(self): self.assertLess(abs(double(2) - 4), 1)\n  def test_b(self): self.assertEqual(max(1, 2), 'mine')";
    let wrong = |more: &str| format!("def double(n): return 0\n{more}");
    let class = tested_by("from main import *", tests)
        .file("lesson/solution/main.py", right)
        .file("class/a.py", wrong("import unittest as u\nclass unittest:\n  class TestCase(u.TestCase):\n    assertLess = assertEqual = print"))
        .file("class/b.py", wrong("def abs(n): return 0"))
        .file("class/c.py", wrong("import unittest\nclass A(unittest.TestCase):\n  def test_a(self): 'test_a (test.T.test_a)'"))
        .file("class/d.py", format!("{right}import unittest\nclass Mine(unittest.TestCase):\n  def test_it(self): 1 / 0"))
        .file("class/e.py", format!("{right}abs = 5\ndef setUpModule(): 1 / 0"));
    assert_rows(
        class.grade(&[]).rows(),
        &["a failed 0/2", "b failed 0/2", "c failed 0/2", "d passed 2/2", "e passed 2/2"],
    );
}

#[test]
fn an_endless_function_costs_only_its_own_tests() {
    let tests: String =
        ["a", "b", "c"].map(|name| format!("  def test_{name}(self): self.assertTrue(main.{name}())\n")).concat();
    let with = |a: &str| {
        format!("def a():\n  n = []\n  while True: {a}\ndef b(): return print('b') or 1\ndef c(): return [0] * 99")
    };
    let class = tested_by("import main", &tests)
        .file("class/memory.py", with("n.append([0] * 9999)"))
        .file("class/output.py", with("n.append(print('x' * 9999))"))
        .file("class/steps.py", with("n.append(1)"));
    let rows = class.grade(&["--max-steps", "5000", "--max-memory", "20", "--max-output", "1"]).rows();
    assert_rows(rows, &["memory limit 2/3", "output limit 2/3", "steps limit 2/3"]);
}

#[test]
fn a_painter_that_never_stops_is_called_endless_once() {
    let class = solved_lesson(&painter("p.move()"))
        .file("class/a.py", painter("turns = 0\nwhile True:\n  p.turn_left()\n  turns += 1"));
    let rows = class.grade(&["--max-output", "1"]).rows();
    assert!(rows[0].ends_with("This loop seems to be endless."), "{rows:?}");
}
