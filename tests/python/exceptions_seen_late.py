"""A handler's exception is the same object with the same context, however late something looks at it."""
import sys


def chain(error):
    return [] if error is None else [repr(error), *chain(error.__context__)]


def descend(depth, at_the_bottom):
    try:
        {}[depth]
    except KeyError:
        return descend(depth - 1, at_the_bottom) if depth else at_the_bottom()


def again():
    raise


def caught_and_gone():
    try:
        [][0]
    except IndexError:
        pass
    return sys.exception()


print(chain(descend(3, sys.exception)), chain(descend(2, caught_and_gone)), sys.exception())
print(descend(1, lambda: sys.exception() is sys.exc_info()[1]), len(chain(descend(300, sys.exception))))
for ending in again, lambda: 1 / 0, lambda: int("x"):
    try:
        descend(2, ending)
    except Exception as error:
        print(chain(error))


def which():
    print("asked during", repr(sys.exception()))
    return KeyError


try:
    try:
        ()[1]
    except which():
        print("not this one")
    finally:
        print("finally", repr(sys.exception()))
except LookupError as error:
    print(chain(error))

try:
    try:
        ()[2]
    except missing:
        pass
except NameError as error:
    print(chain(error))


def paused():
    try:
        "".index("a")
    except ValueError:
        yield 1
        yield chain(sys.exception())
    try:
        try:
            None.x
        finally:
            yield 3
    except AttributeError as error:
        yield chain(error)


steps = paused()
print(next(steps), descend(0, steps.__next__), descend(1, steps.__next__), next(steps))


class Watch:
    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        print(kind, error is sys.exception(), chain(error))
        return kind is KeyError


def watched():
    with Watch(), Watch():
        {}["inner"]


descend(0, watched)
for turn in range(2):
    try:
        1 // 0
    finally:
        continue
print(sys.exception())
