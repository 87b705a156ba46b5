"""A recursive-descent calculator that builds a small expression tree."""
import operator
from collections import deque

OPS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


class ParseError(Exception):
    pass


class Expr:
    def evaluate(self):
        raise NotImplementedError


class Number(Expr):
    def __init__(self, value):
        self.value = value

    def evaluate(self):
        return self.value


class BinOp(Expr):
    def __init__(self, op, left, right):
        self.op, self.left, self.right = op, left, right

    def evaluate(self):
        return OPS[self.op](self.left.evaluate(), self.right.evaluate())


class Parser:
    def __init__(self, text):
        self.tokens = deque(text.replace("(", " ( ").replace(")", " ) ").split())

    def peek(self):
        return self.tokens[0] if self.tokens else None

    def expr(self):
        node = self.term()
        while self.peek() in ("+", "-"):
            node = BinOp(self.tokens.popleft(), node, self.term())
        return node

    def term(self):
        node = self.atom()
        while self.peek() in ("*", "/"):
            node = BinOp(self.tokens.popleft(), node, self.atom())
        return node

    def atom(self):
        token = self.tokens.popleft()
        if token.isdigit():
            return Number(int(token))
        if token != "(":
            raise ParseError(f"unexpected {token!r}")
        node = self.expr()
        self.tokens.popleft()
        return node


total = 0
errors = {}
for i in range(13000):
    last = "x" if i % 50 == 0 else i % 9
    line = f"({i} + {i % 13}) * ({i % 7} - 2 * (3 + {i % 5})) / ({i % 11} - 4) + {last}"
    try:
        total += Parser(line).expr().evaluate()
    except (ParseError, ZeroDivisionError) as e:
        name = type(e).__name__
        errors[name] = errors.get(name, 0) + 1
print(total, errors)
