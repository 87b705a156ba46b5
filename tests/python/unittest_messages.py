"""What each assertion says when it fails."""

import unittest
from collections import Counter, namedtuple

case = unittest.TestCase()
Point = namedtuple("Point", "x y")


def show(name, *args, **kwargs):
    try:
        getattr(case, name)(*args, **kwargs)
    except Exception as error:
        print(f"{name}: {type(error).__name__}: {error}")
    else:
        print(f"{name}: ok")


show("fail")
show("fail", "Try again.")
show("assertTrue", [])
show("assertTrue", 0, "Paint it.")
show("assertFalse", "yes", msg=3)
show("assertIsNone", 0)
show("assertIsNotNone", None, "Make a painter.")
show("assertIs", [], [])
show("assertIsNot", None, None)
show("assertNotEqual", 1, 1.0)
show("assertLess", 2, 2)
show("assertLess", 2, "2")
show("assertLessEqual", 3, 2)
show("assertGreater", "a", "b")
show("assertGreaterEqual", 0, 2, "Use a loop.")
show("assertIn", "for", "while True")
show("assertNotIn", 1, {1: 2})
show("assertIsInstance", 1, (str, float))
show("assertNotIsInstance", True, int)
show("assertEqual", 1)

show("assertAlmostEqual", 0.1 + 0.2, 0.3)
show("assertAlmostEqual", 1.0, 1.5)
show("assertAlmostEqual", 1.0, 1.04, places=1)
show("assertAlmostEqual", 10, 13, delta=2)
show("assertAlmostEqual", 1, 2, 1, delta=2)
show("assertAlmostEqual", "a", "b")
show("assertNotAlmostEqual", 1.0, 1.00000001)
show("assertNotAlmostEqual", 10, 11, delta=2)
show("assertNotAlmostEqual", float("nan"), 1, delta=2)

show("assertEqual", 1, "1")
show("assertEqual", [1], (1,))
show("assertEqual", Point(1, 2), Point(1, 3))
show("assertEqual", Counter("aab"), Counter("abb"))
show("assertEqual", 10**100, 10**100 + 1)
show("assertEqual", 10**100, 2 * 10**100)
show("assertEqual", (5, 0, "east"), (6, 0, "east"), "Keep going east.")
show("assertEqual", (1,), ())
show("assertEqual", [1, 2], [1, 2, 3, 4])
show("assertEqual", [[None] * 6] * 3, [[None] * 6, ["red"] + [None] * 5, [None] * 6])
show("assertEqual", {"b": 1, "a": [2], 3: None}, {"a": [2], "b": 2, 3: None})
show("assertEqual", {1, 2, 3}, {3, 4})
show("assertEqual", {1}, frozenset({2}))
show("assertEqual", "Hello, world", "Hello world!")
show("assertEqual", "one\ntwo\nthree\n", "one\n2\nthree")
show("assertEqual", "", "🎨 art")
show("assertEqual", "\tleft side", "\tleft tide")
show("assertListEqual", (1,), [1], "unused")
show("assertTupleEqual", (1,), [1])
show("assertDictEqual", {}, [])
show("assertMultiLineEqual", 1, "1")
show("assertSetEqual", [1], {1})
show("assertSetEqual", {1}, [[]])
show("assertSequenceEqual", [1, 2], (1, 2))
show("assertSequenceEqual", "abc", "abd")
show("assertSequenceEqual", 1, [1])
show("assertSequenceEqual", {1, 2}, [1])
show("assertCountEqual", "aab", "aba")
show("assertCountEqual", [1, 1, 2], [1, 3])
show("assertCountEqual", [[1], [1], {}], [[1], [2]])

show("assertRaises", ValueError, int, "x")
show("assertRaises", ValueError, int, "11", base=2)
show("assertRaises", (KeyError, IndexError), lambda: None)
show("assertRaises", KeyError, int, "x")
show("assertRaises", int)
show("assertRaises", KeyError, message="x")
with case.assertRaises(LookupError) as caught:
    {}["key"]
print(repr(caught.exception))
try:
    with case.assertRaises(KeyError, msg="Look it up."):
        pass
except AssertionError as error:
    print(error)

show("assertEqual", list(range(300)), list(range(1, 301)))
case.maxDiff = None
show("assertEqual", {"words": "a few words " * 9, "set": set(range(30))}, {"words": "a few words " * 8})
case.longMessage = False
show("assertEqual", 1, 2, "Only this.")
show("assertEqual", 1, 2, "")
case.failureException = KeyError
show("assertTrue", False)
