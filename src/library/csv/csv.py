"""The dialects, readers and writers of `csv`."""

from __future__ import annotations

from typing import Any

from _native import Error, _read_record

__all__ = [
    "QUOTE_ALL", "QUOTE_MINIMAL", "QUOTE_NONE", "QUOTE_NONNUMERIC", "QUOTE_NOTNULL", "QUOTE_STRINGS", "Dialect",
    "DictReader", "DictWriter", "excel", "excel_tab", "field_size_limit", "get_dialect", "list_dialects", "reader",
    "register_dialect", "unix_dialect", "unregister_dialect", "writer",
]  # fmt: skip

QUOTE_MINIMAL, QUOTE_ALL, QUOTE_NONNUMERIC, QUOTE_NONE, QUOTE_STRINGS, QUOTE_NOTNULL = range(6)
DEFAULTS = {
    "delimiter": ",",
    "doublequote": True,
    "escapechar": None,
    "lineterminator": "\r\n",
    "quotechar": '"',
    "quoting": QUOTE_MINIMAL,
    "skipinitialspace": False,
    "strict": False,
}
longest_field = 131072


class Dialect:
    delimiter: Any = None
    quotechar: Any = None
    escapechar: Any = None
    doublequote: Any = None
    skipinitialspace: Any = None
    lineterminator: Any = None
    quoting: Any = None


class excel(Dialect):
    delimiter, quotechar, lineterminator = ",", '"', "\r\n"
    doublequote, skipinitialspace, quoting = True, False, QUOTE_MINIMAL


class excel_tab(excel):
    delimiter = "\t"


class unix_dialect(excel):
    lineterminator, quoting = "\n", QUOTE_ALL


class Settings(Dialect):
    """A dialect with some changes, checked."""

    __module__, __qualname__ = "_csv", "Dialect"
    strict: bool

    def __init__(self, base: Any, changes: dict[str, Any]) -> None:
        for name in changes.keys() - DEFAULTS.keys():
            raise TypeError(f"this function got an unexpected keyword argument {name!r}")
        base = get_dialect(base) if isinstance(base, str) else base
        for name, default in DEFAULTS.items():
            value = changes.get(name, getattr(base, name, default))
            setattr(self, name, bool(value) if isinstance(default, bool) else value)
        # The defaults are valid, and checking them is most of the work.
        if changes or base is not None:
            self._check("quoting" in changes or hasattr(base, "quoting"))

    def _check(self, has_chosen_quoting: bool) -> None:
        signs = {"delimiter": self.delimiter, "escapechar": self.escapechar, "quotechar": self.quotechar}
        signs = {name: sign for name, sign in signs.items() if sign is not None or name == "delimiter"}
        for name, sign in signs.items():
            if not isinstance(sign, str):
                wanted = "string" if name == "delimiter" else "string or None"
                raise TypeError(f'"{name}" must be {wanted}, not {type(sign).__name__}')
            if len(sign) != 1:
                raise TypeError(f'"{name}" must be a 1-character string')
        if not isinstance(self.lineterminator, str):
            raise TypeError('"lineterminator" must be a string')
        if type(self.quoting) is not int:
            raise TypeError('"quoting" must be an integer')
        if not QUOTE_MINIMAL <= self.quoting <= QUOTE_NOTNULL:
            raise TypeError('bad "quoting" value')
        if self.quotechar is None and self.quoting != QUOTE_NONE:
            if has_chosen_quoting:
                raise TypeError("quotechar must be set if quoting enabled")
            self.quoting = QUOTE_NONE
        for name, sign in signs.items():
            if sign in "\r\n" or (sign == " " and self.skipinitialspace and name != "delimiter"):
                raise ValueError(f"bad {name} value")
        for name, sign in signs.items():
            for other in [*signs, "lineterminator"]:
                if other != name and sign in getattr(self, other):
                    raise ValueError(f"bad {name} or {other} value")


