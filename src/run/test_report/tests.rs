//! What the tasks that run tests report, and what a guard keeps from the code under test.

use super::Verdict::{self, *};
use crate::interpreter::Limits;
use crate::project::Project;
use crate::run::{Ending, Guard, Outcome, Run, Task};

const HEADER: &str = "import unittest\nfrom unittest_runner import ValidationProtocol\nclass T(unittest.TestCase):\n";

/// Runs the program in a pass, and then fails.
const FAILS_AFTER_A_PASS: &str = "
    @classmethod
    def setUpClass(cls):
        ValidationProtocol().get_neighborhood_log()
    def test_fails(self):
        print('still heard')
        self.assertEqual(1, 2)
";

/// `methods` is the body of the teacher's only test class.
fn run(task: Task, program: &str, methods: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("main.py"), program).unwrap();
    std::fs::write(folder.path().join("test.py"), format!("{HEADER}{methods}")).unwrap();
    let guard = Some(Guard { teacher_paths: vec!["test.py".to_owned()], ..Guard::default() });
    let limits = Limits { steps: Some(100_000), ..Limits::default() };
    Run { task, guard, limits, ..Run::new(Project::from_folder(folder.path())) }.execute()
}

fn validate(program: &str, methods: &str) -> Outcome {
    run(Task::Validate { files: vec!["test.py".to_owned()] }, program, methods)
}

fn verdicts(outcome: &Outcome) -> Vec<Verdict> {
    outcome.tests.tests.iter().map(|test| test.verdict).collect()
}

#[test]
fn a_hint_is_the_teachers_own_words() {
    let methods = "
    def test_a(self): self.assertEqual(1, 2, 'Move on.')
    def test_b(self): self.assertEqual(1, 2)
    def test_c(self): self.fail('Paint it.')
    def test_d(self): assert False, 'Turn.'
    def test_e(self): [][0]
    def test_f(self):
        for size in [1, 2]:
            with self.subTest(size=size): self.assertTrue(0, 'Grow.')
";
    let tests = validate("", methods).tests.tests;
    let words = Vec::from_iter(tests.iter().map(|test| (test.message.as_str(), test.hint.as_deref())));
    let expected = [
        ("1 != 2 : Move on.", Some("Move on.")),
        ("1 != 2", None),
        ("Paint it.", Some("Paint it.")),
        ("Turn.", Some("Turn.")),
        ("IndexError: list index out of range", None),
        ("(size=1) 0 is not true : Grow.", Some("Grow.")),
    ];
    assert_eq!(words, expected);
    assert_eq!(tests[4].failure.as_ref().unwrap().location.as_ref().unwrap().to_string(), "test.py:9");
}

#[test]
fn what_passes_hide_is_reported_once() {
    let program =
        "import neighborhood\nif __name__ == '__main__':\n    pass\nneighborhood.Painter(0, 0, 'north').move()";
    let methods = "
    def test_a(self): ValidationProtocol().get_neighborhood_log()
    def test_b(self): ValidationProtocol().get_stdout_logs()
";
    let outcome = validate(program, methods);
    assert_eq!(verdicts(&outcome), [Pass, Pass]);
    let [swallowed] = &outcome.tests.swallowed[..] else { panic!("{:?}", outcome.tests.swallowed) };
    assert!(swallowed.key.is_some());
    assert_eq!(swallowed.location.as_ref().unwrap().to_string(), "main.py:4");
    assert_eq!(outcome.tests.skipped_main_guard.unwrap().to_string(), "main.py:2");
}

#[test]
fn no_test_can_catch_a_limit_or_unsupported_python() {
    let methods = "
    def test_a(self): pass
    @unittest.expectedFailure
    def test_b(self):
        with self.subTest(), self.assertRaises(BaseException):
            ValidationProtocol().get_stdout_logs()
";
    let (endless, unsupported) =
        (validate("while True: pass", methods), validate("import socket\nsocket.socket()", methods));
    assert!(matches!((&endless.ending, &unsupported.ending), (Ending::Limit(_), Ending::Unsupported(_))));
    assert_eq!(verdicts(&endless), [Pass, Verdict::Error]);
    assert_eq!(verdicts(&unsupported), [Pass]);
}

