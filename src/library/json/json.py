"""The functions of `json`, and its encoder."""

from __future__ import annotations

import json.decoder as decoder
from json.decoder import JSONDecodeError, JSONDecoder
from typing import Any

from _native import _encode, raise_with_help, unsupported

__all__ = ["JSONDecodeError", "JSONDecoder", "JSONEncoder", "decoder", "dump", "dumps", "load", "loads"]


class JSONEncoder:
    __module__ = "json.encoder"
    __lacks__ = "iterencode"
    item_separator, key_separator = ", ", ": "

    def __init__(
        self,
        *,
        skipkeys: bool = False,
        ensure_ascii: bool = True,
        check_circular: bool = True,
        allow_nan: bool = True,
        sort_keys: bool = False,
        indent: Any = None,
        separators: Any = None,
        default: Any = None,
    ) -> None:
        self.skipkeys, self.ensure_ascii, self.check_circular = skipkeys, ensure_ascii, check_circular
        self.allow_nan, self.sort_keys, self.indent = allow_nan, sort_keys, indent
        if separators is not None or indent is not None:
            self.item_separator, self.key_separator = (",", ": ") if separators is None else separators
        if default is not None:
            self.default = default  # type: ignore[method-assign]

    def default(self, o: Any) -> Any:
        kind = type(o).__name__
        advice = "JSON holds only dicts, lists, text, numbers, booleans and `None`. Convert this to one of them first."
        if kind == "TextIOWrapper":
            advice = "A file cannot be put in JSON. To write to one, give the value first: `json.dump(value, file)`."
        raise_with_help(TypeError(f"Object of type {kind} is not JSON serializable"), advice)

    def encode(self, o: Any) -> Any:
        return _encoded(self, o)


_usual_encoder, _usual_decoder = JSONEncoder(), JSONDecoder()


def _encoded(encoder: Any, value: Any, *file: Any) -> Any:
    if type(encoder) is not JSONEncoder and any("iterencode" in vars(kind) for kind in type(encoder).__mro__[:-2]):
        unsupported("`JSONEncoder.iterencode`", "Override `default` instead.")
    indent = encoder.indent
    return _encode(encoder, value, indent if indent is None or isinstance(indent, str) else " " * indent, *file)


def _encoder(cls: Any, given: dict[str, Any]) -> Any:
    """A program's own class is given every setting."""
    if cls is None:
        return JSONEncoder(**given) if given else _usual_encoder
    settings: dict[str, Any] = dict(skipkeys=False, ensure_ascii=True, check_circular=True, allow_nan=True)
    return cls(**settings | dict(indent=None, separators=None, default=None, sort_keys=False) | given)


def dumps(obj: Any, *, cls: Any = None, **kw: Any) -> Any:
    return _encoder(cls, kw).encode(obj)


def dump(obj: Any, fp: Any, *, cls: Any = None, **kw: Any) -> None:
    try:
        _encoded(_encoder(cls, kw), obj, fp)
    except AttributeError as error:
        if isinstance(fp, str):
            raise_with_help(error, '`json.dump` writes to a file from `open(name, "w")`, not to its name.')
        raise


def loads(s: Any, *, cls: Any = None, **kw: Any) -> Any:
    if isinstance(s, bytes):
        if 0 in s[:4]:
            unsupported("JSON in UTF-16 or UTF-32")
        s = s.decode().removeprefix("\ufeff")
    if not isinstance(s, str):
        error = TypeError(f"the JSON object must be str, bytes or bytearray, not {type(s).__name__}")
        raise_with_help(error, "`json.loads` reads text. To read a file, use `json.load`; to make text, `json.dumps`.")
    if s.startswith("\ufeff"):
        raise JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", s, 0)
    return ((cls or JSONDecoder)(**kw) if cls or kw else _usual_decoder).decode(s)


def load(fp: Any, **kw: Any) -> Any:
    try:
        text = fp.read()
    except AttributeError as error:
        if isinstance(fp, str):
            raise_with_help(error, "`json.load` reads a file from `open(name)`. For JSON text, use `json.loads`.")
        raise
    return loads(text, **kw)
