import ast


def attempt(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as error:
            print(source, "!", type(error).__name__, error)


SOURCE = '''"""Title.

    Indented.
  """
import a.b as c, d
from .. import *
@(mark)  # (
def f[T: int, *U, **V](p, /, q: (int) = 1, *r, s, t=2, **u) -> None:
    global g; return (yield), (yield from x)

class K(Base, *more, metaclass=(M), **options): pass;
if é := 1: del x[1:2, ::3], y.z
elif not b'b' < u'u' is ...: raise E from None
# elif
elif -1.5 ** 10000000000000000000000: assert a and b or c, 'd' "e"
else:
    [x, *y] = z = {1: 2, **m}, {3}; (n): int; n //= lambda a=1: a if b else c
while True:
    for i, j in f(x for x in y if x), g((x for x in y)), {k: v for k in a for v in b}: break
    else: continue
try:
    with a as (b, c), d: print((f)(* (a), k = (1)), f"é{x!r:>{w}} {y=}" "z" f'{{{z:}}}')
except E as e: pass
finally: pass
match a, b:
    case (1, *_) | [(2)] | {"k": None, **rest} if c: pass
    case P(x, y=(-1 | a.b)) as z: pass
    case _: pass
type A[T = int] = list[T]
'''
tree = ast.parse(SOURCE)
for statement in tree.body:
    print(ast.dump(statement))
    print(*[f"{type(n).__name__}@{n.lineno}:{n.col_offset}-{n.end_lineno}:{n.end_col_offset}" for n in ast.walk(statement) if n._attributes])


class Names(ast.NodeVisitor):
    def visit_Name(self, node):
        print(node.id, type(node.ctx).__name__, end="; ")

    def visit_Num(self, node):
        print("number", node.n, end="; ")


call = ast.parse("f(1, 'a', True, k=[])", mode="eval").body
Names().visit(ast.parse("a = b + 1; del c"))
for options in [{"indent": 2}, {"annotate_fields": False}, {"show_empty": True}, {"include_attributes": True, "indent": 1}]:
    print(ast.dump(ast.parse("def f(a=None): f(k=1)"), **options))
attempt(
    "ast.get_docstring(tree), ast.get_docstring(tree, clean=False), ast.get_docstring(tree.body[3])", "ast.get_docstring(call)",
    "[name for name, _ in ast.iter_fields(call)], [type(node) for node in ast.iter_child_nodes(call)], ast.If._fields",
    "[[isinstance(node, old) for old in (ast.Num, ast.Str, ast.NameConstant, ast.expr)] for node in call.args], call.args[1].s",
    "ast.get_source_segment(SOURCE, tree.body[5].test), ast.get_source_segment(SOURCE, tree.body[6].body[0], padded=True)",
    "ast.dump(ast.Call(ast.Name('f'))), ast.dump(ast.Constant(value=None)), hasattr(tree, 'lineno')", "ast.Name(1, 2, 3)",
    "call.id", "ast.dump([])", "ast.parse(1)", "ast.parse('').body",
    "ast.literal_eval(' [-1, +2.5, (None, b\"a\"), {1: {2}}, set(), ...]'), ast.literal_eval(call.args[0])",
)  # fmt: skip
for source in ["x", "1 + 2", "--1", "f()", "[1, a.b]", "-'a'", "1 +", ""]:
    try:
        ast.literal_eval(source)
    except (ValueError, SyntaxError) as error:
        print(source, type(error).__name__, str(error).split(" object")[0])
for source in ["return 1", "break", "def f(a, a): nonlocal b", "import numpy", "return\n1 = x", "f(a=1, b)", "def f(a=1, b): 0", "if x:\npass"]:
    try:
        print(len(ast.parse(source, "work.py").body))
    except SyntaxError as error:
        print(type(error).__name__, error)
match call:
    case ast.Call(ast.Name(name), [ast.Constant(value=first), *_]):
        print(name, first)
