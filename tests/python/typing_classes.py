from typing import *
import collections.abc

from showing import show_each

T, K = TypeVar("T"), TypeVar("K", bound="Node")


class Node(Generic[T]):
    count = 0


class Table(Dict[K, T], Generic[T, K]):
    pass


class Counting(Iterator[int]):
    def __next__(self):
        return 1


class Shape(Protocol):
    def area(self) -> float: ...


@runtime_checkable
class Sized2(Protocol[T]):
    name: str

    def size(self) -> T: ...


class Square(Shape):
    name = "square"

    def __init__(self, side):
        self.side = side

    def size(self):
        return 4


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


class Sequel(Movie, total=False):
    follows: "Movie"


class Point(NamedTuple, Generic[T]):
    x: T
    y: T = 0


@overload
def twice(x: int) -> int: ...
def twice(x: Annotated[int, "count"], y: None = None) -> Optional[int]:
    return x * 2


LINES = r"""
Node[int], Node[T], Node[List[T]][str], Node["Node"], Node[int].count, Node[int].__origin__, Node[int].__args__
Node.__parameters__, Node.__orig_bases__, Node.__mro__, Node[int] == Node[int], Node[int] | None
Node[int, str]
Generic[int]
isinstance(Node(), Node[int])
Table.__mro__, Table.__parameters__, Table(a=1), Table[int, str]
Counting.__bases__, next(iter(Counting())), isinstance(Counting(), Iterable), issubclass(list, Sequence)
isinstance([], List), isinstance(len, Callable), isinstance(1, Union[int, str]), isinstance({}, Hashable)
isinstance(1, Any)
isinstance(1, Optional)
Shape()
isinstance(Square(1), Shape)
Square(2).side, isinstance(Square(1), Sized2), isinstance(1, Sized2), isinstance(1.5, SupportsInt), Sized2[int]
issubclass(Square, Sized2)
Movie(title="Up"), type(Sequel(title="2")), Sequel.__annotations__, Sequel.__total__, is_typeddict(Movie)
sorted(Sequel.__required_keys__), sorted(Sequel.__optional_keys__), Movie.__bases__
TypedDict("Pet", {"name": str}).__annotations__
isinstance({}, Movie)
Point(1), Point[int](1, 2), Point.__annotations__, NamedTuple("P", [("a", int), ("b", str)])(1, "b")
twice(2), twice.__annotations__, get_type_hints(twice), NewType("Id", int)(3)
[(get_origin(x), get_args(x)) for x in (int, List, List[int], list[int], int | None, Optional[int], Callable[[int], str])]
Dict[T, List[T]][int], Optional[T][str], Union[T, int][int], Callable[[T], T][int], Generator[int], Tuple[T, ...][int]
K.__bound__, T.__bound__, AnyStr.__constraints__, TypeVar("C", covariant=True), ParamSpec("P"), IO[str]
List[int][int]
ClassVar[int], Literal[1, True, Literal[2]], Self, Type[Any], Any | None, Deque[int](), DefaultDict[str, int].__origin__
Union[int, str]()
NoReturn[int]
"""
show_each(LINES, **{name: value for name, value in globals().items() if not name.startswith("_")})
