import re
import unittest

case = unittest.TestCase()
for check, text, pattern in [
    (case.assertRegex, "Total: 12", re.compile(r"total: \d+$", re.I)),
    (case.assertRegex, "Total: 12", re.compile(r"(?<=x)\d")),
    (case.assertNotRegex, "a bb c", r"(\w)\1"),
    (case.assertRegex, b"ab", b"c"),
    (case.assertRegex, "a", "("),
    (case.assertRegex, None, "a"),
]:
    try:
        print(check(text, pattern))
    except Exception as error:
        print(type(error).__name__, error)
for pattern in (re.compile("LITERAL", re.I), re.compile("^literal")):
    try:
        case.assertRaisesRegex(ValueError, pattern, int, "x")
    except AssertionError as error:
        print(error)
