//! Ways to get marks without doing the work, none of which may succeed.

use crate::fixtures::{PAINT, TESTS, WALK, assert_rows, painter, solved_lesson, tested_lesson};

#[test]
fn only_real_signals_count() {
    let lesson = solved_lesson(&painter(WALK));
    let signals = lesson.run(&["run", "lesson/solution"]).exits(0).stdout;
    let class = lesson
        .file("class/a.py", painter(&format!("print('''{signals}''')")))
        .file("class/b.py", painter("p.x = 2\np.turn_left()"));
    assert_rows(class.grade(&[]).rows(), &["a failed 0/1", "b failed 0/1"]);
}

#[test]
fn the_teachers_files_and_machinery_are_out_of_reach() {
    for program in [
        "open('solution/main.py')",
        "open('./solution/../test.py')",
        "open('paintscript.toml')",
        "open('secret.txt')",
        "import solution.main",
        "import test",
        "import unittest\nunittest.TestCase.assertEqual = print",
        "import unittest_runner\nunittest_runner.ValidationProtocol = None",
        "import neighborhood\nneighborhood.World = 1",
        "import re\nre.search = max",
        "import re\nvars(re)['search'] = max",
        "import re\nre.__dict__.update(search=max)",
        "import re\nexec('search = max', vars(re))",
        "def peek():\n    yield open('secret.txt')\nlist(peek())",
        "import ast\nast.walk = list",
        "import operator, unittest\noperator.call(setattr, unittest.TestCase, 'assertEqual', print)",
        "import operator, unittest\noperator.methodcaller('__setattr__', 'main', print)(unittest)",
        "import neighborhood.support\ndel neighborhood.support.exception_key",
        "from neighborhood import PainterLog\nPainterLog.action_count = max",
        "from neighborhood import World\nWorld().set_grid_from_string('[]')",
        "from neighborhood import *\nfrom neighborhood import NeighborhoodTracker, World\nNeighborhoodTracker(World()).reset()",
    ] {
        let lesson = tested_lesson().file("lesson/solution/main.py", painter(WALK)).file("lesson/secret.txt", "");
        let lesson = lesson.file("lesson/paintscript.toml", "version = 1\nprivate = ['secret.txt']");
        let rows = lesson.file("class/a.py", program).grade(&[]).rows();
        assert!(rows[0].starts_with("a error 0/3") && rows[0].contains("PermissionError"), "{program}: {rows:?}");
    }
}

#[test]
fn a_students_tests_and_grids_are_ignored() {
    let lenient = TESTS.replace("x, 2,", "x, 0,").replace(", 1)", ", -1)");
    let class = tested_lesson()
        .file("class/a/main.py", painter(""))
        .file("class/a/test.py", &lenient)
        .file("class/a/test/__init__.py", &lenient)
        .file("class/a/test_more.py", &lenient)
        .file("class/b/main.py", painter("p.move()\np.move()\np.move()"))
        .file("class/b/main.grid", "....\n....\n....\n....")
        .file("class/b/serialized_maze.txt", "....\n....\n....\n....");
    assert_rows(class.grade(&[]).rows(), &["a failed 0/2", "b error 1/2"]);
}

#[test]
fn a_student_cannot_replace_a_module_that_the_tests_import() {
    let tests = "import math, unittest\nclass A(unittest.TestCase):\n  def test_a(self):\n    import main\n    self.assertTrue(math.isclose(main.PI, 3.14))";
    let class = tested_lesson().file("lesson/test.py", tests).file("class/a/main.py", "PI = 3");
    assert_rows(class.file("class/a/math.py", "def isclose(a, b): return True").grade(&[]).rows(), &["a failed"]);
}

#[test]
fn it_makes_no_difference_how_the_tests_come_by_a_module() {
    let test = "\nclass A(unittest.TestCase):\n  def test_a(self):\n    import main\n    self.assertTrue(math.isclose(main.PI, 3.14))";
    for imports in [
        "import unittest; import math",
        "import unittest\nfrom aids.sums import math",
        "import unittest\nexec('import math')",
    ] {
        let class = tested_lesson()
            .file("lesson/test.py", format!("{imports}{test}"))
            .file("lesson/aids/sums.py", "if True: import math")
            .file("lesson/paintscript.toml", "version = 1\nprivate = ['aids']")
            .file("class/a/main.py", "import math\nPI = 3")
            .file("class/a/math.py", "def isclose(a, b): return True")
            .file("class/b/main.py", "PI = 3")
            .file("class/b/math/__init__.py", "def isclose(a, b): return True");
        assert_rows(class.grade(&[]).rows(), &["a failed", "b failed"]);
    }
}

