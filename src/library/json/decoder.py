"""The classes of `json.decoder`."""

from __future__ import annotations

from typing import Any

from _native import _decode

__all__ = ["JSONDecodeError", "JSONDecoder"]

BLANKS = " \t\n\r"


class JSONDecodeError(ValueError):
    def __init__(self, msg: str, doc: str, pos: int) -> None:
        lines = doc[:pos].split("\n")
        self.msg, self.doc, self.pos, self.lineno, self.colno = msg, doc, pos, len(lines), len(lines[-1]) + 1
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")


class JSONDecoder:
    __lacks__ = "memo parse_array parse_object parse_string scan_once"

    def __init__(
        self,
        *,
        object_hook: Any = None,
        parse_float: Any = None,
        parse_int: Any = None,
        parse_constant: Any = None,
        strict: bool = True,
        object_pairs_hook: Any = None,
    ) -> None:
        self.object_hook, self.object_pairs_hook, self.strict = object_hook, object_pairs_hook, strict
        self.parse_int, self.parse_float = parse_int or int, parse_float or float
        self.parse_constant = parse_constant or float

    def raw_decode(self, s: str, idx: int = 0) -> Any:
        return _decode(self, s, idx, JSONDecodeError)

    def decode(self, s: str) -> Any:
        value, end = self.raw_decode(s, len(s) - len(s.lstrip(BLANKS)))
        if extra := s[end:].lstrip(BLANKS):
            raise JSONDecodeError("Extra data", s, len(s) - len(extra))
        return value
