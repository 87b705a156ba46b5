//! `unittest_runner` as programs see it. CPython has no such package, so these cannot be golden programs.

mod support;

use support::{Ran, Scratch};

const IMPORTS: &str = "import unittest\nfrom unittest_runner import *\n";

fn run(files: &[(&str, &str)], driver: &str) -> Ran {
    let project = files.iter().fold(Scratch::new(), |project, (path, text)| project.file(path, text));
    project.file("driver.py", format!("{IMPORTS}{driver}")).run(&["run", "driver.py", "--size", "2"]).exits(0)
}

const TWO_TESTS: &str = "
import unittest
class Route(unittest.TestCase):
    def test_b(self):
        self.skipTest('later')
    def test_a(self):
        '''
        Stops by the cone

        More words.
        '''
";

#[test]
fn validation_names_a_test_by_its_docstring() {
    run(&[("check.py", TWO_TESTS)], "print(run_validation_tests('check.py'))")
        .prints(
            "[{'name': 'Stops by the cone', 'result': 'PASS'}, \
                 {'name': 'test_b (check.Route.test_b)', 'result': 'SKIP'}]\n",
        )
        .says("Stops by the cone ... ok test_b (check.Route.test_b) ... skipped 'later'")
        .says("Ran 2 tests in 0.000s OK (skipped=1)");
}

#[test]
fn student_tests_get_the_plain_report() {
    run(&[("test_a.py", TWO_TESTS)], "print(run_student_tests('test*.py'))")
        .prints("None\n")
        .says("test_a (test_a.Route.test_a) Stops by the cone ... ok");
}

#[test]
fn discovery_enters_packages_and_reports_files_that_do_not_load() {
    let files = [
        ("folder/test_unseen.py", TWO_TESTS),
        ("package/__init__.py", ""),
        ("package/test_skips.py", "import unittest\nraise unittest.SkipTest('off')"),
        ("test-unseen.py", TWO_TESTS),
        ("test_broken.py", "def"),
    ];
    run(
        &files,
        "for test in run_validation_tests('test*.py') + run_validation_tests('none.py'): print(*test.values())",
    )
    .prints(
        "package.test_skips (unittest.loader.ModuleSkipped.package.test_skips) SKIP\n\
             test_broken (unittest.loader._FailedTest.test_broken) ERROR\n",
    )
    .says("ImportError: Failed to import test module: test_broken")
    .says("NO TESTS RAN");
}

#[test]
fn each_pass_has_fresh_globals_but_the_same_grid_and_tracker() {
    let program = "
from neighborhood import Painter
print(__name__, 'painter' in dir())
painter = Painter(paint=1)
print(painter.get_color())
painter.paint('red')
painter.paint('blue')
exit()
";
    let driver = "
protocol = ValidationProtocol()
print(protocol.get_stdout_logs())
print([log.painter_id for log in protocol.get_neighborhood_log().painter_logs])
print(protocol.get_neighborhood_log('missing.py').painter_logs)
";
    run(&[("main.py", program)], driver).prints(
        "['unittest_runner.validation_protocol False', 'None', \"There is no more paint in the painter's bucket.\"]\n\
         unittest_runner.validation_protocol False\nred\nThere is no more paint in the painter's bucket.\n\
         ['painter-1', 'painter-2']\n[]\n",
    );
}

#[test]
fn in_the_logs_a_prompt_is_a_line_of_its_own() {
    let driver = "print(ValidationProtocol().get_stdout_logs())\ninput('Again? ')";
    Scratch::new()
        .file("main.py", "print('Hi', input('Name? '))\ninput()")
        .file("driver.py", format!("{IMPORTS}{driver}"))
        .run_with_input(&["run", "driver.py"], "Ada\n\nyes\n")
        .exits(0)
        .prints("['[INPUT_PROMPT]Name? ', 'Hi Ada', '[INPUT_PROMPT]']\nAgain? ");
}

#[test]
fn a_pass_cannot_restart_the_tests_that_run_it() {
    let driver = "
class Console(unittest.TestCase):
    def test_prints(self):
        self.assertEqual(ValidationProtocol().get_stdout_logs(), ['once'])
unittest.main()
";
    run(&[("main.py", "import unittest\nprint('once')\nunittest.main()\nprint('unreachable')")], driver)
        .says("NO TESTS RAN")
        .says("Ran 1 test in 0.000s OK");
}

#[test]
fn regular_expressions_give_cpythons_messages() {
    let driver = r#"
def attempt(name, *arguments):
    try:
        getattr(unittest.TestCase(), name)(*arguments)
    except AssertionError as error:
        print(error)

attempt('assertRegex', 'Total: 12\n', r'(?i)^total:\s+\d{1,3}$')
attempt('assertRegex', 'ab', '^b', 'hint')
attempt('assertNotRegex', 'a' * 200, '(a+)+b')
attempt('assertNotRegex', 'to <red> or <tan>', r'<(?:[^t]|x).*?>')
attempt('assertRaisesRegex', ValueError, r'\bliteral\b', int, 'x')
attempt('assertRaisesRegex', KeyError, 'b', {}.pop, 'a')
with unittest.TestCase().assertRaisesRegex(ValueError, 'bad') as caught:
    raise ValueError('too bad')
print(caught.exception)
"#;
    run(&[], driver).prints(
        "Regex didn't match: '^b' not found in 'ab' : hint\n\
         Regex matched: '<red>' matches '<(?:[^t]|x).*?>' in 'to <red> or <tan>'\n\
         \"b\" does not match \"'a'\"\n\
         too bad\n",
    );
}
