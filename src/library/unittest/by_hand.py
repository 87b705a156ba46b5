"""Gathering and running tests without `unittest.main`."""

from __future__ import annotations

from typing import Any

from _native import _run_tests, _tests_in, unsupported

__all__ = ["TestLoader", "TestSuite", "TextTestRunner", "defaultTestLoader"]


class TestSuite:
    __lacks__ = "debug run"

    def __init__(self, tests: Any = ()) -> None:
        self._tests: list[Any] = []
        self.addTests(tests)

    def addTest(self, test: Any) -> None:
        if not callable(test):
            raise TypeError(f"{test!r} is not callable")
        if isinstance(test, type):
            raise TypeError("TestCases and TestSuites must be instantiated before passing them to addTest()")
        self._tests.append(test)

    def addTests(self, tests: Any) -> None:
        for test in tests:
            self.addTest(test)

    def countTestCases(self) -> int:
        return len(_flattened(self))

    def __iter__(self) -> Any:
        return iter(self._tests)

    def __call__(self, *args: Any, **kwds: Any) -> None:
        unsupported("Calling a `TestSuite`", "Pass it to `TextTestRunner().run`.")

    def __repr__(self) -> str:
        return f"<unittest.suite.TestSuite tests={self._tests}>"


def _flattened(test: Any) -> list[Any]:
    return [case for inner in test for case in _flattened(inner)] if isinstance(test, TestSuite) else [test]


class TestLoader:
    __lacks__ = """discover errors getTestCaseNames loadTestsFromName loadTestsFromNames sortTestMethodsUsing
        suiteClass testMethodPrefix testNamePatterns"""

    def __setattr__(self, name: str, value: Any) -> None:
        unsupported(f"Setting a loader's `{name}`")

    def loadTestsFromTestCase(self, testCaseClass: Any) -> TestSuite:
        return TestSuite(_tests_in(testCaseClass))

    def loadTestsFromModule(self, module: Any) -> TestSuite:
        by_class: dict[type, list[Any]] = {}
        for test in _tests_in(module):
            by_class.setdefault(type(test), []).append(test)
        return TestSuite(map(TestSuite, by_class.values()))


defaultTestLoader = TestLoader()


class TextTestRunner:
    def __init__(
        self, stream: Any = None, descriptions: bool = True, verbosity: int = 1, failfast: bool = False, **others: Any
    ) -> None:
        for name in [name for name in others if others[name]] + ["descriptions"] * (not descriptions):
            unsupported(f"`TextTestRunner({name}=...)`")
        self.stream, self.verbosity, self.failfast = stream, verbosity, failfast

    def run(self, test: Any) -> Any:
        return _run_tests(_flattened(test), self.stream, self.verbosity, self.failfast)
