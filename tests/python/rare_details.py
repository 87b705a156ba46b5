"""Small corners of the language and its modules."""
import copy
import enum
import statistics
import time


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


for arguments in [(2, "no", "a", None, "b"), (2, "no", "a", 7), (2, "no", None), (2, "no", None, None, "b"), (1,) * 6]:
    error = OSError(*arguments)
    print(error.args, error, error.filename, error.filename2, copy.copy(error))
error = OSError(100, "no", "file")
error.args = (1, 2, 3, 4)
print(error, error.args, BlockingIOError(100, "a", 5, None).args, BlockingIOError(100, "a", 5))
attempt(lambda: time.strptime(1, "%d"))

print({not 0, 9, 17, 25}, {not 1, 8, 16, 24})


class Plain:
    pass


class Made:
    def __new__(cls, *arguments):
        return super().__new__(cls)


attempt(lambda: Plain().__init__(1))
attempt(lambda: Made().__init__(1))
attempt(lambda: (1).__init__(1))
attempt(lambda: object().__init__(1))


class Size(enum.IntEnum):
    SMALL, MEDIUM, LARGE = 1, 2, 3


attempt(lambda: statistics.mean([Size.SMALL, Size.LARGE]))
attempt(lambda: statistics.mean([Size.SMALL, Size.MEDIUM]))
attempt(lambda: statistics.mean([True, True]))
attempt(lambda: time.strftime("%%a", time.strptime("Mon 2024-01-02", "%a %Y-%m-%d")))
