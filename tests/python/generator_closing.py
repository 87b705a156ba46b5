"""A generator that is dropped half way is closed at once."""

closed = None


def tidy(name):
    global closed
    try:
        yield 1
        yield 2
    finally:
        closed = name
        print("closed", name)


def started(name):
    generator = tidy(name)
    next(generator)
    return generator


tidy("never started")
g = started("deleted")
del g
print(closed)
g = started("replaced")
g = None
seen = closed
print(seen, next(tidy("temporary")), closed)
for _ in tidy("broken off"):
    break
print("after the loop")

kept = tidy("kept")
for _ in kept:
    break
print("still open", list(kept))


def returns_early():
    for item in tidy("returned from"):
        return item


def holds():
    first, second = started("first local"), started("second local")
    print("leaving")


print(returns_early(), closed)
holds()
print(any(tidy("any")), 1 in tidy("in"), list(zip(tidy("zip"), "")), closed)
items = [started("popped"), started("cleared")]
items.pop(0)
print("one left")
items.clear()


def fails_in_loop():
    for _ in tidy("in a loop that failed"):
        raise KeyError


def fails_holding():
    generator = started("held by the traceback")
    raise KeyError


for failing in (fails_in_loop, fails_holding):
    try:
        failing()
    except KeyError:
        print("handling")
    print("handled")


def wrapper(name):
    try:
        for item in tidy("inner of " + name):
            yield item
    finally:
        print("closed", name)


def delegating():
    yield from tidy("delegate")


next(wrapper("wrapper"))
next(delegating())
next(item for item in tidy("under an expression"))


def stubborn():
    try:
        yield
    except GeneratorExit:
        print("refusing")
        yield
    finally:
        pass


def clumsy():
    try:
        yield
    finally:
        print("about to fail")
        raise ValueError("nobody can catch this")


try:
    next(clumsy())
    next(stubborn())
except Exception:
    print("not reached")


class Holder:
    def __init__(self):
        self.generator = started("attribute")


Holder()
print("the end")
