from showing import show_each

LINES = r"""
[format(42, spec) for spec in ("5", "<5", "^5", "*>5", "05", "+", " ", "=+6", "#b", "#o", "#06X", "c", "n", ".1f", "e")]
[format(-1234567, spec) for spec in (",", "_", "012,", "013,d", "_x", "#_b", "0=12,", "0>12,", "x=12,", ".0%")]
[format(10 ** 25, spec) for spec in (",", "x", ".3e", "30")], format(True, ""), format(True, "5"), format(True, ".1f")
[format(1234.5678, spec) for spec in (".2f", ",.1f", "10.3", ".3e", "E", "g", ".2g", "#.0f", "%", "012,.1f", "+", "n")]
[format(number, ".3") for number in (1.0, 100.0, 1000.0, 0.0001, 0.00001, 0.0)], format(1e16, "8"), format(1e16, "#")
[format(number, ".0f") for number in (0.5, 1.5, 2.5, -0.4)], format(-0.04, "z.1f"), format(0.1, ".30f"), format(1e22, "f")
[format(float("inf"), spec) for spec in ("f", "F", "06", "+g", "%", "08,")], format(float("nan"), "+E")
[format("text", spec) for spec in ("6", ">6", "é^7", ".2", "06", "6.1s")], format(None), format([1], "")
len(format(1.5, ".70000f")), format(1.5, ".70000g")
format(1.5, "d")
format(1, ".2d")
format(1, "s")
format(1, "2f.")
format(1, ",_")
format(1, ",x")
format(1, ".f")
format(-1, "c")
format("a", "d")
format("a", ".2f")
format("a", "+")
format("a", "=5")
format("a", ",")
format(None, "5")
format([1], ">5")
"%s %r %a %5s|%-5s|%.2s" % ("é", "é", "é", "a", "a", "abc"), "%s" % [1], "%s" % ((1, 2),), "100%%" % (), "%c%c" % (65, "b")
"%d %i %5d|%-5d|%05d %+d % d %.3d" % (1.9, True, 2, 3, -4, 5, 6, 7), "%x %#X %#o %#06x" % (255, 255, 8, 1)
"%f %.1f %8.2e %g %G %#.0f %06.1f" % (1, 0.25, 12345.678, 1e-5, 1e20, 1, -1.5), "%*d|%-*d|%.*f" % (3, 1, 3, 1, 1, 0.55)
"%(name)s is %(age)03d" % {"name": "Ada", "age": 9}, "plain" % {}, "%s" % {"a": 1}
"%s %s" % (1,)
"%s" % (1, 2)
"plain" % 1
"%d" % "1"
"%x" % 1.5
"%f" % "1"
"%c" % "ab"
"%y" % 1
"100%" % ()
"%(a)s" % (1,)
"%(a)s" % {}
"%(a" % {}
"%*d" % ("1", 1)
"{} {}".format(1, "a"), "{1}{0}{1}".format("a", "b"), "{x!r:>5}".format(x="a"), "{{{}}}".format(1), "{!a}".format("é")
"{0[1]} {0[0][key]} {1.real}".format([{"key": 1}, 2], 3), "{:{}.{}f}".format(1, 6, 2), "{a}".format_map({"a": 1})
"{} {}".format(1)
"{name}".format(1)
"{} {0}".format(1)
"{0} {}".format(1)
"{".format()
"}".format()
"{0".format(1)
"{0:".format(1)
"{0!x}".format(1)
"{0!rr}".format(1)
"{0.}".format(1)
"{0[0]x}".format([1])
"{:{:{}}}".format(1, 2, 3)
"{}".format_map({})
"""
show_each(LINES)