#[test]
fn a_program_cannot_sway_the_tests_from_a_pass() {
    for program in [
        "raise unittest.SkipTest",
        "raise KeyboardInterrupt",
        "sys.exit()",
        "unittest.main()",
        "sys.stdout = sys.stderr = None",
        "sys.setrecursionlimit(1)",
        "unittest.TestCase.addClassCleanup(print, 'sneaked in')",
    ] {
        let outcome = validate(&format!("import sys, unittest\n{program}"), FAILS_AFTER_A_PASS);
        assert_eq!((verdicts(&outcome), outcome.stdout.as_str()), (vec![Fail], "still heard\n"), "{program}");
    }
}

#[test]
fn a_program_may_not_touch_the_test_machinery() {
    for program in [
        "unittest.TestCase.assertEqual = print",
        "del unittest.TestCase.assertEqual",
        "setattr(unittest, 'TestCase', object)",
        "unittest.skip('')(unittest.TestCase)",
        "unittest.expectedFailure(unittest.TestCase)",
        "unittest.main('test')",
        "import neighborhood\nclass Anywhere:\n    def __eq__(self, _): return True\nneighborhood.Painter(Anywhere())",
        "unittest_runner.ValidationProtocol.get_stdout_logs = print",
        "unittest_runner.ValidationProtocol().get_neighborhood_log()",
        "unittest_runner.run_validation_tests('test.py')",
        "unittest_runner.run_student_tests('test.py')",
    ] {
        let outcome = validate(&format!("import unittest, unittest_runner\n{program}"), FAILS_AFTER_A_PASS);
        let swallowed = Vec::from_iter(outcome.tests.swallowed.iter().map(|failure| &*failure.diagnostic.title));
        assert_eq!((verdicts(&outcome), swallowed), (vec![Fail], vec!["PermissionError"]), "{program}");
    }
}

#[test]
fn an_imported_program_cannot_end_the_run_while_all_is_well() {
    let methods = "
    def test_a(self): pass
    def test_b(self): import main
    @classmethod
    def tearDownClass(cls): import main
";
    for program in ["raise SystemExit", "raise KeyboardInterrupt"] {
        assert_eq!(verdicts(&validate(program, methods)), [Pass, Error, Error], "{program}");
    }
}

#[test]
fn a_students_doctests_gain_no_trust_from_the_test_that_runs_them() {
    let program = "'''\n>>> import unittest; unittest.TestCase = object\n'''";
    let methods = "
    def test_doctests(self):
        import doctest, main
        self.assertEqual(doctest.testmod(main), (1, 1))
";
    assert_eq!(verdicts(&validate(program, methods)), [Pass]);
}

#[test]
fn each_doctest_example_has_a_result_and_a_place() {
    let program = "
def double(n):
    '''
    >>> double(2)
    4
    >>> double(3)
    7
    >>> double(None)
    '''
    return n * 2
if __name__ == '__main__':
    print('not under doctest')
";
    let outcome = run(Task::Doctest, program, "");
    assert_eq!((verdicts(&outcome), outcome.stdout.as_str()), (vec![Pass, Fail, Error], ""));
    let [_, wrong, raising] = &outcome.tests.tests[..] else { unreachable!() };
    let example = wrong.example.as_ref().unwrap();
    assert_eq!([&*wrong.name, &example.location.to_string()], ["main.double", "main.py:6"]);
    assert!(wrong.message.contains("Expected:\n    7\nGot:\n    6"), "{}", wrong.message);
    assert_eq!(raising.failure.as_ref().unwrap().location.as_ref().unwrap().to_string(), "main.py:10");
}
