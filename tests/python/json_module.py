import io
import json
from collections import Counter, namedtuple
from json.decoder import JSONDecodeError


def attempt(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!", type(error).__name__, error)


class Sets(json.JSONEncoder):
    def default(self, o):
        return sorted(o) if isinstance(o, set) else super().default(o)


VALUE = {"b": [1, 2.0, 1e22, (), {}], "é\n": {"😀\x7f\x01/": None}, "a": [True, [10**25]]}
loop = []
loop.append(loop)
for options in ["", "indent=2", "indent=0", "indent='\\t', sort_keys=True", "separators=(',', ':'), ensure_ascii=False"]:
    attempt(f"json.dumps(VALUE, {options})")
attempt(
    "json.dumps({1: 1, 2.5: 2, None: 3, False: 4}), json.dumps([float('nan'), -float('inf')]), json.dumps('\"')",
    "json.dumps([Counter('aab'), namedtuple('P', 'x y')(1, 2)]), json.dumps([VALUE['a']] * 2)",
    "json.dumps({3, 1}, cls=Sets), json.dumps(range(2), default=list), json.dumps({(1,): 1, 'a': 2}, skipkeys=True)",
    "json.dumps({1})", "json.dumps(b'a', cls=Sets)", "json.dumps({(1,): 1})", "json.dumps(loop)", "json.dumps(1, bad=1)",
    "json.dumps(float('inf'), allow_nan=False)", "json.dumps({1: 1, 'a': 2}, sort_keys=True)", "json.loads(None)",
    "json.loads(json.dumps(VALUE)), json.loads(b'[1]'), json.loads('\"\\t\"', strict=False), json.load(io.StringIO(' 1 '))",
    "json.loads('{\"a\": {\"b\": 1.5}}', object_hook=len), json.loads('{\"a\": 1, \"a\": 2}', object_pairs_hook=list)",
    "json.loads('[1, 1.10, NaN]', parse_int=float, parse_float=str, parse_constant=len)",
    "json.JSONDecoder().raw_decode('\"é\" rest'), json.decoder.JSONDecodeError is JSONDecodeError, json.JSONDecodeError",
    "json.loads('\\ufeff1')", "json.loads('')",
)  # fmt: skip
for text in r"""-0 -0.0 1E+2 01 1. 1e - .5 -Infinity nul True [ [1 [1, [1,] [,] [1}  { {1:2} {'a':1} {"a" {"a": {"a":1,} {"a":1"b"
{"a":1,"a":2} "é "\ "\x" "\u12" "\u00e9\ud83d\ude00\/\b" "\u0041 ["é",é] 1,2""".split():
    attempt(f"json.loads({text!r})")
try:
    json.loads('{\n  "é": "a\nb"}')
except ValueError as error:
    print(repr(error), error.msg, error.pos, error.lineno, error.colno)
file = io.StringIO()
print(json.dump(VALUE["a"], file, indent=1), file.getvalue())


class Pieces(list):
    write = list.append


for value in [1, "a", [], {}, [2, {"b": None, 3: (4,)}]], {"a": [1, {2}]}, [1, float("nan")], {1: 1, (): 2}, {(): 1}, loop:
    for options in {}, {"indent": 1, "allow_nan": False}, {"indent": 1, "skipkeys": True}, {"sort_keys": True}:
        pieces = Pieces()
        try:
            json.dump(value, pieces, **options)
        except (TypeError, ValueError) as error:
            print(error)
        print(pieces)
print(repr(json.dumps({(): 1}, indent=1, skipkeys=True)))

for text in "", "[1, x]", '{"a" 1}', "1 2":
    try:
        json.loads(text)
    except JSONDecodeError as error:
        print(repr(error.__context__), error.__cause__, error.__suppress_context__)
