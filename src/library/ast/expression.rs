//! Shows expressions.

use super::view::{View, name};
use crate::interpreter::prelude::*;
use crate::source::Span;
use crate::syntax::ast::{
    BinaryOp, CompareOp, Comprehension, ComprehensionKind, Conversion, Expr, ExprKind, FStringPart, UnaryOp,
};

impl View<'_> {
    pub fn expr(&mut self, expr: &Expr) -> Result<Value> {
        self.in_context(expr, "Load")
    }

    pub fn exprs<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Result<Value> {
        self.each(exprs, Self::expr)
    }

    pub fn optional(&mut self, expr: Option<&Expr>) -> Result<Value> {
        expr.map_or(Ok(Value::None), |expr| self.expr(expr))
    }

    pub fn target(&mut self, expr: &Expr) -> Result<Value> {
        self.in_context(expr, "Store")
    }

    pub fn in_context(&mut self, expr: &Expr, context: &str) -> Result<Value> {
        self.check_stack()?;
        let ctx = self.shared(context);
        let inner = |view: &mut Self, item| view.in_context(item, context);
        let constant = |value: Value| ("Constant", vec![value, Value::None]);
        let (class, values) = match &expr.kind {
            ExprKind::None => constant(Value::None),
            ExprKind::Ellipsis => constant(Value::Ellipsis),
            ExprKind::Bool(truth) => constant((*truth).into()),
            ExprKind::Int(int) => constant((*int).into()),
            ExprKind::BigInt(int) => constant((**int).clone().into()),
            ExprKind::Float(float) => constant((*float).into()),
            ExprKind::Bytes(bytes) => constant(Value::bytes(bytes.clone())),
            ExprKind::Str(text) => {
                ("Constant", vec![text.as_str().into(), self.is_at(expr.span.start, "u").then_some("u").into()])
            }
            ExprKind::FString(parts) => return self.joined(parts, expr.span),
            ExprKind::Name(id) => ("Name", vec![id.as_str().into(), ctx]),
            ExprKind::Tuple(items) => ("Tuple", vec![self.each(items, inner)?, ctx]),
            ExprKind::List(items) => ("List", vec![self.each(items, inner)?, ctx]),
            ExprKind::Starred(value) => ("Starred", vec![inner(self, value)?, ctx]),
            ExprKind::Set(items) => ("Set", vec![self.exprs(items)?]),
            ExprKind::Dict(entries) => {
                let keys = self.each(entries, |view, (key, _)| view.optional(key.as_ref()))?;
                ("Dict", vec![keys, self.exprs(entries.iter().map(|(_, value)| value))?])
            }
            ExprKind::Comprehension(comprehension) => return self.comprehension(comprehension, expr.span),
            ExprKind::Unary(op, operand) => ("UnaryOp", vec![self.shared(unary(*op)), self.expr(operand)?]),
            ExprKind::Binary(left, op, right) => {
                ("BinOp", vec![self.expr(left)?, self.shared(binary(*op)), self.expr(right)?])
            }
            ExprKind::And(operands) => ("BoolOp", vec![self.shared("And"), self.exprs(operands)?]),
            ExprKind::Or(operands) => ("BoolOp", vec![self.shared("Or"), self.exprs(operands)?]),
            ExprKind::Compare(left, links) => {
                let ops = Value::list(links.iter().map(|(op, _)| self.shared(comparison(*op))).collect());
                ("Compare", vec![self.expr(left)?, ops, self.exprs(links.iter().map(|(_, right)| right))?])
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                ("IfExp", vec![self.expr(condition)?, self.expr(then)?, self.expr(otherwise)?])
            }
            ExprKind::Lambda { parameters, body } => ("Lambda", vec![self.parameters(parameters)?, self.expr(body)?]),
            ExprKind::Walrus(target, value) => ("NamedExpr", vec![self.stored_name(target)?, self.expr(value)?]),
            ExprKind::Yield(value) => ("Yield", vec![self.optional(value.as_deref())?]),
            ExprKind::YieldFrom(value) => ("YieldFrom", vec![self.expr(value)?]),
            ExprKind::Call(callee, arguments) => {
                let brackets = Span { start: self.next_start(callee.span.end, b")"), end: expr.span.end };
                let [positional, keywords] = self.arguments(arguments, brackets)?;
                ("Call", vec![self.expr(callee)?, positional, keywords])
            }
            ExprKind::Attribute(owner, attribute) => ("Attribute", vec![self.expr(owner)?, name(attribute), ctx]),
            ExprKind::Subscript(value, index) => ("Subscript", vec![self.expr(value)?, self.index(index)?, ctx]),
            ExprKind::Slice { start, stop, step } => (
                "Slice",
                [start, stop, step].iter().map(|bound| self.optional(bound.as_deref())).collect::<Result<_>>()?,
            ),
        };
        self.node(class, expr.span, values)
    }

    /// Our span of `a[1, 2]`'s tuple takes in the square brackets.
    fn index(&mut self, index: &Expr) -> Result<Value> {
        match &index.kind {
            ExprKind::Tuple(items) if let Some(last) = items.last().filter(|_| self.is_at(index.span.start, "[")) => {
                let start = self.next_start(index.span.start + 1, b"");
                let end = self.end_before(last.span.end, index.span.end - 1);
                let values = [self.exprs(items)?, self.shared("Load")];
                self.node("Tuple", Span { start, end }, values)
            }
            _ => self.expr(index),
        }
    }

    pub fn comprehension(&mut self, comprehension: &Comprehension, span: Span) -> Result<Value> {
        let (class, value) = match &comprehension.kind {
            ComprehensionKind::List => ("ListComp", None),
            ComprehensionKind::Set => ("SetComp", None),
            ComprehensionKind::Generator => ("GeneratorExp", None),
            ComprehensionKind::Dict { value } => ("DictComp", Some(self.expr(value)?)),
        };
        let generators = self.each(&comprehension.clauses, |view, clause| {
            let values = [view.target(&clause.target)?, view.expr(&clause.iterable)?, view.exprs(&clause.conditions)?];
            view.part("comprehension", values.into_iter().chain([Value::Int(0)]))
        })?;
        let element = self.expr(&comprehension.element)?;
        self.node(class, span, [element].into_iter().chain(value).chain([generators]))
    }

    fn joined(&mut self, parts: &[FStringPart], span: Span) -> Result<Value> {
        let values = self.each(parts, |view, part| match part {
            FStringPart::Text(text, span) => view.node("Constant", *span, [text.as_str().into(), Value::None]),
            FStringPart::Field { value, conversion, spec, span, colon } => {
                let letter = conversion.map(|conversion| match conversion {
                    Conversion::Str => b's',
                    Conversion::Repr => b'r',
                    Conversion::Ascii => b'a',
                });
                let spec = colon.map(|start| view.joined(spec, Span { start, end: span.end - 1 })).transpose()?;
                let values = [view.expr(value)?, letter.map_or(-1, i64::from).into(), spec.into()];
                view.node("FormattedValue", *span, values)
            }
        })?;
        self.node("JoinedStr", span, [values])
    }
}

