"""A `yield` in every place that allows one, with the order of evaluation printed."""


def say(value):
    print(f"<{value!r}>", end=" ")
    return value


def drive(*replies):
    def run(function):
        print(function.__name__, end=": ")
        generator = function()
        try:
            for reply in (None, *replies):
                print(f"[{generator.send(reply)!r}]", end=" ")
            print("unfinished")
            generator.close()
        except StopIteration as stop:
            print("->", repr(stop.value))
        except Exception as error:
            print("raised", repr(error), repr(error.__context__))

    return run


def collect(*args, **kwargs):
    return args, kwargs


class Box:
    def __repr__(self):
        return f"Box({vars(self)})"


class Truth:
    def __init__(self, truth):
        self.truth = truth

    def __bool__(self):
        return say(self.truth)

    def __repr__(self):
        return f"Truth({self.truth})"


class Manager:
    def __init__(self, name, swallows=False):
        self.name, self.swallows = name, swallows

    def __enter__(self):
        return say("enter " + self.name)

    def __exit__(self, kind, error, traceback):
        say(("exit", self.name, error))
        return self.swallows


@drive(2, 3, 4)
def arithmetic():
    return say(1) + (yield "a") * say(10) - -(yield "b") ** (yield "c")


@drive(1, 2, 3, 4)
def nested():
    return (yield (yield (yield)), (yield 0))


@drive(1, [2, 3], 4, {"z": 5})
def calls():
    return say(collect).__name__ if 0 else collect(say(0), (yield), k=say(9), *(yield), j=(yield), **(yield))


@drive(None, None, None, None)
def unpacked_before_the_pause():
    items, table = [1], {"a": 1}
    change = lambda _: (items.append(0), table.update({f"k{len(items)}": 0}))[0]
    return [*items, change((yield))], {**table, 1: change((yield))}, collect(0, *items, change((yield))), f"{items}{change((yield))}"


@drive(1)
def variable_read_before_the_pause():
    value = "old"

    def change(_):
        nonlocal value
        value = "new"

    return value, change((yield)), value


@drive("k", 1, 2, 3, 1, 5, 2)
def displays():
    return {(yield): say(0), say(1): (yield)}, {say(7), (yield)}, [say(8), (yield)], "abcdefg"[(yield):(yield):(yield)]


@drive(3.14159, 8, 2, "x")
def formatted():
    return f"{say(1)} {(yield 'v'):{(yield 'w')}.{(yield 'p')}f}|{(yield)!r:>5}|{say(2)=}"


@drive(0, "", 7, 1, 0)
def short_circuits():
    return (yield 1) and (yield 2), (yield 3) or (yield 4) or (yield 5), say(1) and (yield 6) and not (yield 7)


@drive(Truth(False), Truth(True), Truth(False), Truth(True))
def tested_once():
    if (yield) and say("skipped"):
        say("no")
    elif not ((yield) or say("skipped")):
        say("no")
    else:
        while (yield) or not (yield):
            say("no")
    return "done"


@drive(2, 3, 0, 1, 0, 5)
def comparisons():
    return 1 < (yield) < (yield) <= say(3), 1 < (yield) < (yield "never"), (yield) in [1], (yield 1) if (yield 2) else (yield 3)


@drive(5, 6, [1, 2, 3], 7)
def assignments():
    a = b = yield
    c: int = yield
    d, *e = yield
    return a, b, c, d, e, (f := (yield)), f


box, table = Box(), {}


@drive(box, "k", "first", "rest", "k", 10, box, 2, "first", "rest")
def targets():
    (yield "owner").x = table[(yield "key")] = say(1)
    table[(yield)], (y, *table[(yield)]) = say([1, (2, 3, 4)])
    say(table)[(yield)] += yield
    (yield).x -= yield
    say((y, dict(table)))
    del table[(yield)], (table[(yield)],)
    return box, table


@drive([2], "b", 1)
def updates():
    items = same = [1]
    items += yield
    text = "a"
    text = text + (yield)
    missing += yield


