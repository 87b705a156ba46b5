"""Raising, catching, chaining and cleaning up."""

from helper_cases import attempt, case, loud
from showing import show_each

show_each(r"""
str(Exception()), str(Exception("a")), str(Exception("a", 1)), repr(Exception()), repr(ValueError("a", 1)), ValueError(3).args
str(KeyError("a")), str(KeyError()), str(KeyError(1, 2)), StopIteration(4).value, StopIteration().value, SystemExit(2).code
e = OSError(2, "gone", "a.txt"); e, str(e), e.errno, e.strerror, e.filename, e.args
e = FileNotFoundError("gone"); str(e), e.errno, IOError
e = ValueError("a"); e.args = ["b", 2]; e.extra = 1; str(e), e.args, vars(e)
e.__cause__, e.__context__, e.__suppress_context__
e.add_note("note"); e.__notes__
e.message
"a" + e
e[0]
"a" in e
ValueError("a") == ValueError("a")
ValueError(message="a")
e.with_traceback(None) is e
[c.__name__ for c in ZeroDivisionError.__mro__], KeyError.__bases__, RecursionError.__bases__, UnboundLocalError.__bases__
ModuleNotFoundError.__bases__, NotImplementedError.__bases__, KeyboardInterrupt.__bases__, PermissionError.__bases__
TabError.__mro__, UnicodeDecodeError.__bases__, TimeoutError.__bases__, DeprecationWarning.__bases__, EOFError.__bases__
str(SyntaxError("bad")), SyntaxError("bad").msg, ImportError("a").name, str(AssertionError())
raise 1; 0
raise "text"; 0
raise int; 0
raise NotImplemented; 0
raise NotImplemented("a"); 0
raise ValueError; 0
raise ValueError from 1; 0
raise; 0
assert 0; 0
assert [], ("a", 1); 0
assert 1, 1 / 0; 0
""")


@case
def custom_classes():
    class Overdrawn(Exception):
        def __init__(self, balance, amount):
            super().__init__(f"{amount} is over {balance}")
            self.short = amount - balance

    class Silent(ValueError):
        def __init__(self, code, detail="none"):
            self.code = code

    class Worded(KeyError, IndexError):
        def __str__(self):
            return "worded " + super().__str__()

    class Tagged:
        def tag(self): return "tag"

    class Mixed(Tagged, Exception):
        pass

    for error in Overdrawn(1, 5), Silent(4, "a"), Silent(code=4), Worded("k"), Mixed(1):
        try:
            raise error
        except (LookupError, ValueError) as caught:
            print("first", caught, repr(caught), caught.args, vars(caught))
        except Exception as caught:
            print("second", caught, repr(caught), caught.args, vars(caught))

    def needs_arguments():
        raise Overdrawn

    def not_an_exception():
        raise Tagged()

    attempt(needs_arguments, not_an_exception)


@case
def matching():
    def catching(classes):
        def run():
            try:
                1 / 0
            except classes:
                return "caught"
        return run

    attempt(*map(catching, [ArithmeticError, (), (KeyError, Exception), 1, [Exception], Exception(), (Exception, 1), int]))
    attempt(catching(KeyError or ZeroDivisionError), catching(KeyError | ZeroDivisionError), catching(((Exception,),)))
    try:
        pass
    except Undefined:
        pass
    for act in lambda: undefined, lambda: [].size, lambda: exec("import nowhere"):
        try:
            act()
        except Exception as error:
            print(error.name)


@case
def chaining():
    def chain(act):
        try:
            try:
                {}["k"]
            except KeyError as error:
                act(error)
        except Exception as error:
            print(repr(error), repr(error.__cause__), repr(error.__context__), error.__suppress_context__)

    def explicit(error): raise ValueError("v") from error
    def hidden(error): raise ValueError("v") from None
    def by_class(error): raise ValueError from TypeError
    def again(error): raise
    def same(error): raise error

    def after_another(error):
        try:
            int("x")
        except ValueError:
            pass
        raise

    def in_finally(error):
        try:
            [][0]
        finally:
            1 / 0

    for act in explicit, hidden, by_class, again, same, after_another, in_finally, lambda _: 1 / 0:
        chain(act)


@case
def finally_and_jumps():
    def overrides():
        try:
            return loud(1)
        finally:
            return loud(2)

    def swallows():
        for n in range(3):
            try:
                1 / 0
            finally:
                if n == 0:
                    continue
                break
        return n

    def keeps():
        n = 1
        try:
            return n
        finally:
            n = 2
            for _ in "a":
                try:
                    return 3
                finally:
                    break

    def in_else():
        try:
            pass
        except ValueError:
            return "never"
        else:
            raise ValueError("else")
        finally:
            loud("finally")

    def leaves():
        try:
            exit(3)
        except Exception:
            return "never"
        finally:
            loud("finally")

    attempt(overrides, swallows, keeps, in_else, leaves, quit, lambda: exit("bye"))


@case
def with_statements():
    class Guard:
        def __init__(self, name, swallow=False):
            self.name, self.swallow = name, swallow

        def __enter__(self):
            return loud(self.name)

        def __exit__(self, kind, error, traceback):
            print("exit", self.name, kind, repr(error), traceback is None)
            return self.swallow

    def nested():
        with Guard("a", 1) as a, Guard("bc") as (b, c):
            raise KeyError(a + b + c)
        return "after"

    def jumps():
        for n in range(3):
            with (Guard(n), Guard("inner", True)):
                if n == 0:
                    continue
                return n

    def bad_target():
        with Guard(1) as (a, b):
            pass

    def entering(manager):
        with manager:
            pass

    class Half:
        def __enter__(self): pass

    class Short(Half):
        def __exit__(self): pass

    attempt(nested, jumps, bad_target, *[lambda m=m: entering(m) for m in ("a.txt", Half(), Short(), Guard)])