fn unary(op: UnaryOp) -> &'static str {
    match op {
        UnaryOp::Not => "Not",
        UnaryOp::Negate => "USub",
        UnaryOp::Plus => "UAdd",
        UnaryOp::Invert => "Invert",
    }
}

pub(super) fn binary(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add => "Add",
        BinaryOp::Subtract => "Sub",
        BinaryOp::Multiply => "Mult",
        BinaryOp::MatrixMultiply => "MatMult",
        BinaryOp::Divide => "Div",
        BinaryOp::FloorDivide => "FloorDiv",
        BinaryOp::Modulo => "Mod",
        BinaryOp::Power => "Pow",
        BinaryOp::ShiftLeft => "LShift",
        BinaryOp::ShiftRight => "RShift",
        BinaryOp::BitAnd => "BitAnd",
        BinaryOp::BitOr => "BitOr",
        BinaryOp::BitXor => "BitXor",
    }
}

fn comparison(op: CompareOp) -> &'static str {
    match op {
        CompareOp::Equal => "Eq",
        CompareOp::NotEqual => "NotEq",
        CompareOp::Less => "Lt",
        CompareOp::LessOrEqual => "LtE",
        CompareOp::Greater => "Gt",
        CompareOp::GreaterOrEqual => "GtE",
        CompareOp::Is => "Is",
        CompareOp::IsNot => "IsNot",
        CompareOp::In => "In",
        CompareOp::NotIn => "NotIn",
    }
}
