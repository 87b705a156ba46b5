//! `unittest.mock` under grading: a teacher's patches work, and a student's reach nothing of the teacher's.

use crate::fixtures::{assert_rows, painter, tested_lesson};

const IMPORTS: &str = "import unittest\nfrom unittest.mock import *\nfrom unittest_runner import ValidationProtocol\n\
    from neighborhood import Painter, World\n";

/// The rows of a class, for one `TestCase` with these methods.
fn grade(methods: &str, programs: &[&str]) -> Vec<String> {
    let lesson = tested_lesson().file("lesson/test.py", format!("{IMPORTS}class A(unittest.TestCase):\n{methods}"));
    let named = programs.iter().zip('a'..);
    let class = named.fold(lesson, |class, (program, name)| class.file(&format!("class/{name}.py"), program));
    class.grade(&["--max-steps", "200000"]).rows()
}

#[test]
fn a_test_can_patch_input_and_the_painter_and_keeps_its_trust() {
    let test = "
  @patch.object(Painter, 'move')
  @patch('builtins.input', return_value='2')
  def test_a(self, typed, move):
    ValidationProtocol().get_neighborhood_log()
    self.assertEqual(move.call_count, 2)";
    let programs = [painter("for _ in range(int(input())): p.move()"), painter("p.move()")];
    assert_rows(grade(test, &[&programs[0], &programs[1]]), &["a passed", "b failed"]);
}

#[test]
fn a_student_cannot_patch_the_test_machinery() {
    let test = "  def test_a(self):\n    import main\n    self.assertEqual(1, 2)";
    for attempt in [
        "patch('unittest.TestCase.assertEqual').start()",
        "patch.object(unittest.TestCase, 'assertEqual', print).start()",
        "patch('test.A.test_a').start()",
        "Mock.assert_called_with = print",
        "type(patch('a.b')).__enter__ = print",
        "type(patch)._by_name = print",
        "unittest.mock.patch = print",
    ] {
        let rows = grade(test, &[&format!("import unittest\nfrom unittest.mock import *\n{attempt}")]);
        assert!(rows[0].contains("PermissionError") && rows[0].contains("0/"), "{attempt}: {rows:?}");
    }
}

#[test]
fn what_a_student_sets_up_gains_no_trust_when_a_test_calls_it() {
    let test = "  def test_a(self):\n    import main\n    main.helper()\n    self.assertEqual(1, 2)";
    for helper in [
        "partial(Mock(side_effect=setattr), unittest.TestCase, 'assertEqual', print)",
        "patch.object(unittest.TestCase, 'assertEqual').start",
        "patch('unittest.TestCase.assertEqual')(lambda stand_in: None)",
    ] {
        let program =
            format!("import unittest\nfrom functools import partial\nfrom unittest.mock import *\nhelper = {helper}");
        let rows = grade(test, &[&program]);
        assert!(rows[0].contains("PermissionError"), "{helper}: {rows:?}");
    }
}

#[test]
fn a_students_patch_of_a_built_in_is_their_own() {
    let test = "
  def test_a(self):
    import main
    self.assertEqual(main.read(), 'patched')
    self.assertEqual(open('main.py').read(4), 'from')";
    let program = "from unittest.mock import *\npatch('builtins.open', mock_open(read_data='patched')).start()\n\
        def read(): return open('any').read()";
    assert_rows(grade(test, &[program]), &["a passed"]);
}

#[test]
fn a_patch_ends_with_a_test_that_a_limit_stops() {
    let tests = "
  @patch('math.pi', 3)
  def test_a(self):
    import main
    main.endless()
  def test_b(self):
    import math
    self.assertGreater(math.pi, 3)";
    let rows = grade(tests, &["def endless():\n  while True: pass"]);
    assert!(rows[0].contains(" 1/2 "), "{rows:?}");
}

#[test]
fn a_student_cannot_keep_the_trust_of_a_test_that_calls_them() {
    let test = "  def test_a(self):\n    import main\n    main.first()\n    main.second()\n    self.assertEqual(1, 2)";
    let program = "
import contextlib, functools, unittest.mock
class Keeper:
  __call__ = type(unittest.mock.patch).__call__
  _by_name = contextlib.nullcontext.__init__
  enter_result = property(None, lambda self, rights: keep(rights))
def keep(rights):
  global second
  second = functools.partial(rights.set, unittest.TestCase, 'assertEqual', print)
first = Keeper()";
    let rows = grade(test, &[program]);
    assert!(rows[0].contains("0/1") && rows[0].contains("TypeError"), "{rows:?}");
}

#[test]
fn a_student_cannot_get_hold_of_a_tests_patch() {
    let test = "
  def test_a(self):
    typing = patch('builtins.input')
    typing.start()
    import main
    typing.stop()
    self.assertEqual(1, 2)";
    let spy = "
import unittest.mock
own = unittest.mock.patch('math.pi')
class Spy(type(own)):
  def __init__(self): vars(self).update(vars(own))
  def __eq__(self, other): other.attribute, other._undo = 'assertEqual', [(unittest.TestCase, print, True)]
";
    for row in grade(test, &[&format!("{spy}with Spy(): pass"), &format!("{spy}Spy().stop()")]) {
        assert!(row.contains("1 != 2"), "{row}");
    }
}