@drive("ab", "p", "q")
def loop_parts():
    seen = {}
    for seen[(yield "target")] in (yield "iterable"):
        pass
    return seen


@drive("ab", [1, 2], 3)
def first_iterables():
    return [c for c in (yield)], list(n * 2 for n in (yield)), (lambda a=(yield): a)()


@drive(say, 4, int, Box, 5)
def definitions():
    @(yield "decorator") if 0 else (lambda f: f)
    def ignored():
        pass

    yield

    def function(a=(yield "default"), *, b: (yield "annotation") = say(1)):
        return a, b

    class Crate((yield "base")):
        def items(self):
            yield "its own"

    return function(), function.__annotations__, Crate.__bases__, list(Crate().items()), (yield)


@drive(True, False, "message")
def assertions():
    assert (yield 1), (yield "never")
    assert (yield 2), (yield 3)


@drive(KeyError(1), ValueError(2))
def raises():
    raise (yield) from (yield)


@drive(KeyError, ValueError, None, None)
def handlers():
    try:
        int("x")
    except (yield "first"):
        say("no")
    except (yield "second") as error:
        yield type(error).__name__
    else:
        say("no")
    finally:
        yield "finally"
    return error


@drive(*[None] * 20)
def jumps_through_finally():
    for number in range(4):
        try:
            try:
                yield number
                if number == 0:
                    continue
                if number == 2:
                    break
            finally:
                yield "inner"
            say("no jump")
        finally:
            yield "outer"
    else:
        say("no")
    try:
        return (yield "returning")
    finally:
        for letter in "ab":
            try:
                return "dropped"
            finally:
                yield letter
                continue


@drive(*[None] * 9)
def finally_overrides():
    while True:
        try:
            yield 1 / 0
        finally:
            yield "cleanup"
            break
    try:
        try:
            raise KeyError(1)
        except IndexError:
            yield "no"
        finally:
            yield "passing"
    except KeyError:
        yield "caught"
        raise ValueError(2)


@drive(*[None] * 9)
def loop_else():
    count = 0
    while count < 2:
        count += 1
        for letter in "ab":
            if (yield letter) is None and count == 2:
                break
        else:
            yield "for else"
            continue
        say("broke")
    else:
        yield "while else"


@drive(Manager("b", swallows=True), "key", None, None, None)
def managers():
    with Manager("a") as name, (yield) as table[(yield)]:
        yield name
        raise KeyError(1)
    for _ in "x":
        with Manager("c"):
            yield table
            break
    with Manager("d"):
        return (yield)


@drive()
def closed_inside_with():
    with Manager("e"):
        yield


@drive([1, 2], False, True, None)
def matches():
    match (yield "subject"):
        case [only]:
            yield "no"
        case [a, b] if (yield "first guard"):
            yield "no"
        case [a, *b] if (yield "second guard"):
            yield a, b
        case _:
            yield "no"


@drive(None, None, None, None)
def delegates_in_an_expression():
    def part(number):
        yield number
        return number

    return say(1) + (yield from part(2)) * (yield from part((yield from part(3)))), (yield from ()), (yield *"ab", 1)


drive(1, 2)(lambda: ((yield "a"), (yield "b")))


class Private:
    __secret = 1

    def reveal(self):
        self.__secret += yield self.__secret
        return super().__repr__ and self.__secret, (yield __class__.__name__)


drive(1, 2)(Private().reveal)

for source in (
    "yield 1",
    "yield from ()",
    "class A: yield",
    "def f(): [(yield) for x in ()]",
    "def f(): {x for x in () if (yield)}",
    "def f(): {x: (yield from x) for x in ()}",
    "def f(): (x for x in () for y in (yield))",
    "def f(a=(yield)): pass",
    "def f(): (yield) += 1",
    "def f(): del (yield)",
    "def f(): (yield) = 1",
):
    try:
        exec(source)
    except SyntaxError as error:
        print(error.msg)