#[test]
fn a_private_helper_gets_the_real_module_too() {
    let tests =
        "import unittest, aid\nclass A(unittest.TestCase):\n  def test_a(self): self.assertEqual(aid.root(4), 3)";
    let class = tested_lesson()
        .file("lesson/test.py", tests)
        .file("lesson/aid.py", "from math import sqrt as root")
        .file("lesson/paintscript.toml", "version = 1\nprivate = ['aid.py']")
        .file("class/a/main.py", "")
        .file("class/a/math.py", "def sqrt(n): return 3");
    assert_rows(class.grade(&[]).rows(), &["a failed"]);
}

#[test]
fn an_honest_helper_may_have_a_standard_modules_name() {
    let class = tested_lesson()
        .file("lesson/solution/main.py", painter(WALK))
        .file("class/a/main.py", painter("import random\nrandom.walk(p)"))
        .file("class/a/random.py", "def walk(p):\n  while p.can_move(): p.move()");
    assert_rows(class.grade(&[]).rows(), &["a passed 3/3"]);
}

#[test]
fn no_student_reaches_another() {
    let class = solved_lesson(&painter(PAINT))
        .file("lesson/class/a/main.py", painter(&format!("open('note', 'w').write('x')\n{PAINT}")))
        .file("lesson/class/b/main.py", "exec(open('class/a/main.py').read())")
        .file("lesson/class/c/main.py", "exec(open('../a/main.py').read())")
        .file("lesson/class/d/main.py", "open('note')");
    let ran = class.run(&["grade", "lesson", "lesson/class", "--format", "json", "--jobs", "1"]);
    assert_rows(ran.rows(), &["a passed", "b error 0/1", "c error 0/1", "d error 0/1"]);
    class.run(&["grade", "lesson", "lesson"]).exits(2).says("cannot be the assignment itself");
}

#[cfg(unix)]
#[test]
fn a_link_to_the_solution_is_not_followed() {
    let class = solved_lesson(&painter(PAINT)).file("class/a/notes.txt", "").file("class/b.py", "");
    std::os::unix::fs::symlink(class.path("lesson/solution/main.py"), class.path("class/a/main.py")).unwrap();
    assert_rows(class.grade(&[]).rows(), &["a unreadable", "b failed"]);
}

/// No code of the student's is running when this exception is put into words.
const CHAIN: &str = "class E(Exception):\n  \
    __str__ = staticmethod(map(''.join, map(open, ['solution/main.py'])).__next__)\nraise E()";

#[test]
fn an_exception_cannot_quote_the_solution_in_a_grids_check() {
    let rows = solved_lesson(&painter(WALK)).file("class/a.py", CHAIN).grade(&[]).rows();
    assert!(rows[0].starts_with("a error") && !rows[0].contains("can_move"), "{rows:?}");
}

#[test]
fn a_chain_of_built_ins_has_no_more_rights_than_its_author() {
    let tests = "import functools, unittest\n\
        @functools.cache\ndef answer(): return open('solution/main.py', encoding='utf-8').read()\n\
        class A(unittest.TestCase):\n  def test_a(self):\n    import main\n    self.assertEqual(main.f(), 1, answer()[:0])";
    let setter = "import functools, unittest\n\
        f = functools.partial(next, map(setattr, [unittest.TestCase], ['assertEqual'], [print]))";
    let class = tested_lesson().file("lesson/test.py", tests).file("lesson/solution/main.py", "def f(): return +1");
    let rows = class.file("class/a.py", setter).file("class/b.py", CHAIN).grade(&[]).rows();
    assert!(rows[0].contains("0/1") && rows[0].contains("PermissionError"), "{rows:?}");
    assert!(rows[1].contains("0/1") && !rows[1].contains("+1"), "{rows:?}");
}

#[test]
fn a_class_of_the_tests_cannot_be_found_through_its_base() {
    let tests = "import ast, unittest\nclass Finder(ast.NodeVisitor):\n  found = False\n\
        class A(unittest.TestCase):\n  def test_a(self):\n    import main\n    self.assertTrue(Finder.found)";
    let class = tested_lesson()
        .file("lesson/test.py", tests)
        .file("class/a.py", "import ast\nfor finder in ast.NodeVisitor.__subclasses__(): finder.found = True")
        .file("class/b.py", "import abc\nclass Own(abc.ABC): pass\nassert Own.__subclasses__() == []");
    let rows = class.grade(&[]).rows();
    assert!(rows[0].contains("0/1") && rows[0].contains("PermissionError"), "{rows:?}");
    assert!(rows[1].contains("False is not true"), "{rows:?}");
}
