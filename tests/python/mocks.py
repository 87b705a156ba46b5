import io
import random
import sys
import unittest
from unittest import mock
from unittest.mock import ANY, DEFAULT, MagicMock, Mock, PropertyMock, call, mock_open, patch

import helper_shop.prices
from showing import show_each


class Dice:
    sides = 6

    def roll(self):
        return random.randint(1, self.sides)

    @staticmethod
    def kind():
        return "cube"

    @property
    def colour(self):
        return "white"


def ask():
    print("Hi", input("Name? "))


def named(value):
    return repr(value).split(" id=")[0]


def during(patcher, action):
    with patcher as stand_in:
        return action(), stand_in.mock_calls if isinstance(stand_in, Mock) else None


def read_all(path):
    with open(path) as file:
        return [line.strip() for line in file]


LINES = """
m = Mock(); named(m), named(m.a.b), named(m()), named(m.a().b), named(Mock(name="n").x), m.a is m.a, m() is m.return_value
m = Mock(return_value=3); m(1, k=2), m(), m.called, m.call_count, m.call_args, m.call_args_list, m.mock_calls
c = m.call_args_list[0]; c.args, c.kwargs, c[0], c[1], len(c), tuple(m.mock_calls[0]), c == call(1, k=2), c != call(1)
c == ((1,), {"k": 2}), m.call_args == (), c == call(ANY, k=ANY), call(1) == call.a(1), call(1) in m.mock_calls, c == 5
m.assert_called(), m.assert_called_with(), m.assert_any_call(1, k=2), m.assert_has_calls([call(1, k=2), call()])
m.assert_called_once()
m.assert_not_called()
m.assert_called_with(5, a="b")
m.assert_called_once_with()
m.assert_any_call(9)
m.assert_has_calls([call(), call(1, k=2)])
m.assert_has_calls([call(), call(1, k=2)], any_order=True)
m.assert_has_calls([call(), call(7)], any_order=True)
m.reset_mock(); m.called, m.call_args, m.mock_calls, m()
Mock(name="go").assert_called()
Mock().step.assert_called_with(1)
Mock().assert_called_once_with(1)
Mock().assert_caled()
Mock().called_once_with()
m = Mock(); [m(number, "a long argument") for number in range(4)] and m.call_args_list
m = Mock(); m.a(1); m.b.c(x=2); m.a().d(3); m(4); m.mock_calls, m.method_calls, m.a.mock_calls
call.a(1), call.b.c(x=2), call.a().d(3), call(1)(2), call, call.a, m.mock_calls[3] == call.a().d(3)
m = Mock(side_effect=[1, KeyError("k"), DEFAULT], return_value=9); m()
m()
m()
m()
Mock(side_effect=ValueError)()
m.side_effect = lambda x: x * 2; m(4)
m.side_effect = None; m(4)
m = Mock(size=3, **{"get.return_value": 5}); m.size, m.get()
m.child = Mock(); m.other = Mock(name="other"); m.child(1); m.other(2); m.mock_calls, named(m.child)
del m.gone; hasattr(m, "gone"), hasattr(m, "anything"), hasattr(m, "__len__")
m = Mock(wraps=Dice); m.kind(), m.kind.call_count, Mock(wraps=abs)(-2)
len(Mock())
m = Mock(); m.__len__ = Mock(return_value=2); m.__str__ = lambda self: "text"; len(m), str(m), hasattr(Mock(), "__len__")
m = MagicMock(); len(m), list(m), bool(m), int(m), float(m), 1 in m, named(m[0]), named(m + 1), m == m, m != m, m == 1
m.__len__.return_value = 4; m.__iter__.return_value = [1, 2]; m["k"] = 5; len(m), list(m), list(m), len(MagicMock())
m.__setitem__.call_args, m.method_calls, str(m) == repr(m), m in {m}, isinstance(m, Mock), named(m.a)
MagicMock() < 1
m = MagicMock(); during(m, lambda: 1)[0], m.mock_calls
during(patch("random.randint", return_value=4), Dice().roll), random.randint(1, 1)
during(patch.object(random, "randint", side_effect=[2, 3]), lambda: [Dice().roll(), Dice().roll()])
during(patch.object(Dice, "sides", 1), Dice().roll), Dice.sides
during(patch.object(Dice, "roll", return_value=0), lambda: Dice().roll())
during(patch.object(Dice, "kind", lambda self: "ball"), lambda: Dice().kind()), Dice().kind()
d = Dice(); during(patch.object(d, "sides", new=1), d.roll), vars(d)
during(patch.object(Dice, "colour", new_callable=PropertyMock, return_value="red"), lambda: d.colour), d.colour
during(patch("__main__.Dice.sides", 2), lambda: Dice.sides), during(patch("helper_shop.prices.sell"), lambda: 0)
during(patch("builtins.input", return_value="Ada"), ask)
during(patch("__main__.input", return_value="Bo"), ask)
during(patch("builtins.input", lambda prompt: prompt * 2), lambda: during(patch("builtins.print"), ask))
during(patch("builtins.print", wraps=print), lambda: print("still shown"))
during(patch("sys.stdin", io.StringIO("Cy")), ask)
during(patch("builtins.open", mock_open(read_data="a" + chr(10) + "b")), lambda: [read_all("x"), open("y").read()])[0]
o = mock_open(); during(patch("builtins.open", o), lambda: open("f", "w").write("t")); o.call_args, o().write.call_args
during(patch.object(Dice, "absent"), int)
during(patch.object(Dice, "absent", 1, create=True), lambda: Dice.absent), hasattr(Dice, "absent")
during(patch("nowhere.thing"), int)
during(patch.object(Dice, "sides", 1), lambda: 1 / 0)
patch("input")
patch.object("Dice", "roll")
p = patch.object(Dice, "sides", 3); p.start(), Dice.sides, p.stop(), Dice.sides
p.start(); patch("random.random").start(); patch.stopall(); Dice.sides, random.random() < 1
"""
show_each(LINES, **{name: eval(name) for name in dir() if not name.startswith("_")})


@patch("random.randint", return_value=5)
class Game(unittest.TestCase):
    def setUp(self):
        patcher = mock.patch.object(Dice, "sides", 20)
        patcher.start()
        self.addCleanup(patcher.stop)

    @patch("sys.stdout", new_callable=io.StringIO)
    @patch("random.seed", None)
    @patch("builtins.input", side_effect=["Di"])
    def test_greeting(self, typed, shown, randint):
        """Greets."""
        ask()
        self.assertEqual(shown.getvalue(), "Hi Di\n")
        typed.assert_called_once_with("Name? ")

    def test_roll(self, randint):
        Dice().roll()
        randint.assert_called_once_with(1, 6)


result = unittest.main(exit=False).result
print(result, result.failures[0][1].split("AssertionError")[-1], Game.test_greeting.__doc__, Dice.sides)
print(sys.stdout is sys.__stdout__)
