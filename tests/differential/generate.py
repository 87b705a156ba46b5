"""Seeded random Python programs. Each prints what its statements give, errors included."""

import random
from collections.abc import Callable

import objects

PRELUDE = """\
def show(attempt):
    try:
        print(repr(attempt()))
    except Exception as error:
        print(type(error).__name__, error)
"""
PRELUDE += objects.PRELUDE
EDGES = [0, 1, 2, 3, 7, 255, 2**31, 2**32, 2**53, 2**62, 2**63, 2**64, 10**19, 3**70]
FLOATS = ["0.0", "0.1", "0.5", "2.5", "2.675", "1e15", "1e16", "1e-5", "1e308", "5e-324", "123456.789", "float('inf')"]
TEXTS = ["", "a", "Paint", "two words", " padded ", "a,b,,c", "naïve café", "🎨x", "it's", "12", "-3.5", "A\tb\n"]
COMPARISONS = ["<", "<=", "==", "!=", ">", ">="]
FUNCTIONS = "len abs bool int float str list tuple sorted sum min max round divmod any all dict ord chr hex range"
METHODS = {
    "[3, 1, 2, 1]": "append extend insert pop remove index count reverse sort copy clear",
    "(3, 1, 2, 1)": "index count",
    "{1: 'a', 'b': 2}": "get pop setdefault update popitem keys values items copy",
    "range(2, 20, 3)": "index count",
    "'a,b c,a'": "split find index count replace strip startswith join partition center zfill rsplit",
}


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.may_yield = False
        self.may_subclass = False

    def perhaps(self, subclass: str, value: str) -> str:
        return f"{subclass}({value})" if self.may_subclass and self.random.random() < 0.5 else value

    def pick(self, *makers: Callable[[], str]) -> str:
        return self.random.choice(makers)()

    def several(self, make: Callable[[], str], most: int) -> str:
        return ", ".join(make() for _ in range(self.random.randint(0, most)))

    def small(self) -> str:
        return self.perhaps("Int", f"({self.random.randint(-6, 9)})")

    def integer(self) -> str:
        edge = self.random.choice([1, -1]) * self.random.choice(EDGES)
        return self.perhaps("Int", f"({edge + self.random.randint(-2, 2)})")

    def real(self) -> str:
        written = self.random.choice([*FLOATS, repr(self.random.uniform(0, 10 ** self.random.randint(-6, 20)))])
        return self.perhaps("Float", f"({self.random.choice(['', '-'])}{written})")

    def number(self) -> str:
        return self.pick(self.small, self.integer, self.integer, self.real, lambda: "True")

    def text(self) -> str:
        return self.perhaps("Str", repr(self.random.choice(TEXTS)))

    def sequence(self) -> str:
        return self.pick(
            self.text,
            lambda: self.perhaps("List", f"[{self.several(self.small, 7)}]"),
            lambda: self.perhaps("Tuple", f"tuple([{self.several(self.small, 5)}])"),
            lambda: f"range({self.small()}, {self.small()}, {self.random.choice([1, 2, -1, -3])})",
        )

    def anything(self) -> str:
        nested = self.pick(lambda: f"[{self.number()}, {self.text()}]", lambda: f"{{{self.small()}: {self.text()}}}")
        return self.pick(self.small, self.real, self.text, self.sequence, lambda: "None", lambda: nested)

    def arithmetic(self, depth: int = 3) -> str:
        if depth == 0 or self.random.random() < 0.2:
            return self.number()
        left, right = self.arithmetic(depth - 1), self.arithmetic(depth - 1)
        return self.pick(
            lambda: f"({left} {self.random.choice('+ - * / // % + - * & | ^'.split())} {right})",
            lambda: f"({left} {self.random.choice('+ - * / // %'.split())} {right})",
            lambda: f"({left} {self.random.choice(['**', '<<', '>>'])} {self.small()})",
            lambda: f"{self.random.choice(['-', 'abs', 'int', 'float', 'round', 'hash'])}({self.number()})",
            lambda: f"round({self.number()}, {self.small()})",
        )

    def comparison(self) -> str:
        operand = self.random.choice([self.number, self.sequence, self.anything])
        links = (f" {self.random.choice([*COMPARISONS, 'in'])} {operand()}" for _ in range(self.random.randint(1, 2)))
        return operand() + "".join(links)

    def bounds(self) -> str:
        parts = (self.pick(self.small, self.small, self.integer, str, str) for _ in range(self.random.randint(2, 3)))
        return ":".join(parts)

    def slicing(self) -> str:
        sequence = self.sequence()
        # A range whose step is beyond 64 bits is unsupported.
        bounds = f"{self.integer()}:{self.small()}:{self.small()}" if sequence.startswith("range") else self.bounds()
        return f"{sequence}[{self.random.choice([bounds, bounds, self.small(), self.anything()])}]"

    def formatting(self) -> str:
        parts = [["<", ">", "^", "*^", "0="], ["+", " "], ["#"], ["0"], ["5", "12"], [",", "_"], [".0", ".2", ".7"]]
        spec = "".join(self.random.choice(part) for part in parts if self.random.random() < 0.3)
        kind = self.random.choice(["", "", *"dxbofeg%s"])
        return f"format({self.pick(self.number, self.number, self.text)}, '{spec}{kind}')"

    def mixed_operands(self) -> str:
        left = self.pick(self.small, self.real, self.sequence, lambda: "None", lambda: "{1: 2}")
        return f"{left} {self.random.choice('+ - * / % | &'.split())} {self.anything()}"

    def function_call(self) -> str:
        name = self.random.choice(FUNCTIONS.split())
        # The second argument of `str` would be an encoding, and most are unsupported.
        count = 1 if name == "str" else self.random.choice([1, 1, 1, 2])
        return f"{name}({', '.join(self.anything() for _ in range(count))})"

    def method_call(self) -> str:
        receiver, names = self.random.choice(list(METHODS.items()))
        receiver = self.perhaps({"[": "List", "(": "Tuple", "{": "Dict", "'": "Str"}.get(receiver[0], ""), receiver)
        arguments = self.several(lambda: self.pick(self.small, self.small, self.text, self.anything), 2)
        return f"((it := {receiver}).{self.random.choice(names.split())}({arguments}), it)"

    def int_set(self) -> str:
        keys = self.several(lambda: str(self.random.randint(0, self.random.choice([12, 70, 300]))), 14)
        forms = [f"{{{keys or 0}}}", f"set([{keys}])", f"{{key for key in [{keys}]}}"]
        return self.perhaps("Set", self.random.choice(forms))

    def set_algebra(self) -> str:
        method = self.random.choice(["union", "intersection", "difference", "symmetric_difference"])
        return self.pick(
            lambda: f"{self.int_set()} {self.random.choice('|&-^')} {self.int_set()}",
            lambda: f"{self.int_set()}.{method}(list({self.int_set()}))",
        )

    def expression(self) -> str:
        kinds = [self.arithmetic, self.arithmetic, self.comparison, self.slicing, self.formatting, self.set_algebra]
        return f"show(lambda: {self.pick(*kinds, self.mixed_operands, self.function_call, self.method_call)})"

    def simple_statement(self, in_loop: bool) -> str:
        key = self.random.randint(0, 40)
        choices = [
            f"n {self.random.choice(['+=', '-=', '*=', '//=', '%=', '^='])} {self.pick(self.small, self.integer)}",
            f"items[{self.bounds()}] = [n % 10, {key}]",
            f"del items[{self.pick(self.bounds, self.small)}]",
            "items.append(n % 100)",
            "n, *items = items",
            f"table[n % 7] = table.pop({key % 7}, n)",
            f"keys.{self.random.choice(['add', 'add', 'discard'])}((n + {key}) % 64)",
            f"keys {self.random.choice('|&-^')}= {self.int_set()}",
            "print(n, items, table, keys)",
            f"raise {self.random.choice(['KeyError', 'ValueError'])}(n)",
            "return n",
        ]
        if self.may_yield:
            choices += [objects.pausing_statement(self.random) for _ in range(len(choices))]
        return self.random.choice(choices + (["break", "continue"] if in_loop else []))

    def block(self, depth: int, in_loop: bool) -> list[str]:
        statements = (self.statement(depth, in_loop) for _ in range(self.random.randint(1, 4)))
        return ["    " + line for statement in statements for line in statement]

    def statement(self, depth: int, in_loop: bool) -> list[str]:
        if depth == 0 or self.random.random() < 0.55:
            return [self.simple_statement(in_loop)]
        condition = f"n % 5 {self.random.choice(COMPARISONS)} {self.random.randint(0, 4)}"
        if self.may_yield and self.random.random() < 0.3:
            condition = objects.pausing_expression(self.random, 2)
        headers = self.random.choice(
            [
                [f"if {condition}:", "elif items and not len(keys) % 2:", "else:"],
                [f"for _ in range({self.random.randint(0, 4)}):", "else:"],
                ["while (fuel := fuel - 1) > 0 and " + condition + ":", "else:"],
                ["try:", "except (LookupError, ZeroDivisionError):", "else:", "finally:"],
                ["try:", "except Exception:"],
                ["try:", "except BaseException as error:", "finally:"],
                [f"with Manager({self.random.random() < 0.5}):"],
            ]
        )
        lines = []
        for header in headers:
            lines += [header, *self.block(depth - 1, in_loop or header.startswith(("for", "while")))]
        return lines

    def control_flow(self) -> str:
        body = "\n".join(self.block(3, in_loop=False))
        call = "show(lambda: flow(5, 20, *state))\nprint(state)"
        return f"state = [1, 2, 3, 4], {{}}, set()\ndef flow(n, fuel, items, table, keys):\n{body}\n{call}"

    def resumed_flow(self) -> str:
        """The same statements in a generator, which is sent values and exceptions and then closed."""
        self.may_yield = True
        body = "\n".join([*self.block(3, in_loop=False), "    yield"])
        self.may_yield = False
        moves = self.random.choices(["None", "0", "1", "7"] * 3 + ["KeyError", "ValueError", "GeneratorExit"], k=12)
        call = f"drive(flow(5, 20, *state), {', '.join(moves)})\nprint(state)"
        return f"state = [1, 2, 3, 4], {{}}, set()\ndef flow(n, fuel, items, table, keys):\n{body}\n{call}"

    def subclassed(self) -> str:
        """An expression of the other kinds in which some values are of a subclass."""
        self.may_subclass = True
        expression = self.expression()
        self.may_subclass = False
        return expression


def program(seed: int) -> list[str]:
    """The statements of one program, to follow PRELUDE."""
    generator = Generator(seed)
    counts: dict[Callable[[], str], int] = {
        generator.expression: 20,
        generator.control_flow: 2,
        generator.resumed_flow: 3,
        generator.subclassed: 10,
        lambda: objects.descriptors(generator.random): 1,
        lambda: objects.cycles(generator.random): int(seed % 20 == 0),
    }
    return [make() for make, count in counts.items() for _ in range(count)]
