"""The parts of the random programs that use generators, subclasses of the basic types, descriptors and cycles."""

from random import Random

PRELUDE = """\
def say(value):
    print('say', value)
    return value
class Manager:
    def __init__(self, swallows):
        self.swallows = swallows
    def __enter__(self):
        print('enter')
    def __exit__(self, kind, error, traceback):
        print('exit', repr(error))
        return self.swallows
def inner(count):
    try:
        for number in range(count):
            say((yield number))
    except KeyError:
        yield 'caught'
    finally:
        print('inner ends')
    return count
def drive(generator, *moves):
    for move in (None, *moves, *[GeneratorExit] * 400):
        try:
            print(generator.throw(move) if isinstance(move, type) else generator.send(move))
        except BaseException as error:
            return print(repr(error), repr(error.__context__))
class Int(int): pass
class Float(float): pass
class Str(str): pass
class List(list): pass
class Tuple(tuple): pass
class Dict(dict): pass
class Set(set): pass
"""
DESCRIPTOR_METHODS = [
    "def __get__(self, owner, kind=None): return say(('get', owner is None, kind.__name__))",
    "def __set__(self, owner, value): say(('set', value))",
    "def __delete__(self, owner): say('delete')",
    "def __set_name__(self, kind, name): say((kind.__name__, name))",
]
MEMBERS = ["x = D()", "x = D()", "x = 1", "x = property(lambda self: 2)", "x = staticmethod(3)", "y = 0"]
HOOKS = ["def __getattr__(self, name): return say(name)", "__slots__ = ()", "pass", "pass"]


def pausing_expression(random: Random, depth: int) -> str:
    if depth == 0:
        return random.choice(["n", "say(n)", "say(0)", "len(items)", "((yield n) or 0)", "((yield) or 2)"])
    a, b, c = (pausing_expression(random, random.randrange(depth)) for _ in range(3))
    forms = [
        f"({a} {random.choice(['+', '-', '//', 'and', 'or', '<'])} {b})",
        f"({a} <= {b} < {c})",
        f"({a} if {b} else {c})",
        f"(not {a})",
        f"max({a}, *[{b}], {c})",
        f"[{a}, *items, {b}][{c}]",
        f"len(say({{{a}: {b}, **table}}))",
        f"len(say(f'{{{a}}} {{items}} {{{b}:>{{{c} % 4}}}}'))",
        f"(n := {a})",
        f"((yield {a}) or 1)",
        f"(yield from inner({a} % 3))",
    ]
    return random.choice(forms)


def pausing_statement(random: Random) -> str:
    a, b = (pausing_expression(random, random.randint(0, 3)) for _ in range(2))
    forms = ["yield n", "yield from items[:2]", a, f"n += {a}", f"n = {a}", f"table[{a}] = {b}", f"items[{a}] += {b}"]
    return random.choice([*forms, f"n, table[{a}] = {b}, n", f"assert {a}, {b}", f"return {a}", f"del items[{a}]"])


def descriptors(random: Random) -> str:
    lines = ["class D:", "    def __repr__(self): return 'D'"]
    lines += ["    " + method for method in DESCRIPTOR_METHODS if random.random() < 0.6]
    for header in ("class A:", "class B(A):"):
        lines += [header, "    " + random.choice(MEMBERS), "    " + random.choice(HOOKS)]
    lines.append("o = B()")
    for _ in range(10):
        owner = random.choice(["o", "o", "o", "A", "B"])
        uses = [
            f"show(lambda: type({owner}.x).__name__)",
            f"show(lambda: setattr({owner}, 'x', {random.choice(['5', 'D()'])}))",
            f"show(lambda: delattr({owner}, 'x'))",
            "show(lambda: vars(o).update(x=6))",
            "show(lambda: type(super(B, o).x).__name__)",
        ]
        lines.append(random.choice(uses))
    return "\n".join(lines)


def cycles(random: Random) -> str:
    """Drops enough cycles for several collections, and checks that those that it keeps are whole."""
    knots = [
        "node = [n]; node.append(node); read = lambda: node[1][1][0]",
        "node = Dict(n=n); node.me = node; read = lambda: node.me['n']",
        "node = List([n]); node.get = node.__getitem__; read = lambda: node.get(0)",
        "node = (read and n for _ in 'ab'); read = lambda: next(node)",
        "node = KeyError(n); node.__cause__ = node; read = lambda: node.__cause__.args[0]",
    ]
    keeps = f"if n % {random.randint(50, 200)} == 1"
    return (
        f"def knot(n):\n    {random.choice(knots)}\n    read.padding = [read] * 500\n    return read\n"
        f"print([read() for read in [read for n, read in enumerate(map(knot, range(3000))) {keeps}]])"
    )
