from showing import show_each
import typing

T = "a global"


def first[T](items: list[T], default: T | None = None) -> T:
    return items[0], T


class Pair[K: str, V: (int, float) = int]:
    Key = str
    own: K

    def get[D](self, key: Key, default: D) -> V | D:
        return K, V, D


class Named[V](Pair[str, V]):
    pass


def fresh():
    return [made.__type_params__[0] for made in (identity(), identity())]


def identity():
    def inner[X, *Rest, **P](x: X):
        yield X

    return inner


type Number = int | float
type Tree[T] = list[Tree[T] | T]
type Later = print("evaluated") or Defined
Defined = bytes
type = type

LINES = r"""
first([1]), T, first.__type_params__, first.__annotations__, fresh.__type_params__, first.__qualname__
Pair.__type_params__, Pair.__parameters__, Pair.__bases__, Pair.__annotations__, Pair[str], Pair[str, float]
Pair().get("a", 1), Pair.get.__annotations__, Pair.get.__qualname__, isinstance(Pair[str, int](), Pair)
[(v.__name__, v.__bound__, v.__constraints__, v.__default__) for v in Pair.__type_params__]
Named.__mro__, Named.__orig_bases__, Named[int]
Named[int, int]
a, b = fresh(); a is b, a, identity().__type_params__, list(identity()(1))
Number, Number.__value__, type(Number), Number.__name__, Number.__type_params__, Number | None, list[Number]
Tree, Tree[int], Tree.__value__, Tree.__type_params__
Later.__value__, Later.__value__
Number[int]
Number()
isinstance(1, Number)
exec("def f[T, T](): pass")
exec("class A[T = int, U]: pass")
"""
show_each(LINES, **{name: value for name, value in globals().items() if not name.startswith("_")})


def asking():
    def pick[U](first: U = (yield "first"), *, second=(kept := (yield from ["second"]))) -> U:
        return first, second, kept

    yield pick(), pick.__annotations__


questions = asking()
print(next(questions), questions.send(1), next(questions))
