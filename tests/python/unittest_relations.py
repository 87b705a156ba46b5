"""`assertIn`, `assertNotIn` and `assertIs` on values that can also be ordered."""

import unittest

case = unittest.TestCase()
for name in ["assertIn", "assertNotIn", "assertIs"]:
    for left, right in [("a", "abc"), ("a", "a"), ("z", "abc"), ([1], [1]), (1, 1.0), ((), ((),)), ([], [[]])]:
        try:
            getattr(case, name)(left, right)
            print(name, left, right, "passes")
        except (AssertionError, TypeError) as error:
            print(name, type(error).__name__, error)
