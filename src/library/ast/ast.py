"""The node classes of `ast`, and the functions that read a tree."""

from __future__ import annotations

from collections import deque
from typing import Any

import _native
from _native import _parse, unsupported

# By base class, each node with its fields. A field with `*` is a list, and one with `?` may be None.
FUNCTION = "name args body* decorator_list* returns? type_comment? type_params*"
LOOP = "target iter body* orelse* type_comment?"
TRY = "body* handlers* orelse* finalbody*"
GRAMMAR = {
    "mod": "Module body* type_ignores*, Interactive body*, Expression body, FunctionType argtypes* returns",
    "stmt": f"""FunctionDef {FUNCTION}, AsyncFunctionDef {FUNCTION}, For {LOOP}, AsyncFor {LOOP}, Try {TRY},
        TryStar {TRY}, ClassDef name bases* keywords* body* decorator_list* type_params*, Return value?,
        Delete targets*, Assign targets* value type_comment?, TypeAlias name type_params* value,
        AugAssign target op value, AnnAssign target annotation value? simple, While test body* orelse*,
        If test body* orelse*, With items* body* type_comment?, AsyncWith items* body* type_comment?,
        Match subject cases*, Raise exc? cause?, Assert test msg?, Import names*, ImportFrom module? names* level?,
        Global names*, Nonlocal names*, Expr value, Pass, Break, Continue""",
    "expr": """BoolOp op values*, NamedExpr target value, BinOp left op right, UnaryOp op operand, Lambda args body,
        IfExp test body orelse, Dict keys* values*, Set elts*, ListComp elt generators*, SetComp elt generators*,
        DictComp key value generators*, GeneratorExp elt generators*, Await value, Yield value?, YieldFrom value,
        Compare left ops* comparators*, Call func args* keywords*, FormattedValue value conversion format_spec?,
        JoinedStr values*, Constant value kind?, Attribute value attr ctx, Subscript value slice ctx,
        Starred value ctx, Name id ctx, List elts* ctx, Tuple elts* ctx, Slice lower? upper? step?""",
    "expr_context": "Load, Store, Del",
    "boolop": "And, Or",
    "operator": "Add, Sub, Mult, MatMult, Div, Mod, Pow, LShift, RShift, BitOr, BitXor, BitAnd, FloorDiv",
    "unaryop": "Invert, Not, UAdd, USub",
    "cmpop": "Eq, NotEq, Lt, LtE, Gt, GtE, Is, IsNot, In, NotIn",
    "excepthandler": "ExceptHandler type? name? body*",
    "pattern": """MatchValue value, MatchSingleton value, MatchSequence patterns*, MatchMapping keys* patterns* rest?,
        MatchClass cls patterns* kwd_attrs* kwd_patterns*, MatchStar name?, MatchAs pattern? name?,
        MatchOr patterns*""",
    "type_ignore": "TypeIgnore lineno tag",
    "type_param": "TypeVar name bound? default_value?, ParamSpec name default_value?, TypeVarTuple name default_value?",
    "AST": """comprehension target iter ifs* is_async, arg arg annotation? type_comment?, keyword arg? value,
        arguments posonlyargs* args* vararg? kwonlyargs* kw_defaults* kwarg? defaults*, alias name asname?,
        withitem context_expr optional_vars?, match_case pattern guard? body*""",
}
PLACED = ("stmt", "expr", "excepthandler", "pattern", "type_param", "arg", "keyword", "alias")
POSITION = ("lineno", "col_offset", "end_lineno", "end_col_offset")
# The classes from before `Constant`, with the types of value that each stands for.
OLD = {
    "Num": (int, float),
    "Str": (str,),
    "Bytes": (bytes,),
    "NameConstant": (bool, type(None)),
    "Ellipsis": (type(...),),
}


class AST:
    _fields: tuple[str, ...] = ()
    _attributes: tuple[str, ...] = ()
    _lists: tuple[str, ...] = ()

    def __init__(self, /, *values: Any, **named: Any) -> None:
        kind, most = type(self).__name__, len(self._fields)
        if len(values) > most:
            raise TypeError(f"{kind} constructor takes at most {most} positional argument{'s' * (most != 1)}")
        for field, value in zip(self._fields, values, strict=False):
            if field in named:
                raise TypeError(f"{kind} got multiple values for argument '{field}'")
            setattr(self, field, value)
        for field, value in named.items():
            setattr(self, field, value)
        for field in self._fields:
            if (field in self._lists or field == "ctx") and not hasattr(self, field):
                setattr(self, field, parts["Load"] if field == "ctx" else [])


