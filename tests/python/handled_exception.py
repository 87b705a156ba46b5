import sys


def report():
    kind, error, traceback = sys.exc_info()
    print(kind, repr(error), traceback is None, sys.exception() is error)


report()
try:
    int("five")
except:
    report()
    try:
        [][0]
    except IndexError:
        report()
    report()
finally:
    report()

try:
    try:
        raise KeyError("k")
    finally:
        report()
except KeyError:
    pass
report()
