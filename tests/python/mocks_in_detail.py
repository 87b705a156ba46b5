"""What a teacher's test can see of `mock_open`, of recorded calls and of a run's result."""

import functools
import io
import json
import time
import unittest
from unittest.mock import ANY, MagicMock, Mock, call, mock_open, patch


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


opener = mock_open(read_data="a\nb\n")
with patch("builtins.open", opener), open("names.txt") as file:
    print(next(file), list(file), repr(file.readline()))
    attempt(lambda: file.writeline("a typo"))
print(opener.mock_calls)
file.read.return_value, file.readline.return_value = "all", "one"
print(opener().read(), file.readline(), next(file), file.readlines())

recorder = Mock()
recorder()
shapes = "", "hello", (5,), (1, 2, 3), [], [(1,), {}], ((1,),), ({},), ("", (1,)), ("", (), {}), (1, 2, 3, 4), 5, list
print([recorder.call_args == shape for shape in shapes])
recorder(1)
print([recorder.call_args == shape for shape in shapes])


class Strict:
    def __eq__(self, other):
        return isinstance(other, Strict)


recorder(Strict())
attempt(lambda: recorder.assert_has_calls([call(1), call(ANY)]))
attempt(lambda: recorder.assert_has_calls([call(ANY)] * 2, any_order=True))


recorder = Mock()
recorder.move()
print(recorder.mock_calls.count(call.move), call.turn in recorder.mock_calls)
maker = MagicMock(return_value=recorder)
recorder.return_value = maker
bool(maker)
maker.reset_mock()
print(recorder.move.call_count)
maker.reset_mock(return_value=True)
print(bool(maker), maker() is recorder)


def passed_on(function):
    return functools.wraps(function)(lambda *args: function(*args))


@patch("time.sleep")
@passed_on
@patch("time.time")
def stacked(*mocks):
    return [repr(mock).split()[1] for mock in mocks]


print(stacked(), stacked())
with (patcher := patch("time.sleep")):
    attempt(patcher.start)


class Sizes(unittest.TestCase):
    def test_each(self):
        for size in range(2):
            with self.subTest(size=size):
                self.fail()


class Unready(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        raise OSError

    def test_nothing(self):
        self.fail()


suite = unittest.TestSuite([Sizes("test_each"), Unready("test_nothing")])
result = unittest.TextTestRunner(io.StringIO()).run(suite)
for test, _ in result.failures + result.errors:
    print(test, "|", test.id())


class Encoder(json.JSONEncoder):
    def __init__(self, **settings):
        print(settings)
        super().__init__(**settings)


print(json.dumps([1], cls=Encoder, sort_keys=True))
json.JSONEncoder.item_separator = ";"
print(json.dumps([1, 2]))
json.JSONEncoder.item_separator = ", "
print([time.strptime(*pair).tm_wday for pair in [("friday", "%A"), ("Sun", "%a"), ("0", "%w"), ("2", "%u"), ("2024", "%Y")]])
