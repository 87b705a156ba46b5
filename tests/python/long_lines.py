"""What lies side by side in a line does not count as nesting, however much of it there is."""

MANY = 3100
names = {"x": 1, "f": abs}
for part, separator, wrapping in [
    ("{x}", "", 'f"%s"'),
    ("{x + 1:>{x}}", " ", 'f"%s"'),
    ('f"{x}"', " ", "%s"),
    ("(x)", " and ", "%s"),
    ("not f(x) - 1", " or ", "%s"),
    ("x * 1", " <= ", "%s"),
    ("[x]", " is not ", "%s"),
    ("[x]", " not in ", "%s"),
    ("if f(x)", " ", "[y for y in 'ab' %s]"),
]:
    result = eval(wrapping % separator.join([part] * MANY), names)
    print(len(result) if isinstance(result, str) else result)
exec("items = [0]; " + "items[0] = " * MANY + "5", names)
print(names["items"])
