//! The syntax tree. It says what was written; `resolve` says what the names mean.

use compact_str::CompactString;
use num_bigint::BigInt;

use crate::source::Span;

/// An identifier, normalised to NFKC as Python does, but not yet mangled.
#[derive(Clone, Debug)]
pub(crate) struct Ident {
    pub name: CompactString,
    pub span: Span,
}

pub(crate) type Block = Vec<Stmt>;

#[derive(Clone, Debug)]
pub(crate) struct Module {
    pub body: Block,
}

#[derive(Clone, Debug)]
pub(crate) struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum StmtKind {
    Expr(Expr),
    /// `a = b = value`. Targets are names, attributes, subscripts, and tuples or lists of them.
    Assign {
        targets: Vec<Expr>,
        value: Expr,
    },
    AugAssign {
        target: Box<Expr>,
        op: BinaryOp,
        value: Expr,
    },
    AnnAssign {
        target: Box<Expr>,
        annotation: Box<Expr>,
        value: Option<Expr>,
    },
    /// The `if` and its `elif`s lie side by side, so that a long chain makes no deep tree.
    If {
        branches: Vec<(Expr, Block)>,
        otherwise: Block,
    },
    While {
        condition: Expr,
        body: Block,
        otherwise: Block,
    },
    For {
        target: Box<Expr>,
        iterable: Box<Expr>,
        body: Block,
        otherwise: Block,
    },
    Break,
    Continue,
    Pass,
    Return(Option<Expr>),
    Function(Box<Function>),
    Class(Box<Class>),
    TypeAlias(Box<TypeAlias>),
    Import(Vec<Alias>),
    /// `level` counts the leading dots. `names` is `None` for `*`. `module` is dotted, and empty in `from . import x`.
    ImportFrom {
        module: Ident,
        level: u32,
        names: Option<Vec<Alias>>,
    },
    Global(Vec<Ident>),
    Nonlocal(Vec<Ident>),
    Delete(Vec<Expr>),
    Assert {
        condition: Expr,
        message: Option<Box<Expr>>,
    },
    Raise {
        exception: Option<Expr>,
        cause: Option<Box<Expr>>,
    },
    Try {
        body: Block,
        handlers: Vec<Handler>,
        otherwise: Block,
        finally: Block,
    },
    With {
        items: Vec<WithItem>,
        body: Block,
    },
    Match {
        subject: Expr,
        cases: Vec<Case>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub name: Ident,
    pub decorators: Vec<Expr>,
    pub type_parameters: Vec<TypeParameter>,
    pub parameters: Vec<Parameter>,
    pub returns: Option<Expr>,
    pub body: Block,
}

/// Parameters come in source order, which is also the order of their kinds.
#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub name: Ident,
    pub kind: ParameterKind,
    pub annotation: Option<Expr>,
    pub default: Option<Expr>,
}

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) enum ParameterKind {
    PositionalOnly,
    Ordinary,
    /// `*args`
    Rest,
    KeywordOnly,
    /// `**kwargs`
    KeywordRest,
}

#[derive(Clone, Debug)]
pub(crate) struct Class {
    pub name: Ident,
    pub decorators: Vec<Expr>,
    pub type_parameters: Vec<TypeParameter>,
    pub bases: Vec<Argument>,
    pub body: Block,
}

