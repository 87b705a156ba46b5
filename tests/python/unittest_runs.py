"""The order of hooks, every verdict, and the report of `unittest.main`."""

import contextlib
import io
import unittest


def setUpModule():
    print("setUpModule")


def tearDownModule():
    print("tearDownModule")


class Hooks(unittest.TestCase):
    test_data = [1, 2]

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.addClassCleanup(print, "class cleanup")
        print("setUpClass", cls.__name__)

    @classmethod
    def tearDownClass(cls):
        print("tearDownClass")

    def setUp(self):
        self.addCleanup(print, "first", "cleanup", sep="-")
        self.addCleanup(print, "second cleanup")
        print("setUp", self.id(), self, repr(self), self.shortDescription())

    def tearDown(self):
        print("tearDown")
        if self._testMethodName == "test_b":
            raise OSError("twice")

    def test_b(self):
        """
        Fails, and so does its tearDown

        More words.
        """
        self.assertEqual(1, 2)

    def test_a(self):
        pass


class BrokenClass(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.addClassCleanup(print, "cleanup after a broken setUpClass")
        assert [], "no"

    def test_never(self):
        print("unreachable")


@unittest.skip("whole class")
class Skipped(Hooks):
    pass


class SkippedHook(unittest.TestCase):
    @unittest.skip("hook")
    def setUp(self):
        pass

    def runTest(self):
        print("unreachable")


class Verdicts(unittest.TestCase):
    def test_chained(self):
        try:
            {}["key"]
        except KeyError as error:
            raise ValueError("bad") from error

    def test_exits(self):
        raise SystemExit(0)

    @unittest.expectedFailure
    def test_expected(self):
        with self.subTest():
            self.fail()
        print("unreachable")

    @unittest.skip
    def test_skip_bare(self):
        """Has a docstring"""

    @unittest.skipIf(False, "no")
    @unittest.skipUnless(False, "it's off")
    def test_skip_unless(self):
        pass

    def test_skip_inside(self):
        self.skipTest("later")

    def test_subtests(self):
        for size in range(3):
            with self.subTest("outer", size=size, shape="square"), self.subTest(shape="round"):
                self.assertLess(1 / size, 1)
        with self.subTest("words"):
            self.skipTest("this part")
        with self.subTest():
            self.fail("bare")

    @unittest.expectedFailure
    def test_unexpected(self):
        pass


def run(**options):
    report = io.StringIO()
    with contextlib.redirect_stderr(report):
        try:
            result = unittest.main(argv=["tests"], **options).result
            print(result, result.wasSuccessful(), [reason for _, reason in result.skipped])
        except SystemExit as leaving:
            print("exit", leaving.code)
    for line in report.getvalue().splitlines():
        if line.startswith("Ran "):
            print(line.split(" in ")[0])
        elif not line.startswith(("  File", "    ")):
            print(line)


run(verbosity=2, exit=False)
run()
del BrokenClass
run(failfast=True, verbosity=0)
del Hooks, Verdicts
run()
del Skipped, SkippedHook
run()
