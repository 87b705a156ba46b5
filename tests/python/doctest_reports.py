"""What `doctest` finds, what it accepts, and what it prints.

>>> double(2)
4
>>> _ + 1
5
>>> shared = "only in this docstring"
"""

import contextlib
import doctest
import functools
import io
from random import Random


class Jam(Exception):
    pass


@functools.cache
def double(number):
    """
    >>> for number in range(2):
    ...     double(number)
    ...
    0
    2
    >>> "text"; None; print("no newline", end="")
    'text'
    no newline
    >>> # Only a comment.
    >>> double(1) == 2
    1
    >>> print("a\\n  \\nb")
    a
    <BLANKLINE>
    b
    >>> list(range(20))  # doctest: +ELLIPSIS, +NORMALIZE_WHITESPACE
    [0,   1, ...,
     19]
    >>> Random().random()  # doctest: +SKIP
    0.5
    """
    return number * 2


def streams():
    """
    >>> import sys
    >>> saved = sys.stdin, sys.stdout
    >>> sys.stdin = io.StringIO("Ada")
    >>> input("Name? ")
    Name? 'Ada'
    >>> sys.stdout = io.StringIO()
    >>> "unseen"
    >>> sys.stdin, sys.stdout = saved
    >>> "seen"
    'seen'
    """


def raises():
    """
    >>> shared
    Traceback (most recent call last):
      ...
    NameError: name 'shared' is not defined
    >>> raise Jam("two\\nlines")
    Traceback (most recent call last):
    Jam: two
    lines
    >>> int("x")  # doctest: +IGNORE_EXCEPTION_DETAIL
    Traceback (most recent call last):
    builtins.ValueError: anything
    >>> a = 1
    ... b = 2
    Traceback (most recent call last):
    SyntaxError: multiple statements found while compiling a single statement
    """


class Wrong:
    """
    >>> print("a\\n\\nb")
    a b
    """

    def method(self):
        """Expects too much.

        >>> Wrong().method()
        3
        """

    @staticmethod
    def static():
        """
        >>> "abc"
        """

    @property
    def size(self):
        """
        >>> 1 / 0
        1
        >>> [][0]
        Traceback (most recent call last):
        KeyError: 0
        >>> "abc"
        'a...'
        """

    def undocumented(self):
        return Random


def run(**options):
    report = io.StringIO()
    with contextlib.redirect_stdout(report):
        results = doctest.testmod(**options)
    in_traceback = False
    for line in report.getvalue().splitlines():
        in_traceback = line.startswith("      File") or in_traceback and line.startswith("      ")
        if not in_traceback:
            print(line)
    print(results, results.failed, results.skipped)


# Without it, doctest cannot tell lines.
__file__ = "doctest_reports.py"
run(verbose=True)
run(optionflags=doctest.ELLIPSIS, name="named", report=False)
for text in [">>>1", "  >>> 1\n 1", ">>> if 1:\n  ... 2", ">>> 1 # doctest: +FAST", ">>> # doctest: +SKIP"]:
    raises.__doc__ = text
    try:
        doctest.testmod()
    except ValueError as error:
        print(error)
