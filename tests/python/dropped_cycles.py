"""What a program can still reach survives the collection of what it cannot."""

from collections import defaultdict, deque
from functools import partial


class Node:
    def __init__(self, name):
        self.name, self.me, self.ballast = name, self, "x" * 2**20


class Items(list):
    pass


def churn():
    for _ in range(20):
        Node("dropped")
    return "churned"


def in_a_closure():
    node = Node("closure")
    return lambda: node.me.name


def in_a_generator():
    node = Node("generator")
    yield churn()
    yield node.me.name


def in_a_class():
    class Local:
        kept = Node("class")

        def name(self):
            return __class__.kept.me.name

    return Local()


def in_an_exception():
    try:
        raise ValueError(Node("exception"))
    except ValueError as error:
        churn()
        return error


closure, generator, local, error = in_a_closure(), in_a_generator(), in_a_class(), in_an_exception()
wrapped, queue = Items([Node("subclass")]), deque([Node("deque")])
wrapped.append(wrapped)
queue.append(queue)
waiting = map(lambda node: node.me.name, [Node("iterator")])
made = defaultdict(partial(getattr, Node("partial"), "name"))
print(next(generator), next(generator), closure(), local.name(), error.args[0].me.name)
print(wrapped[1][0].me.name, queue[1][0].me.name, list(waiting), made[0])

# These are held by nothing but an operation that is under way.
print([(node.me.name, churn()) for node in (Node("comprehension"),)])
print((lambda node, word: (node.me.name, word))(Node("argument"), churn()))
print([node.me.name for node in sorted([Node("b"), Node("a")], key=lambda node: churn() + node.name)])

chain = None
for number in range(20_000):
    chain = (chain, Items()) if number % 2 else [chain]
churn()
depth = 0
while chain:
    chain, depth = chain[0], depth + 1
print(depth)
