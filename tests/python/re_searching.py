import copy
import re


def attempt(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!", type(error).__name__, error)


CASES = [
    (r"$", "a\n"), (r"a$", "a\n\n"), (r"(?m)^|$", "a\nb\n"), (r"\Z", "a\n"), (r"\Aa|b", "aab"), (r"\b", "né à_1 x"),
    (r"\B", ""), (r"\B", "ab, é"), (r"(?a)\b\w+", "naïve café"), (r"\d+", "12 ٣٤ ²"), (r"\w+", "x² e\u0301 ½ 漢字‿"),
    (r"\s", "\x1c\x85\xa0\u200b "), (r"(?a)\s", "\x1c\x0b\xa0"), (r"[^\W\d]+", "a1_é٣"), (r".", "\r\n😀"),
    (r"(?s).", "\n"), (r"(?i)[a-z]+", "Kſİıß"), (r"(?ai)k", "KkK"), (r"(?i)σ", "Σσς"), (r"(?i)[^é]", "Éée"),
    (r"x*", "axxb"), (r"|a", "aa"), (r"a??", "aa"), (r"\b|\w+", "ab cd"), (r"(a*)*", "aab"), (r"(a|)+b", "aab"),
    (r"(?:(a)|(b))+", "ab"), (r"(a)?(?(1)b|c)", "abcac"), (r"(\w)\1", "aabcdd"), (r"(?i)(é)\1", "éÉ"),
    (r"(?P<q>['\"]).*?(?P=q)", "'a\"' \"b\""), (r"(?<=\$)\d+(?!\.)", "$12.5 $3"), (r"(?<!a|é)b", "ab éb cb"),
    (r"(?=(\w\w))", "abc"), (r"a++a|(?>b*)c", "aa bbc"), (r"a{2}|b{,2}c|d{2,}?", "aaa bbbc ddddd"),
    (r"a{|b{}|c{x}", "a{b{}c{x}"), (r"[]a-]|[\]^]", "]-^a"), (r"[a&&b][[]", "&["), (r"\101\x42\u0043\0[\b]", "ABC\0\b"),
    ("(?x) a \\  b  # comment\n [ #]", "a b# a b "), (r"(?i:a)b(?#note)", "Ab AB"), (r"(?i)a(?-i:b)", "Ab AB"),
    (r"\<\>\-", "<>-"), (r"(a){0}b", "ab"), (rb"\w+\xff", b"ab\xff\xe9\xff"),
]  # fmt: skip
for pattern, text in CASES:
    print(repr(pattern), [found.regs for found in re.finditer(pattern, text)], re.findall(pattern, text))
    print("   ", re.split(pattern, text), re.subn(pattern, text[:0], text), re.fullmatch(pattern, text))

found = re.search(r"(?P<first>é\w*) (\d+)(x)?", "😀 été 42!")
word = re.compile(r"^a|\bb+$", re.I | re.M)
attempt(
    "found, found[0], found.group(1, 'first', 3), found.groups('-'), found.groupdict(), found.span(2), found.start(3)",
    "found.lastindex, found.lastgroup, found.pos, found.endpos, found.string, found.re, found.end('first')",
    r"found.expand(r'\2\g<first>\g<0>\3\n\-\101')", "found.group(4)", "found['none']", "found.group(-1)",
    "re.match('((a)(b))', 'ab').lastindex", "re.match('a*', 'a' * 60)", "re.fullmatch('a|ab', 'ab')",
    "word, word.flags, word.groups, word.pattern, dict(found.re.groupindex), copy.deepcopy(word) is word",
    "word.match('ba', 1), word.search('abb', 1), word.search('é bbc', 0, 4), word.findall('a b', -5, 99)",
    "word == re.compile(word.pattern, 10), re.compile(word) is word, isinstance(word, re.Pattern), re.Match[str]",
    "re.I | re.M | re.A, re.S & re.X, str(re.X), f'{re.I}', int(re.S), re.I in re.I | re.M, re.compile('(?a)x')",
    "re.sub('a', lambda found: None, 'bab'), re.sub('a', 'x', 'aaa', count=2), re.sub('a', 'x', 'a', count=-1)",
    "re.split(',', 'a,b,c', maxsplit=1), re.split('(,)|(;)', 'a;b'), re.escape('a_é.*[ ]#-\\n/!'), re.escape(b'+')",
    "re.sub('a', lambda found: 1, 'ba')", "re.sub('a', 1, 'a')", "re.match('a', None)", "re.match('a', b'a')",
    "re.match(b'a', 'a')", "re.match(1, 'a')", "re.match('a')", "re.compile(word, re.I)", "re.compile('a', re.A | re.U)",
    "re.findall(r'\\bw\\w*(?=é)', 'word ' * 20000 + 'wé')", "re.search('(a|b)*c', 'ab' * 5000)",
)  # fmt: skip

for pattern in r"""( ) a) [ [a [z-a] [\d-z] * a** a|+ ^* a{3,2} a{99999999999} \ a\ \q [\q] \8 \1 (\1) \x4 \u12 \400 (? (?z) (?P
(?Px (?P< (?P<a (?P<1>a) (?P<a>)(?P<a>) (?P=a) (?<a>b) (?<=a+) (?<=a|bc) (?#a a(?i) (?i (?iz) (?-) (?-i) (?i-i:a) (?L) (?au)
(?(1)a) (?(a)b) ()(?(1)a|b|c) (?(0)a) (?<=(a)\1)""".split():
    attempt(f"re.compile({pattern!r})")
for template in r"\2 \g \g< \g<1 \g<> \g<a> \g<-1> \g<5> \q a\ \777 \18".split():
    attempt(f"re.sub('(a)', {template!r}, '')")
try:
    re.compile("a\n  (b")
except re.error as error:
    print(repr(error), error.msg, error.pattern, error.pos, error.lineno, error.colno, type(error))
