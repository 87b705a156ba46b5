"""Where names live: functions, closures, classes and comprehensions."""

from helper_cases import attempt, case

total = 0
shadowed = "global"


@case
def assignment_makes_a_local():
    def bump():
        total += 1

    def late():
        print(shadowed)
        shadowed = 1

    def by_import():
        math.pi
        import math

    def by_annotation():
        shadowed: int
        return shadowed

    def never_looped():
        for item in []:
            pass
        return item

    attempt(bump, late, by_import, by_annotation, never_looped)


@case
def global_and_nonlocal():
    count = 0

    def outer():
        def inner():
            nonlocal count
            global total, fresh
            count += 1
            total = fresh = count
        inner()

    outer()
    outer()
    print(count, total, fresh)

    def hidden():
        shadowed = "local"

        def middle():
            global shadowed
            return lambda: shadowed
        return middle()()

    attempt(hidden)


@case
def closures_share_variables():
    print([f() for f in [lambda: n for n in range(3)]], [f() for f in [lambda n=n: n for n in range(3)]])
    made = []
    for n in range(2):
        made.append([lambda: k for k in range(n + 1)][0])
    print([f() for f in made])
    early = lambda: later
    attempt(early)
    later = 1
    attempt(early)
    del later
    attempt(early)
    print(early.__qualname__, (x for x in "").__class__.__name__)


@case
def deleting():
    def twice():
        a = 1
        del a
        del a

    def missing_global():
        global nowhere
        del nowhere

    def several():
        a = b = c = 1
        del (a, [b]), c
        return b

    def caught():
        error = 1
        try:
            1 / 0
        except ZeroDivisionError as error:
            pass
        return error

    attempt(twice, missing_global, several, caught)


@case
def class_bodies():
    shadowed = "function"
    outer = "outer"

    class Box:
        before = shadowed
        shadowed = "class"
        seen = outer
        size = 2
        first = [n for n in range(size)]

        def read(self):
            return shadowed

        def sized(self):
            return size

        try:
            second = [size for n in range(2)]
        except NameError as error:
            print(error)
        for step in range(2):
            pass
        del seen
        print(__qualname__, __module__)

    print(Box.before, Box().read(), Box.first, Box.step, hasattr(Box, "seen"), hasattr(Box, "n"))
    attempt(Box().sized)

    class Changes:
        nonlocal outer
        global total
        outer = total = "changed"

    print(outer, total, hasattr(Changes, "outer"))


@case
def comprehensions():
    n = "kept"
    print([n for n in range(2)], {n: n for n in n}, n)
    print([(a, b) for a in range(3) if a for b in range(a) if b != 1], [[a * b for a in range(2)] for b in range(2)])
    print([last := k * 2 for k in range(3)], last, any((hit := k) > 1 for k in range(5)), hit)
    attempt(lambda: [a for b in range(2) for a in a], lambda: [k for k in 5], lambda: (k for k in 5), lambda: k)
    source, factor = [1, 2], 2
    lazy = (k * factor for k in source)
    source.append(3)
    source, factor = [], 10
    print(next(lazy), list(lazy), list(lazy))
    broken = (1 // k for k in [1, 0, 1])
    attempt(*[lambda: next(broken)] * 3)
    selfish = (next(selfish) for _ in "a")
    attempt(lambda: next(selfish), lambda: list(next(iter([])) for _ in "a"), lambda: [next(iter([])) for _ in "a"])
    cell = [0]
    print([cell[0] for cell[0] in range(3)], cell)


@case
def eval_sees_locals():
    a = 1
    exec("a = 2")
    print(a, eval("a + 1"), [eval("k") for k in range(2)], sorted(vars()), dir())
    exec("made_by_exec = 3")
    attempt(lambda: eval("a"), lambda: made_by_exec)


len = lambda _: "mine"
print(len([]))
del len
print(len([]), [top := n for n in range(2)], top, __name__, __doc__)
attempt(lambda: n)
sum = 0
attempt(lambda: sum([1]))