class OldConstant(type):
    def __instancecheck__(cls, node: Any) -> bool:
        return isinstance(node, classes["Constant"]) and type(getattr(node, "value", cls)) in OLD[cls.__name__]

    def __call__(cls, *values: Any, **named: Any) -> Any:
        unsupported(f"Making an `ast.{cls.__name__}`", "Use `ast.Constant`.")


classes: dict[str, Any] = {"AST": AST}
# What the parser puts in a tree: a class to make an object of, or one object that is shared.
parts: dict[str, Any] = {}


def define(base: str, name: str, *marked: str) -> None:
    fields = tuple(field.rstrip("*?") for field in marked)
    members: dict[str, Any] = {field[:-1]: None for field in marked if field[-1] == "?"}
    lists = tuple(field[:-1] for field in marked if field[-1] == "*")
    members.update(__module__="ast", _fields=fields, __match_args__=fields, _lists=lists)
    if name in PLACED:
        members.update(_attributes=POSITION, end_lineno=None, end_col_offset=None)
    made = classes[name] = type(name, (classes[base],), members)
    parts[name] = made if fields or base in PLACED else made()


for base, nodes in GRAMMAR.items():
    if base not in classes:
        define("AST", base)
    for entry in nodes.split(","):
        define(base, *entry.split())
classes["Constant"].s = classes["Constant"].n = property(lambda node: node.value)
classes.update({name: OldConstant(name, (classes["Constant"],), {"__module__": "ast"}) for name in OLD})


def parse(source: Any, filename: str = "<unknown>", mode: str = "exec", **options: Any) -> Any:
    if mode in ("single", "func_type") or options or isinstance(source, AST):
        unsupported("This use of `ast.parse`", "Give it text, in the mode `exec` or `eval`.")
    if mode not in ("exec", "eval"):
        raise ValueError("compile() mode must be 'exec', 'eval', 'single' or 'func_type'")
    source = source.decode() if isinstance(source, bytes) else source
    if not isinstance(source, str):
        raise TypeError("compile() arg 1 must be a string, bytes or AST object")
    if "\0" in source:
        raise SyntaxError("source code string cannot contain null bytes")
    if mode == "eval" and not source.strip(" \t"):
        raise SyntaxError("invalid syntax", (filename, 0, 0, ""))
    if mode == "eval" and source[0] in " \t" and source.lstrip(" \t")[0] not in "#\r\n":
        raise IndentationError("unexpected indent", (filename, 1, 1, source))
    return _parse(source, filename, mode == "eval", parts)


def iter_fields(node: Any) -> Any:
    return ((field, getattr(node, field)) for field in node._fields if hasattr(node, field))


def iter_child_nodes(node: Any) -> Any:
    for field in node._fields:
        value = getattr(node, field, None)
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, AST):
                yield child


def walk(node: Any) -> Any:
    waiting = deque([node])
    while waiting:
        waiting.extend(iter_child_nodes(waiting[0]))
        yield waiting.popleft()


class NodeVisitor:
    def visit(self, node: Any) -> Any:
        return getattr(self, "visit_" + type(node).__name__, self.generic_visit)(node)

    def generic_visit(self, node: Any) -> Any:
        for child in iter_child_nodes(node):
            self.visit(child)

    def visit_Constant(self, node: Any) -> Any:
        (old,) = [name for name, types in OLD.items() if type(node.value) in types] or [""]
        return getattr(self, "visit_" + old, self.generic_visit)(node)