dialects: dict[str, Any] = {"excel": excel, "excel-tab": excel_tab, "unix": unix_dialect}


def get_dialect(name: str) -> Any:
    if name not in dialects:
        raise Error("unknown dialect")
    return Settings(dialects[name], {})


def list_dialects() -> list[str]:
    return list(dialects)


def register_dialect(name: Any, dialect: Any = None, /, **fmtparams: Any) -> None:
    if not isinstance(name, str):
        raise TypeError("dialect name must be a string")
    dialects[name] = Settings(fmtparams.pop("dialect", dialect), fmtparams)


def unregister_dialect(name: str) -> None:
    get_dialect(name)
    del dialects[name]


def field_size_limit(new_limit: int | None = None) -> int:
    global longest_field
    old, longest_field = longest_field, longest_field if new_limit is None else new_limit
    return old


class Reader:
    def __init__(self, lines: Any, dialect: Settings) -> None:
        self._lines, self.dialect, self.line_num = lines, dialect, 0
        signs = dialect.delimiter, dialect.quotechar, dialect.escapechar
        self._settings = (*signs, dialect.quoting, dialect.doublequote, dialect.skipinitialspace, dialect.strict)

    def _next_line(self) -> str | None:
        line = next(self._lines, self)
        if line is self:
            return None
        if not isinstance(line, str):
            given = type(line).__name__
            raise Error(f"iterator should return strings, not {given} (the file should be opened in text mode)")
        self.line_num += 1
        return line

    def __iter__(self) -> Reader:
        return self

    def __next__(self) -> Any:
        record = _read_record(self._next_line, self._settings, longest_field)
        if record is None:
            raise StopIteration
        return record


def is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) or any(
        hasattr(value, name) for name in ("__float__", "__int__", "__index__")
    )


class Writer:
    def __init__(self, write: Any, dialect: Settings) -> None:
        self._write, self.dialect = write, dialect
        self._special = {dialect.delimiter, dialect.escapechar, dialect.quotechar, *"\r\n", *dialect.lineterminator}
        self._special.discard(None)
        self._is_usual = dialect.quoting == QUOTE_MINIMAL and dialect.doublequote and not dialect.skipinitialspace

    def _field(self, value: Any, is_alone: bool) -> str:
        dialect = self.dialect
        text = "" if value is None else value if isinstance(value, str) else str(value)
        is_quoted = (
            dialect.quoting == QUOTE_ALL
            or (dialect.quoting == QUOTE_NONNUMERIC and not is_number(value))
            or (dialect.quoting == QUOTE_STRINGS and isinstance(value, str))
            or (dialect.quoting == QUOTE_NOTNULL and value is not None)
        )
        is_skipped = dialect.delimiter == " " and dialect.skipinitialspace
        if not text and not is_quoted and (is_skipped or is_alone):
            if dialect.quoting in (QUOTE_NONE, QUOTE_STRINGS, QUOTE_NOTNULL) and (
                value is None or dialect.quoting == QUOTE_NONE
            ):
                if is_skipped:
                    raise Error("empty field must be quoted if delimiter is a space and skipinitialspace is true")
                raise Error("single empty field record must be quoted")
            is_quoted = True
        escapes = {}
        for sign in self._special.intersection(text):
            is_quote = sign == dialect.quotechar
            if dialect.quoting == QUOTE_NONE or sign == dialect.escapechar or (is_quote and not dialect.doublequote):
                if dialect.escapechar is None:
                    raise Error("need to escape, but no escapechar set")
                escapes[ord(sign)] = dialect.escapechar + sign
            else:
                is_quoted, escapes[ord(sign)] = True, sign * 2 if is_quote else sign
        quote: str = dialect.quotechar if is_quoted else ""
        return quote + (text.translate(escapes) if escapes else text) + quote

    def writerow(self, /, *given: Any) -> Any:
        if len(given) != 1:
            raise TypeError(f"writer.writerow() takes exactly one argument ({len(given)} given)")
        row = given[0]
        try:
            values = iter(row)
        except TypeError:
            raise Error(f"iterable expected, not {type(row).__name__}") from None
        row = list(values)
        needs_care = True
        if self._is_usual and len(row) > 1:
            row = ["" if value is None else value if isinstance(value, str) else str(value) for value in row]
            whole = "".join(row)
            needs_care = any(sign in whole for sign in self._special)
        fields = [self._field(value, len(row) == 1) for value in row] if needs_care else row
        return self._write(self.dialect.delimiter.join(fields) + self.dialect.lineterminator)

    def writerows(self, rows: Any, /) -> None:
        for row in rows:
            self.writerow(row)