/// `type name = value`
#[derive(Clone, Debug)]
pub(crate) struct TypeAlias {
    pub name: Ident,
    pub type_parameters: Vec<TypeParameter>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub(crate) struct TypeParameter {
    pub name: Ident,
    pub kind: TypeParameterKind,
    pub bound: Option<Expr>,
    pub default: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum TypeParameterKind {
    Plain,
    /// `*Ts`
    Tuple,
    /// `**P`
    Spec,
}

impl TypeParameter {
    /// The span by which the scope of a list of them is known, unless it is empty.
    pub fn scope_opener(list: &[Self]) -> Option<Span> {
        list.first().map(|first| first.span)
    }

    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        self.bound.iter().chain(&self.default)
    }
}

/// `name as alias`. After `import`, the name may be dotted.
#[derive(Clone, Debug)]
pub(crate) struct Alias {
    pub name: Ident,
    pub alias: Option<Ident>,
}

#[derive(Clone, Debug)]
pub(crate) struct Handler {
    pub class: Option<Expr>,
    pub name: Option<Ident>,
    pub body: Block,
    /// From `except` to the colon.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct WithItem {
    pub manager: Expr,
    pub target: Option<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

impl Pattern {
    /// The name that it binds, apart from those of the patterns inside it.
    pub fn capture(&self) -> Option<&Ident> {
        match &self.kind {
            PatternKind::Capture(name) | PatternKind::As(_, name) => Some(name),
            PatternKind::Star(name) | PatternKind::Mapping { rest: name, .. } => name.as_ref(),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum PatternKind {
    /// `_`
    Wildcard,
    Capture(Ident),
    /// A literal or a dotted name.
    Value(Expr),
    Sequence(Vec<Pattern>),
    /// `*name` or `*_`, only directly inside a sequence.
    Star(Option<Ident>),
    Mapping {
        entries: Vec<(Expr, Pattern)>,
        rest: Option<Ident>,
    },
    Class {
        class: Expr,
        positional: Vec<Pattern>,
        keywords: Vec<(Ident, Pattern)>,
    },
    As(Box<Pattern>, Ident),
    Or(Vec<Pattern>),
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

impl Expr {
    /// `move`, of both `move` and `painter.move`.
    pub fn last_name(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Name(name) => Some(name),
            ExprKind::Attribute(_, attribute) => Some(&attribute.name),
            _ => None,
        }
    }

    /// The `"text"` of `__name__ == "text"`, either way round, and where it stands.
    pub fn tested_module_name(&self) -> Option<(&str, Span)> {
        let ExprKind::Compare(left, links) = &self.kind else { return None };
        let [(CompareOp::Equal, right)] = links.as_slice() else { return None };
        [(&**left, right), (right, left)].into_iter().find_map(|(one, other)| match (&one.kind, &other.kind) {
            (ExprKind::Name(name), ExprKind::Str(text)) if name == "__name__" => Some((text.as_str(), other.span)),
            _ => None,
        })
    }

    /// The span by which its own scope is known, if it is a type that is evaluated only when it is asked for.
    pub fn deferred(&self) -> Span {
        Span { end: self.span.start, ..self.span }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    None,
    Ellipsis,
    Bool(bool),
    Int(i64),
    /// Only for literals too large for `Int`.
    BigInt(Box<BigInt>),
    Float(f64),
    /// Escapes are decoded, and adjacent literals joined.
    Str(String),
    Bytes(Vec<u8>),
    FString(Vec<FStringPart>),
    Name(CompactString),
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    Set(Vec<Expr>),
    /// An entry without a key is `**mapping`.
    Dict(Vec<(Option<Expr>, Expr)>),
    /// `*x`, only directly inside a tuple, list or set.
    Starred(Box<Expr>),
    Comprehension(Box<Comprehension>),
    Unary(UnaryOp, Box<Expr>),
    Binary(Box<Expr>, BinaryOp, Box<Expr>),
    /// Two or more operands.
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Compare(Box<Expr>, Vec<(CompareOp, Expr)>),
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Lambda {
        parameters: Vec<Parameter>,
        body: Box<Expr>,
    },
    Walrus(Box<Ident>, Box<Expr>),
    Yield(Option<Box<Expr>>),
    YieldFrom(Box<Expr>),
    Call(Box<Expr>, Vec<Argument>),
    Attribute(Box<Expr>, Box<Ident>),
    Subscript(Box<Expr>, Box<Expr>),
    /// Only as a subscript's index, or inside a tuple that is one.
    Slice {
        start: Option<Box<Expr>>,
        stop: Option<Box<Expr>>,
        step: Option<Box<Expr>>,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum Argument {
    Positional(Expr),
    /// `*iterable`
    Spread(Expr),
    Keyword(Ident, Expr),
    /// `**mapping`
    KeywordSpread(Expr),
}

impl Argument {
    pub fn value(&self) -> &Expr {
        match self {
            Self::Positional(value) | Self::Spread(value) | Self::Keyword(_, value) | Self::KeywordSpread(value) => {
                value
            }
        }
    }
}

/// `{x=}` is already spelt out: the text `x=`, then a field with the conversion that Python implies.
#[derive(Clone, Debug)]
pub(crate) enum FStringPart {
    Text(String, Span),
    /// `span` takes in the braces. `colon` is where a spec starts, even an empty one.
    Field {
        value: Box<Expr>,
        conversion: Option<Conversion>,
        spec: Vec<FStringPart>,
        span: Span,
        colon: Option<u32>,
    },
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Conversion {
    Str,
    Repr,
    Ascii,
}

#[derive(Clone, Debug)]
pub(crate) struct Comprehension {
    pub kind: ComprehensionKind,
    /// For a dict, the key.
    pub element: Expr,
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Debug)]
pub(crate) enum ComprehensionKind {
    List,
    Set,
    Dict { value: Expr },
    Generator,
}

/// One `for`, with the `if`s that follow it.
#[derive(Clone, Debug)]
pub(crate) struct Clause {
    pub target: Expr,
    pub iterable: Expr,
    pub conditions: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum UnaryOp {
    Not,
    Negate,
    Plus,
    Invert,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    MatrixMultiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum CompareOp {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Is,
    IsNot,
    In,
    NotIn,
}

/// The string that opens a module, class or function.
pub(crate) fn docstring(body: &[Stmt]) -> Option<&str> {
    match &body.first()?.kind {
        StmtKind::Expr(Expr { kind: ExprKind::Str(text), .. }) => Some(text),
        _ => None,
    }
}
