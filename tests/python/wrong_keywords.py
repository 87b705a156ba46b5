import copy

from showing import show_each

LINES = """
(lambda *, steps, stop: 0)(sTep=1)
(lambda a, /, b: 0)(1, c=1)
(lambda ab, cd: 0)(1, a=1)
(lambda colour, color_: 0)(color=1)
(lambda direction: 0)(DIRECTION=1)
(lambda direction: 0)(dir=1)
(lambda größe: 0)(grösse=1)
"a".replace("a", "b", cont=1)
"a".replace("a", "b", 1, 2)
"a".replace(old="a", new="b")
"a".split(Sep="a")
int("1", bas=3)
round(number=1, digits=2)
enumerate([], star=1)
sum([], strt=1)
print(1, End="")
max([1], ky=1)
copy.replace(1, a=2)
"""
show_each(LINES, copy=copy)