# The names that messages give these classes.
NamedReader = type("_csv.reader", (Reader,), {"__module__": "_csv", "__qualname__": "reader"})
NamedWriter = type("_csv.writer", (Writer,), {"__module__": "_csv", "__qualname__": "writer"})


def reader(lines: Any, dialect: Any = None, /, **fmtparams: Any) -> Any:
    return NamedReader(iter(lines), Settings(fmtparams.pop("dialect", dialect), fmtparams))


def writer(file: Any, dialect: Any = None, /, **fmtparams: Any) -> Any:
    if not callable(getattr(file, "write", None)):
        raise TypeError('argument 1 must have a "write" method')
    return NamedWriter(file.write, Settings(fmtparams.pop("dialect", dialect), fmtparams))


def reusable(names: Any) -> Any:
    return list(names) if hasattr(names, "__next__") else names


class DictReader:
    def __init__(
        self,
        f: Any,
        fieldnames: Any = None,
        restkey: Any = None,
        restval: Any = None,
        dialect: Any = "excel",
        **kwds: Any,
    ) -> None:
        self._fieldnames, self.restkey, self.restval = reusable(fieldnames), restkey, restval
        self.reader, self.dialect, self.line_num = reader(f, dialect, **kwds), dialect, 0

    @property
    def fieldnames(self) -> Any:
        if self._fieldnames is None:
            self._fieldnames = next(self.reader, None)
        self.line_num = self.reader.line_num
        return self._fieldnames

    @fieldnames.setter
    def fieldnames(self, names: Any) -> None:
        self._fieldnames = names

    def __iter__(self) -> DictReader:
        return self

    def __next__(self) -> dict[Any, Any]:
        names, row = self.fieldnames, next(self.reader)
        self.line_num = self.reader.line_num
        if not row:
            row, names = next(filter(None, self.reader)), self.fieldnames
        record = dict(zip(names, row))  # noqa: B905
        if len(row) > len(names):
            record[self.restkey] = row[len(names) :]
        elif len(row) < len(names):
            record.update(dict.fromkeys(names[len(row) :], self.restval))
        return record


class DictWriter:
    def __init__(
        self,
        f: Any,
        fieldnames: Any,
        restval: Any = "",
        extrasaction: str = "raise",
        dialect: Any = "excel",
        **kwds: Any,
    ) -> None:
        self.fieldnames, self.restval, self.extrasaction = reusable(fieldnames), restval, extrasaction.lower()
        if self.extrasaction not in ("raise", "ignore"):
            raise ValueError(f"extrasaction ({self.extrasaction}) must be 'raise' or 'ignore'")
        self.writer = writer(f, dialect, **kwds)

    def writeheader(self) -> Any:
        return self.writer.writerow(self.fieldnames)

    def writerow(self, rowdict: Any) -> Any:
        if self.extrasaction == "raise" and (extras := rowdict.keys() - self.fieldnames):
            raise ValueError("dict contains fields not in fieldnames: " + ", ".join(map(repr, extras)))
        return self.writer.writerow([rowdict.get(name, self.restval) for name in self.fieldnames])

    def writerows(self, rowdicts: Any) -> None:
        for rowdict in rowdicts:
            DictWriter.writerow(self, rowdict)
