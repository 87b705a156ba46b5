def public(variables):
    return [name for name in variables if not name.startswith("_")]


def early():
    return late() + later


def late():
    return 1


later = 2
print(public(globals()), globals() is globals(), locals() is globals(), vars() is globals(), isinstance(globals(), dict))
print(globals()["early"](), "late" in globals(), "print" in globals(), globals().get("nothing", 0), globals()["__name__"])
live = globals()
live["made"] = 5
later = 3
print(made, live["later"], "{later} {made}".format(**live), "%(later)s" % live, dict(live)["made"])
live.update(made=6, other=7)
print(made, other, live.setdefault("other", 8), live.pop("other"), "other" in live)
del live["made"]
for attempt in (lambda: made, lambda: live["made"], lambda: live.pop("made")):
    try:
        attempt()
    except (NameError, KeyError) as error:
        print(repr(error))
print([name for name, value in list(globals().items()) if callable(value) and not name.startswith("_")])


def function(a, b=2):
    print(locals())
    c = [locals()["n"] for n in "x"]
    snapshot = locals()
    snapshot["a"] = "changed"
    del b
    print(a, sorted(snapshot), sorted(locals()), locals() is locals(), sorted(vars()))
    exec("d = 1; a = 2")
    try:
        eval("d")
    except NameError as error:
        print(error, a)
    exec("e = a + 1", globals(), snapshot := {"a": 1})
    exec("from_exec = later", globals())
    print(snapshot, from_exec, eval("a + later", globals(), locals()), (lambda: (a, locals()))())


def generator(a):
    b = 1 + (yield locals())
    yield locals()


function(1)
running = generator(1)
print(next(running), running.send(2))


class Body:
    size = 1
    locals()["added"] = 2
    print(public(locals()), added, "size" in globals())


print(eval("x + y", globals={"x": 1}, locals={"y": 2}), eval("later", locals={}), eval("later", globals(), globals()))
print(eval("globals()['x'], locals()", {"x": 1}, {"y": 2}))

import helper_cases

print(vars(helper_cases)["__name__"], helper_cases.__dict__ is vars(helper_cases))
