"""The parts of `contextlib` that are made of a class or a generator."""

from __future__ import annotations

from functools import wraps
from typing import Any

from _native import _ends_by, raise_with_help

__all__ = ["ContextDecorator", "closing", "contextmanager", "nullcontext", "suppress"]

_ENDED = object()


class ContextDecorator:
    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Any) -> Any:
        @wraps(func)
        def inner(*args: Any, **kwds: Any) -> Any:
            with self._recreate_cm():
                return func(*args, **kwds)

        return inner


class _GeneratorContextManager(ContextDecorator):
    __lacks__ = "func kwds"

    def __init__(self, func: Any, args: Any, kwds: Any) -> None:
        # The newest attribute is the quickest to delete.
        self.gen, self._func, self._kwds, self.args = func(*args, **kwds), func, kwds, args

    def _recreate_cm(self) -> Any:
        return _GeneratorContextManager(self._func, self.args, self._kwds)

    def __enter__(self) -> Any:
        del self.args
        try:
            return next(self.gen)
        except StopIteration:
            raise RuntimeError("generator didn't yield") from None
        except TypeError as error:
            if not hasattr(self.gen, "__next__"):
                raise_with_help(error, "A `@contextmanager` function needs a `yield`, where the `with` block runs.")
            raise

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        try:
            if kind is None and next(self.gen, _ENDED) is _ENDED:
                return False
            if kind is not None and _ends_by(self.gen, error):
                return True
        except StopIteration as stop:
            return stop is not error
        except BaseException as raised:
            # A generator turns a `StopIteration` that passes through it into a `RuntimeError`.
            if raised is error or (isinstance(error, StopIteration) and raised.__cause__ is error):
                return False
            raise
        self.gen.close()
        raise RuntimeError("generator didn't stop" + ("" if kind is None else " after throw()"))


def contextmanager(func: Any) -> Any:
    @wraps(func)
    def helper(*args: Any, **kwds: Any) -> Any:
        return _GeneratorContextManager(func, args, kwds)

    return helper


class nullcontext:
    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, *failure: Any) -> None:
        pass


class closing:
    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __enter__(self) -> Any:
        return self.thing

    def __exit__(self, *failure: Any) -> None:
        self.thing.close()


class suppress:
    def __init__(self, *exceptions: Any) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        return isinstance(error, self._exceptions)
