"""Calls without a star, of functions that have one."""


def attempt(action):
    try:
        print(action())
    except TypeError as error:
        print(error)


def everything(first, /, second, third=3, *rest, flag, other={}, **named):
    return first, second, third, rest, flag, other, named


def only_rest(first=0, *rest):
    spare = len(rest)
    return first, rest, spare


class Box:
    def __init__(self, size=1, **named):
        self.contents = size, named

    def pack(*items, **named):
        return len(items), named


attempt(lambda: everything(1, 2, flag=4))
attempt(lambda: everything(1, 2, 3, 4, 5, 6, 7, 8, 9, flag=4, z=1, a=2, other={5: 6}))
attempt(lambda: everything(1, second=2, first=5, rest=6, named=7, flag={}))
attempt(lambda: everything(1, 2, second=3, flag=4))
attempt(lambda: everything(1, 2, 3, 4, third=3, flag=4))
attempt(lambda: everything(1, 2, 3, 4))
attempt(lambda: everything(first=1, second=2, flag=4))
attempt(lambda: (only_rest(), only_rest(1), only_rest(1, 2, 3, 4, 5, 6), only_rest(first=2)))
attempt(lambda: only_rest(rest=1))
attempt(lambda: (Box().contents, Box(2, a=1).contents, Box(b=1, size=3).contents, Box().pack(1, items=2)))
attempt(lambda: Box(1, 2, a=3))
