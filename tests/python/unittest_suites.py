import io
import unittest
from unittest.mock import patch

import __main__


class Sums(unittest.TestCase):
    def setUp(self):
        self.typed = self.enterContext(patch("builtins.input", return_value="2"))

    def test_typed(self):
        self.assertEqual(int(input()) + 1, 3)

    @unittest.skip("later")
    def test_later(self):
        pass


class Words(unittest.TestCase):
    def test_wrong(self):
        self.assertIn("a", "bcd")

    def test_wrong_again(self):
        self.fail()


loader = unittest.TestLoader()
suite = unittest.TestSuite([loader.loadTestsFromTestCase(Sums)])
print(suite, suite.countTestCases(), unittest.defaultTestLoader.loadTestsFromModule(__main__))
report = io.StringIO()
print(unittest.TextTestRunner(report, verbosity=2).run(suite).wasSuccessful(), hasattr(input, "called"))
print([line for line in report.getvalue().splitlines() if not line.startswith("Ran")])

suite = unittest.TestSuite()
suite.addTest(Words("test_wrong"))
suite.addTests([Sums("test_typed")])
print(unittest.TextTestRunner(verbosity=0).run(suite))
print(unittest.TextTestRunner(failfast=True).run(loader.loadTestsFromTestCase(Words)))
for mistake in (Words, 1):
    try:
        suite.addTest(mistake)
    except TypeError as error:
        print(error)
