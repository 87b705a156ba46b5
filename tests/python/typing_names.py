import typing

from showing import show_each


T = typing.TypeVar("T")


class Stack(typing.Generic[T]):
    def __init__(self):
        self.items: typing.List[T] = []


LINES = r"""
t.List, t.List[int], t.Dict[str, t.List[float]], t.Tuple[int, ...], t.Tuple[()], t.Set["Node"], t.Any, t.List[None]
t.Optional[int], t.Union[int, str, None], t.Union[int, int], t.Union[None, t.Union[int]], t.Optional[int | str]
t.List[int] | None, int | t.List[int], T | None, list[T], t.Iterable[T], t.Literal["a", 1, "a"], t.Final[int]
t.Callable[[int, str], None], t.Callable[..., int], t.Callable[[], t.Any], t.Generator[int, None, None]
t.List[int] == t.List[int], t.Union[int, str] == t.Union[str, int], t.List[int] == t.Set[int], t.Optional[int] == int | None
T, T.__name__, t.TYPE_CHECKING, t.cast(int, "a"), Stack[int]().items, isinstance(Stack(), Stack)
t.List[int, str]
t.Dict[int]
t.Optional[int, str]
t.List()
t.TypeVar("T", int)
t.Integer
"""
show_each(LINES, t=typing, T=T, Stack=Stack)


from typing import BinaryIO, Optional, TextIO


def first_line(file: TextIO) -> str:
    return file.readline()


print(TextIO, BinaryIO, Optional[TextIO], list[TextIO], TextIO | None, isinstance("", TextIO))
