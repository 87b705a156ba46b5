import contextlib
from contextlib import ContextDecorator, closing, nullcontext, suppress

with suppress(KeyError, IndexError) as nothing:
    print(nothing)
    [][1]
try:
    with suppress(KeyError):
        1 / 0
except ZeroDivisionError as error:
    print("passed through:", error)
with nullcontext(5) as five, nullcontext() as none:
    print(five, none)


class Door:
    def close(self):
        print("closed")


with closing(Door()) as door:
    print(type(door).__name__)


class announced(ContextDecorator):
    def __enter__(self):
        print("in")

    def __exit__(self, *failure):
        print("out", failure[0])


@announced()
def work(amount):
    "Works."
    return amount * 2


print(work(4), work.__name__, work.__doc__)
print(suppress, suppress.__module__, hasattr(contextlib, "Any"), hasattr(contextlib, "unsupported"))
