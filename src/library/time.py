"""The calendar functions of `time`. As in `datetime`, local time is UTC."""

from __future__ import annotations

from collections import namedtuple
from datetime import datetime
from typing import Any

from _native import _parse, time, unsupported

__all__ = ["asctime", "ctime", "gmtime", "localtime", "strftime", "strptime"]

_Fields = namedtuple("_Fields", "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst")
_NOW: Any = object()


class struct_time(_Fields):
    __slots__ = ()
    __lacks__ = "n_fields n_sequence_fields n_unnamed_fields tm_gmtoff tm_zone"

    def __repr__(self) -> str:
        return "time." + super().__repr__()


def _fields_of(moment: datetime, is_summer: int) -> struct_time:
    clock = moment.hour, moment.minute, moment.second
    day_of_year = int(moment.strftime("%j"))
    return struct_time(moment.year, moment.month, moment.day, *clock, moment.weekday(), day_of_year, is_summer)


def gmtime(seconds: Any = None, /) -> struct_time:
    if seconds is None:
        seconds = time()
    return _fields_of(datetime.fromtimestamp(seconds // 1 if isinstance(seconds, float) else seconds), 0)


def localtime(seconds: Any = None, /) -> struct_time:
    return gmtime(seconds)


def strftime(format: Any, fields: Any = _NOW, /) -> str:
    if not isinstance(format, str):
        raise TypeError(f"strftime() argument 1 must be str, not {type(format).__name__}")
    if fields is _NOW:
        fields = gmtime()
    if not isinstance(fields, tuple):
        raise TypeError("Tuple or struct_time argument required")
    if not isinstance(fields, struct_time):
        unsupported("A plain tuple as a time", "Use `datetime.datetime(...)` and its `strftime`.")
    codes = format.replace("%%", "")
    for code in ("%f", "%z", "%Z"):
        if code in codes:
            unsupported(f"`{code}` in `time.strftime`", "Leave it out.")
    moment = datetime(*fields[:6])
    if fields[6] != moment.weekday() and any(f"%{code}" in codes for code in "aAcuwUW"):
        unsupported("Showing a day of the week that does not go with its date", "Use `tm_wday`.")
    return moment.strftime(format)


def strptime(text: Any, format: Any = "%a %b %d %H:%M:%S %Y", /) -> struct_time:
    for position, given in enumerate((text, format)):
        if not isinstance(given, str):
            raise TypeError(f"strptime() argument {position} must be str, not {type(given)}")
    moment, weekday = _parse(text, format)
    fields = _fields_of(moment, -1)
    return fields if weekday is None else fields._replace(tm_wday=weekday)


def asctime(fields: Any = _NOW, /) -> str:
    return strftime("%c", fields)


def ctime(seconds: Any = None, /) -> str:
    return asctime(gmtime(seconds))