def dump(
    node: Any,
    annotate_fields: bool = True,
    include_attributes: bool = False,
    *,
    indent: Any = None,
    show_empty: bool = False,
) -> str:
    if not isinstance(node, AST):
        raise TypeError(f"expected AST, got {type(node).__name__!r}")
    step = " " * indent if isinstance(indent, int) else indent

    def is_left_out(node: Any, name: str) -> bool:
        return not hasattr(node, name) or getattr(node, name) is getattr(type(node), name, ...) is None

    def shown_fields(node: Any) -> list[tuple[str, Any]]:
        """The label and the value of each field that is written."""
        shown: list[tuple[str, Any]] = []
        empty: list[tuple[str, Any]] = []
        has_labels = annotate_fields
        for name in node._fields:
            if is_left_out(node, name):
                has_labels = True
            elif not show_empty and getattr(node, name) in (None, []) and not is_of(node, "Constant MatchSingleton"):
                empty.append(("", getattr(node, name)))
            else:
                # Without labels, an empty list has to keep the place of what follows.
                shown += [(name + "=", getattr(node, name))] if has_labels else [*empty, ("", getattr(node, name))]
                empty = []
        attributes = node._attributes if include_attributes else ()
        return shown + [(name + "=", getattr(node, name)) for name in attributes if not is_left_out(node, name)]

    def show(value: Any, margin: str) -> tuple[str, bool]:
        """The text, and whether it holds nothing more."""
        if isinstance(value, AST):
            opener, closer, members = type(value).__name__ + "(", ")", shown_fields(value)
        elif isinstance(value, list):
            opener, closer, members = "[", "]", [("", item) for item in value]
        else:
            return repr(value), True
        margin += step or ""
        inner = [(label, *show(member, margin)) for label, member in members]
        is_short = closer == ")" and len(inner) <= 3 and all(is_leaf for _, _, is_leaf in inner)
        first, between = ("", ", ") if step is None or is_short or not inner else (margin, "," + margin)
        return opener + first + between.join(label + text for label, text, _ in inner) + closer, not inner

    return show(node, "\n")[0]


def is_of(node: Any, names: str) -> bool:
    return any(isinstance(node, classes[name]) for name in names.split())


def get_docstring(node: Any, clean: bool = True) -> Any:
    if not is_of(node, "Module ClassDef FunctionDef AsyncFunctionDef"):
        raise TypeError(f"{type(node).__name__!r} can't have docstrings")
    if not (node.body and is_of(node.body[0], "Expr") and is_of(node.body[0].value, "Str")):
        return None
    text = node.body[0].value.value
    first, *rest = text.expandtabs().split("\n")
    margin = min((len(line) - len(line.lstrip(" ")) for line in rest if line.lstrip(" ")), default=0)
    return "\n".join([first.lstrip(" "), *(line[margin:] for line in rest)]).strip("\n") if clean else text


def get_source_segment(source: str, node: Any, *, padded: bool = False) -> Any:
    if None in [getattr(node, name, None) for name in POSITION]:
        return None
    lines = source.replace("\r\n", "\0").replace("\r", "\r\1").replace("\n", "\n\1").replace("\0", "\r\n\1").split("\1")
    lines = lines[node.lineno - 1 : node.end_lineno]
    lines[-1] = lines[-1].encode()[: node.end_col_offset].decode()
    before = lines[0].encode()[: node.col_offset].decode()
    padding = "".join(sign if sign in "\f\t" else " " for sign in before) if padded and len(lines) > 1 else ""
    return padding + "".join(lines)[len(before) :]


def literal_eval(node_or_string: Any) -> Any:
    node = parse(node_or_string.lstrip(" \t"), mode="eval") if isinstance(node_or_string, str) else node_or_string
    return literal(node.body if is_of(node, "Expression") else node)


def literal(node: Any) -> Any:
    match type(node).__name__ if isinstance(node, AST) else None:
        case "Constant":
            return node.value
        case "Tuple" | "List" | "Set" as kind:
            return {"Tuple": tuple, "List": list, "Set": set}[kind](map(literal, node.elts))
        case "Dict":
            return {literal(key): literal(value) for key, value in zip(node.keys, node.values, strict=True)}
        case "Call" if getattr(node.func, "id", None) == "set" and not node.args and not node.keywords:
            return set()
        case "BinOp" if is_of(node.op, "Add Sub"):
            # Only a complex number may be a sum, but a side that is no number is named first.
            signed(node.left)
            number(node.right)
    return signed(node)


def signed(node: Any) -> Any:
    if is_of(node, "UnaryOp") and is_of(node.op, "UAdd USub"):
        return -number(node.operand) if is_of(node.op, "USub") else number(node.operand)
    return number(node)


def number(node: Any) -> Any:
    if not is_of(node, "Num"):
        line = f" on line {node.lineno}" if getattr(node, "lineno", None) else ""
        raise ValueError(f"malformed node or string{line}: {node!r}")
    return node.value


for name, made in classes.items():
    setattr(_native, name, made)
__all__ = [
    *classes, "NodeVisitor", "dump", "get_docstring", "get_source_segment", "iter_child_nodes", "iter_fields",
    "literal_eval", "parse", "walk",
]  # fmt: skip
