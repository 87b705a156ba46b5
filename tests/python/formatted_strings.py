"""F-strings, eval and exec."""

from showing import show_each

show_each(r"""
x = 3.14159; w = 8; name = "Ada"; f"{x:.2f}|{x:{w}.{w - 5}}|{name!r:>{w}}|{name:*^7}|{{}}|{{{w}}}"
f"{x=}", f"{x = :.1f}", f"{name=!s}", f"{ w + 1 = }", f"{name=:>5}", f"{'é'!a}"
f"{"a" + f"{w}"}", f"{'\n'.join('ab')}", rf"\n{w}", f"{ {1: 2}[1] }", f"{(lambda: 1)()}", f"{(y := 5)}", f"{w:=5}"
f"{w,}", f"{*name,}", f"{w != 1}", f"{w if w else 0:03}", f"", f"{''}", "a" f"{w}" "{b}", f"{w:}"
f"{None}", f"{True:>5}", f"{True}", f"{[1, 'a']}", f"{None!s:>6}", f"{int}", f"{b'a'}", f"{10**20:,}"
f"{None:>6}"
f"{[1]:5}"
f"{name:d}"
f"{x:d}"
f"{w:.2}"
f"{missing}"
eval("1 + 2"), eval(" 3"), eval("w"), eval("w", {"w": 1}), eval("a + b", {"a": 1}, {"b": 2}), eval("1, 2\n"), eval(b"4")
eval("w", {})
eval("1 +")
eval("")
eval("x = 1")
eval("(1")
eval("1 2")
eval("'a")
eval("2 ** * 3")
eval("05")
eval("3x")
eval("1)")
eval("1 / 0")
eval(5)
eval("abs(1)", {"__builtins__": {}})
eval("abs(1)", {"__builtins__": None})
eval("1 + 1", {"__builtins__": None}, {})
eval("abs(-1)", {"__builtins__": {"abs": abs}})
exec("q = 4"), q
g = {}; exec("def f():\n    return k\nk = 2", g); g["f"](), sorted(g)
g = {}; l = {}; exec("a = 1\nglobal b\nb = 2", g, l); l, g["b"]
exec("a = 1\ndef f():\n    return a\nf()", {}, {})
exec("if 1:\nprint()")
exec("  x = 1")
exec("return")
exec("break")
exec("if x\n    pass")
exec("print 'a'")
exec("1", 2)
eval("[n * w for n in range(2)]")
""")
