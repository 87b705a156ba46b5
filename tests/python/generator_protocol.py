import copy
from contextlib import contextmanager


def attempt(action):
    try:
        print(repr(action()))
    except BaseException as error:
        print(type(error).__name__, error.args, repr(error.__cause__), repr(error.__context__))


def echo(name="echo"):
    try:
        while True:
            try:
                print(name, "got", (yield name))
            except ValueError as error:
                print(name, "caught", repr(error))
            except KeyError:
                return name + " gave up"
    finally:
        print(name, "ends")


def started(generator):
    next(generator)
    return generator


# Before the start, and after the end.
attempt(lambda: echo().send(1))
attempt(lambda: echo().throw(ValueError("early")))
attempt(lambda: echo().close())
g = echo()
attempt(lambda: g.send(1))
attempt(lambda: g.send(None))
attempt(lambda: g.throw(ValueError))
attempt(lambda: g.throw(KeyError("k")))
for action in (g.__next__, g.close, lambda: g.send(2), lambda: g.throw(IndexError(3)), lambda: list(g)):
    attempt(action)
attempt(lambda: started(echo()).throw(5))
attempt(lambda: g.throw(int))
attempt(lambda: g.send())
attempt(lambda: g.close(1))
attempt(lambda: len(g))
attempt(lambda: g[0])
attempt(lambda: copy.copy(g))
attempt(lambda: setattr(g, "size", 1))


def returns(value):
    return value
    yield


for value in (None, 1, (1, 2), (), StopIteration(4)):
    try:
        next(returns(value))
    except StopIteration as stop:
        print(stop.args, repr(stop.value))
print(next(returns(1), "default"), list(returns(2)))


def on_close(reaction):
    try:
        yield
    except GeneratorExit:
        if reaction == "yield":
            yield "more"
        if reaction == "raise":
            raise OSError("no")
        return reaction


for reaction in ("yield", "raise", "result", None):
    g = started(on_close(reaction))
    attempt(g.close)
    attempt(g.close)


def looks_at_itself():
    print(me.gi_running, me.gi_suspended)
    for action in (me.__next__, me.close, lambda: list(me), lambda: me.throw(KeyError)):
        attempt(action)
    yield from inner


me, inner = looks_at_itself(), iter("ab")
print(me.gi_running, me.gi_suspended, me.gi_yieldfrom, me.__name__, iter(me) is me)
print(next(me), me.gi_running, me.gi_suspended, me.gi_yieldfrom is inner, list(me), me.gi_yieldfrom, me.gi_suspended)


class Shelf:
    def __iter__(self):
        yield from (letter for letter in "xy")

    def lazily(self):
        return (letter for letter in self)


for made in (iter(Shelf()), Shelf().lazily(), (lambda: (yield))()):
    print(type(made), made.__name__, made.__qualname__, repr(made).split(" at ")[0])
first, *others = Shelf()
print(first, others, "y" in Shelf(), dict(zip(Shelf(), Shelf().lazily())), "-".join(Shelf()), max(Shelf()))


def leaks():
    yield 1
    raise StopIteration("oops")


attempt(lambda: list(leaks()))
attempt(lambda: list(next(iter(())) for _ in "a"))
attempt(lambda: started(leaks()).throw(StopIteration))

# An expression makes the same kind of object.
squares = (n * n for n in range(5))
print(next(squares), squares.send("ignored"), squares.close(), list(squares))
attempt(lambda: started(n for n in "ab").throw(KeyError(1)))


def outer(inner):
    try:
        print("result", (yield from inner))
    except IndexError as error:
        print("outer caught", repr(error))
    finally:
        print("outer ends")
    yield "after"


g = started(outer(outer(echo())))
print(g.send(1), g.throw(ValueError(2)), g.throw(KeyError), next(g))
print(started(outer(echo())).throw(IndexError(1)))
started(outer(echo())).close()
attempt(lambda: started(outer([1, 2])).send(3))
attempt(lambda: started(outer([1, 2])).throw(IndexError))
attempt(lambda: started(outer(on_close("yield"))).close())
attempt(lambda: list(outer(5)))
print(list(outer({"a": 1})), list(outer(returns(7))))


class ByHand:
    def __iter__(self):
        return self

    def __next__(self):
        return "next"

    def send(self, value):
        raise StopIteration(value)

    def throw(self, error):
        return f"threw {error!r}"

    def close(self):
        print("closed by hand")


g = outer(ByHand())
print(next(g), g.throw(KeyError(1)), g.send("sent"))
started(outer(ByHand())).close()


# A generator keeps the exception that it is handling to itself.
def handles():
    try:
        raise KeyError("inside")
    except KeyError:
        yield
        yield
        raise


def reraise():
    raise


g = started(handles())
attempt(reraise)
try:
    raise ValueError("outside")
except ValueError:
    next(g)
    attempt(reraise)
attempt(g.__next__)
attempt(lambda: started(handles()).throw(IndexError("thrown")))


def chain(depth):
    if depth:
        yield from chain(depth - 1)
    yield depth


def endless():
    yield from endless()


print(sum(chain(300)))
try:
    next(endless())
except RecursionError as error:
    print(error)


@contextmanager
def managed(yields, swallows=()):
    try:
        for number in range(yields):
            yield number
    except swallows:
        print("swallowed")
    finally:
        print("released")


def use(manager, error=None):
    with manager as number:
        if error:
            raise error
        return number


attempt(lambda: use(managed(1)))
attempt(lambda: use(managed(0)))
attempt(lambda: use(managed(2)))
attempt(lambda: use(managed(1), KeyError(1)))
attempt(lambda: use(managed(1, KeyError), KeyError(1)))
attempt(lambda: use(managed(1), StopIteration(1)))
attempt(managed(1)(lambda: "decorated"))
spent = managed(1)
attempt(lambda: use(spent))
attempt(lambda: use(spent))
