"""Where Python gives back the same object for a value that cannot change."""

import copy


class Row(tuple):
    pass


class Word(str):
    pass


for x in tuple([1, 2]), "".join(["a ", "b"]), "é" * len(range(300)), bytes([1, 2]), [1, 2], Row([1, 2]), Word("ab"):
    same = [x * 1, 1 * x, x[:], x[0:], x[::1], x[:999], x[-999:], copy.copy(x), type(x)(x), x.__add__(x[:0])]
    print(type(x).__name__, [each is x for each in same], x[1:] is x, x[::-1] is x, x * 2 is x)
for x, empty in (tuple([1, 2]), ()), (bytes([1, 2]), b""), ([1, 2], []), (Row([1]), ()), ((1,), Row()):
    grown = x
    grown += empty
    print(x + empty is x, empty + x is x, grown is x, type(x + empty).__name__, type(empty + x).__name__)
frozen = frozenset([1])
print(frozenset(frozen) is frozen, frozen.copy() is frozen, frozen | frozenset() is frozen)


def constant():
    return 1, ("a b", None), -2.5


first, second = (1, ("a b", None), -2.5), (1, ("a b", None), -2.5)
print(first is second, first is constant(), first is tuple(list(first)))
print((1, 0), (1.0, 0), (True, 0), (1, 0.0), (1, -0.0), (1, False), (1, None), ((1,),), ((1.0,),))
word, joined, repeated, start = "abab", "ab" + "ab", 2 * "ab", "ab"
print(word is joined, word is repeated, word is start + "ab", "ab" * -1, "ab" * 0, len("ab" * 200))
